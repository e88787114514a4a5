"""Playtests: making, changing and merging them, and choosing which games are in them and count.

A sheet knows a playtest by its name and date. A pair that is given up stays as a row that points to the playtest,
so later sheets that use it reach it. A game that joins a playtest keeps the date on which it was played.
"""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.words import quoted
from engine.store.editing.remarks import tidy_name, tidy_text
from engine.store.names import Names
from engine.store.selection import PLAYTEST_TITLE
from engine.store.tables import column, next_id, now

_THESE = "game_id IN (SELECT unnest(?))"


class Plan(NamedTuple):
    """All that the designer writes about a playtest."""

    name: str | None = None
    date: dt.date | None = None
    goal: str | None = None
    notes: str | None = None
    next_steps: str | None = None


class Playtest(NamedTuple):
    playtest_id: int
    title: str
    games: int
    plan: Plan


def every_playtest(con: Connection) -> list[Playtest]:
    """The latest first. One whose games are all deleted is left out, unless something was written about it."""
    rows = con.execute(
        f"""
        WITH sizes AS (
            SELECT playtest_id, count(*) FILTER (deleted_at IS NULL) AS size FROM games GROUP BY playtest_id
        )
        SELECT playtest_id, {PLAYTEST_TITLE}, coalesce(size, 0), name, date, goal, notes, next_steps
        FROM playtests LEFT JOIN sizes USING (playtest_id)
        WHERE merged_into IS NULL AND deleted_at IS NULL
          AND (size IS DISTINCT FROM 0 OR coalesce(goal, notes, next_steps) IS NOT NULL)
        ORDER BY date DESC NULLS LAST, playtest_id DESC
        """
    )
    return [Playtest(playtest_id, title, size, Plan(*plan)) for playtest_id, title, size, *plan in rows.fetchall()]


def games_in_none(con: Connection) -> int:
    return int(*column(con, "SELECT count(*) FROM games WHERE playtest_id IS NULL AND deleted_at IS NULL"))


def rule_sets_played(con: Connection, playtest_id: int) -> list[str]:
    games = "games JOIN rule_sets USING (rule_set_id) WHERE playtest_id = ? AND deleted_at IS NULL"
    return column(con, f"SELECT name FROM {games} GROUP BY name ORDER BY min(game_id)", playtest_id)


def _plan(con: Connection, playtest_id: int) -> Plan:
    live = "playtest_id = ? AND merged_into IS NULL AND deleted_at IS NULL"
    for row in con.execute(f"SELECT {', '.join(Plan._fields)} FROM playtests WHERE {live}", [playtest_id]).fetchall():
        return Plan(*row)
    raise FacedownError("That playtest is gone: it may have been merged in another window. Reload the page.")


def _tidy(plan: Plan) -> Plan:
    texts = map(tidy_text, plan[2:], ("The goal", "The text of the notes", "The list of things to try"))
    plan = Plan(tidy_name(plan.name), plan.date, *texts)
    if plan.name is None and plan.date is None:
        raise FacedownError("A playtest needs a name or a date. Give it one.")
    return plan


def _claim(con: Connection, playtest_id: int, plan: Plan) -> None:
    """Make way for a name and date, unless they are those of another playtest that is in use."""
    same = "name IS NOT DISTINCT FROM ? AND date IS NOT DISTINCT FROM ? AND playtest_id <> ? AND deleted_at IS NULL"
    in_use = {playtest.playtest_id: playtest.title for playtest in every_playtest(con)}
    for other in column(con, f"SELECT playtest_id FROM playtests WHERE {same}", *plan[:2], playtest_id):
        if other in in_use:
            raise FacedownError(
                f"There is already a playtest called {quoted(in_use[other], 120)}. Merge the two, or choose "
                "another name or date."
            )
        _point(con, other, playtest_id)
        con.execute("DELETE FROM playtests WHERE playtest_id = ?", [other])


def _point(con: Connection, gone: int, kept: int) -> None:
    con.execute("UPDATE games SET playtest_id = ? WHERE playtest_id = ?", [kept, gone])
    con.execute("UPDATE playtests SET merged_into = ? WHERE ? IN (playtest_id, merged_into)", [kept, gone])


