"""The invitations that a database made, and what their visitors said."""

import datetime as dt
import json
import secrets
from base64 import b32encode
from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.rules import Rules
from engine.games.register import GAMES
from engine.store import rule_sets
from engine.store.tables import next_id

LATEST_VISITS = """
    SELECT visits.* FROM visits JOIN imports USING (import_id) WHERE imports.deleted_at IS NULL
    QUALIFY row_number() OVER (PARTITION BY invitation, visitor ORDER BY serial DESC) = 1
"""


class Invitation(NamedTuple):
    """It keeps its rule sets whole, so that its codes outlive a renaming or a deletion. `words` spell their events."""

    id: str
    number: int
    made: dt.date
    rule_sets: Sequence[Rules]
    words: Sequence[Sequence[str]]
    bot: str
    questions: Sequence[str]

    @property
    def title(self) -> str:
        return f"Invitation {self.number}"


def every_invitation(con: Connection) -> dict[str, Invitation]:
    book, found = rule_sets.catalogue(con), {}
    for key, number, made, contents in con.execute("SELECT * FROM invitations ORDER BY number").fetchall():
        said = json.loads(contents)
        offered = [book.placed(GAMES[said["design"]].rules.trusted(keys)) for keys in said["rule_sets"]]
        found[key] = Invitation(key, number, made, offered, said["words"], said["bot"], said["questions"])
    return found


def keep(
    con: Connection, offered: Sequence[Rules], words: Sequence[Sequence[str]], bot: str, questions: Sequence[str]
) -> Invitation:
    """The same invitation, asked for again, is the same one."""
    offered, questions = [rule_sets.keep(con, rules)[1] for rules in offered], list(questions)
    for known in every_invitation(con).values():
        if (known.rule_sets, known.bot, known.questions) == (offered, bot, questions):
            return known
    key, number, today = (
        b32encode(secrets.token_bytes(5)).decode(),
        next_id(con, "invitations", "number"),
        dt.date.today(),
    )
    keys = [{"name": rules.name, **rules.settings()} for rules in offered]
    contents = {"design": offered[0].design, "rule_sets": keys, "words": words, "bot": bot, "questions": questions}
    con.execute("INSERT INTO invitations VALUES (?, ?, ?, ?)", [key, number, today, json.dumps(contents)])
    return Invitation(key, number, today, offered, words, bot, questions)


def of_playtest(con: Connection, playtest_id: int) -> list[Invitation]:
    """Those that have games in it."""
    found = con.execute(
        "SELECT DISTINCT invitation FROM visit_games JOIN games USING (uid) "
        "WHERE playtest_id = ? AND deleted_at IS NULL",
        [playtest_id],
    ).fetchall()
    return [invitation for key, invitation in every_invitation(con).items() if (key,) in found]


def last_visitor(con: Connection) -> int:
    """The highest number that a visitor has, also among players who came from another database."""
    named = r"SELECT try_cast(regexp_extract(name, '(?i)visitor (\d{1,6})\)?$', 1) AS INTEGER) FROM players"
    [(last,)] = con.execute(f"SELECT max(number) FROM (SELECT number FROM visits UNION ALL {named})").fetchall()
    return int(last or 0)