def _insert(con: Connection, plan: Plan, merged_into: int | None = None) -> int:
    playtest_id = next_id(con, "playtests", "playtest_id")
    columns = f"playtest_id, merged_into, {', '.join(Plan._fields)}"
    con.execute(f"INSERT INTO playtests ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", [playtest_id, merged_into, *plan])
    return playtest_id


def _date_games(con: Connection, playtest_id: int, plan: Plan, corrected: dt.date | None = None) -> None:
    """Games with no date, or with one that is `corrected`, get the playtest's. Its name with any other leads to it."""
    con.execute(
        "UPDATE games SET date = coalesce($1, date) WHERE playtest_id = $2 AND (date IS NULL OR date = $3)",
        [plan.date, playtest_id, corrected],
    )
    names = Names(con)
    for date in column(con, "SELECT DISTINCT date FROM games WHERE playtest_id = ?", playtest_id):
        if names.known_playtest(plan.name, date) is None:
            _insert(con, Plan(plan.name, date), playtest_id)


def create(con: Connection, plan: Plan) -> int:
    plan = _tidy(plan)
    playtest_id = _insert(con, plan)
    _claim(con, playtest_id, plan)
    return playtest_id


def change(con: Connection, playtest_id: int, plan: Plan) -> None:
    plan, old = _tidy(plan), _plan(con, playtest_id)
    if old[:2] != plan[:2]:
        _claim(con, playtest_id, plan)
        _insert(con, Plan(*old[:2]), playtest_id)
    changes = ", ".join(f"{column} = ?" for column in Plan._fields)
    con.execute(f"UPDATE playtests SET {changes} WHERE playtest_id = ?", [*plan, playtest_id])
    _date_games(con, playtest_id, plan, old.date)


def write_up(con: Connection, playtest_id: int, part: str, typed: str, shown: str | None) -> None:
    """Change one text, whose box had `shown`. Lines that were added in another window since then are kept."""
    stored = _plan(con, playtest_id)
    seen = {*(shown or "").splitlines(), *typed.splitlines()}
    added = [line for line in (getattr(stored, part) or "").splitlines() if line not in seen]
    change(con, playtest_id, Plan(**{**stored._asdict(), part: "\n".join([typed, *added])}))


def merge(con: Connection, gone: int, kept: int) -> None:
    """What was written about both is kept. The one that stays takes the other's name or date if it has none."""
    if gone == kept:
        raise FacedownError("Choose two different playtests to merge.")
    theirs, ours = _plan(con, gone), _plan(con, kept)
    texts = ("\n\n".join(dict.fromkeys(filter(None, pair))) or None for pair in zip(ours[2:], theirs[2:], strict=True))
    _point(con, gone, kept)
    change(con, kept, Plan(ours.name or theirs.name, ours.date or theirs.date, *texts))


def remove(con: Connection, playtest_id: int) -> None:
    """Mark a playtest that has no games as deleted, with its former names."""
    if rule_sets_played(con, playtest_id):
        raise FacedownError("This playtest has games. Move or delete them first, or merge it into another.")
    con.execute("UPDATE playtests SET deleted_at = ? WHERE ? IN (playtest_id, merged_into)", [now(), playtest_id])


def move_games(con: Connection, game_ids: Sequence[int], playtest_id: int) -> None:
    con.execute(f"UPDATE games SET playtest_id = ? WHERE {_THESE}", [playtest_id, list(game_ids)])
    _date_games(con, playtest_id, _plan(con, playtest_id))


def leave_out(con: Connection, game_ids: Sequence[int], reason: str) -> None:
    """Keep games in the record, but out of the statistics."""
    if (kept := tidy_text(reason, "The reason")) is None:
        raise FacedownError('Give a reason, such as "teaching game", so that you will know later.')
    con.execute(f"UPDATE games SET left_out = ? WHERE {_THESE}", [kept, list(game_ids)])


def count_again(con: Connection, game_ids: Sequence[int]) -> None:
    con.execute(f"UPDATE games SET left_out = NULL WHERE {_THESE}", [list(game_ids)])
