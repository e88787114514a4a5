"""Choosing games with a filter, and asking about them."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import polars as pl
import polars.selectors as cs
from duckdb import DuckDBPyConnection as Connection

from engine.core.rules import Rules
from engine.core.words import count, listed, quoted

Who = Literal["all", "people", "bots"]

PLAYTEST_TITLE = "concat_ws(', ', playtests.name, playtests.date)"
"""SQL for what a playtest is called: its name, its date, or both."""

# An undated playtest's title is its bare name. While it has games, that name means it and not its dated namesakes.
_PLAYTESTS = f"""
    SELECT playtest_id FROM playtests
    WHERE list_contains(?, {PLAYTEST_TITLE}) OR list_contains(?, name) AND name NOT IN (
        SELECT name FROM playtests
        SEMI JOIN (SELECT playtest_id FROM games WHERE deleted_at IS NULL) USING (playtest_id)
        WHERE date IS NULL AND name IS NOT NULL
    )
"""


@dataclass(frozen=True)
class Filter:
    """`playtests` are names or titles, and a game with any of `players` passes. `bots` is games with any bot."""

    rules: Rules | None = None
    playtests: tuple[str, ...] = ()
    since: dt.date | None = None
    until: dt.date | None = None
    players: tuple[str, ...] = ()
    who: Who = "all"
    versions: tuple[str, ...] = ()
    playtest_id: int | None = None
    """Just one playtest, whose name others may share."""
    bots_left_out: int = field(default=0, compare=False)
    """How many games `people_first` took out without being asked."""

    @property
    def about_bots(self) -> str:
        games = count(self.bots_left_out, "game with a bot is", "games with bots are")
        return f"{games} left out." if self.bots_left_out else ""

    @property
    def narrowed(self) -> list[str]:
        """What each of its parts asks of a game, apart from the rule set."""
        some = {"of version": self.versions, "of the playtest": self.playtests, "with": self.players}
        return [
            *(f"{words} {listed(map(quoted, names), 'or')}" for words, names in some.items() if names),
            *([f"dated {self.since} or later"] if self.since else []),
            *([f"dated {self.until} or earlier"] if self.until else []),
            *{"all": [], "people": ["between people"], "bots": ["with a bot"]}[self.who],
        ]

    def sql(self) -> tuple[str, list[Any]]:
        """A condition on `games`, with its values. Deleted games never pass."""
        seated = "SELECT game_id FROM seats JOIN players USING (player_id) WHERE list_contains(?, name)"
        asked: dict[str, Any] = {
            "rule_set_id IN (SELECT rule_set_id FROM rule_sets WHERE name = ?)": self.rules and self.rules.name,
            f"playtest_id IN ({_PLAYTESTS})": list(self.playtests),
            "games.playtest_id = ?": self.playtest_id,
            "list_contains(?, games.version)": list(self.versions),
            "games.date >= ?": self.since,
            "games.date <= ?": self.until,
            f"game_id IN ({seated})": list(self.players),
            "with_bots": self.who == "bots",
            "NOT with_bots": self.who == "people",
        }
        tests = [test for test, value in asked.items() if value]
        values = [asked[test] for test in tests for _ in range(test.count("?"))]
        return " AND ".join(["games.deleted_at IS NULL", *tests]), values


def people_first(con: Connection, chosen: Filter) -> Filter:
    """The games that statistics are about unless the user says whose: people's wherever there are any."""
    test, values = chosen.sql()
    counts = f"SELECT count(*) FILTER (with_bots), count(*) FROM games WHERE left_out IS NULL AND {test}"
    [(with_bots, games)] = con.execute(counts, values).fetchall()
    return replace(chosen, who="people", bots_left_out=with_bots) if 0 < with_bots < games else chosen


def frame(con: Connection, sql: str, *values: Any) -> pl.DataFrame:
    """A query's result. DuckDB sums integers into decimals, which come back as integers."""
    result: pl.DataFrame = con.sql(sql, params=list(values)).pl()
    wide = result.select(cs.decimal()).schema
    return result.cast({name: pl.Float64 if getattr(kind, "scale", 0) else pl.Int64 for name, kind in wide.items()})


def _passing(chosen: Filter, without: Filter | None) -> tuple[str, list[Any]]:
    test, values = chosen.sql()
    if without is None:
        return test, values
    others, more = without.sql()
    return f"{test} AND game_id NOT IN (SELECT game_id FROM games WHERE {others})", [*values, *more]


class Selection:
    """The `Source` of the stored games that pass a filter and are not left out of the statistics.

    Games that also pass `without` are dropped. A connection holds one selection at a time: making another replaces it.
    """

    def __init__(self, con: Connection, chosen: Filter, without: Filter | None = None) -> None:
        if chosen.rules is None:
            raise ValueError("Statistics never pool two rule sets.")
        self.con, self.filter, self.rules = con, chosen, chosen.rules
        self.player = chosen.players[0] if len(chosen.players) == 1 else None
        test, values = _passing(chosen, without)
        # Grouping by game then indexes an array instead of hashing, which is a third quicker on a large record.
        con.execute("SET perfect_ht_threshold = 21")
        games = "SELECT * EXCLUDE (uid, fingerprint) FROM games WHERE left_out IS NULL"
        if not without and chosen == Filter(chosen.rules, who=chosen.who):
            # Copying a whole large record would take longer than a page's queries. A view takes no parameters.
            ids = con.execute("SELECT rule_set_id FROM rule_sets WHERE name = ?", [chosen.rules.name]).fetchall()
            games += f" AND deleted_at IS NULL AND rule_set_id IN ({', '.join(f'{one:d}' for (one,) in ids) or 'NULL'})"
            games += "" if chosen.who == "all" else f" AND with_bots = {chosen.who == 'bots'}"
        else:
            con.execute(f"CREATE OR REPLACE TEMP TABLE picked AS {games} AND {test}", values)
            games = "FROM picked"
        con.execute(f"CREATE OR REPLACE TEMP VIEW chosen AS {games}")
        con.execute(
            "CREATE OR REPLACE TEMP VIEW chosen_seats AS SELECT seats.*, players.name AS player "
            "FROM seats JOIN (SELECT game_id FROM chosen) USING (game_id) JOIN players USING (player_id)"
        )
        self.visits = self._pick_own_seats(without)

    def _pick_own_seats(self, without: Filter | None) -> int:
        """The seats whose moves count, unless all do: one player's, and never a bot's in a game of an invitation.

        A visitor's own moves count even where `people_first` left the game out. Returns how many such games there are.
        """
        test, values = _passing(replace(self.filter, who="all") if self.filter.bots_left_out else self.filter, without)
        visited = f"FROM games WHERE origin = 'invitation' AND with_bots AND left_out IS NULL AND {test}"
        [(visits,)] = self.con.execute(f"SELECT count(*) {visited}", values).fetchall()
        if visits or self.player is not None:
            self.con.execute(
                f"""
                CREATE OR REPLACE TEMP TABLE own_seats AS SELECT game_id, seat
                FROM (SELECT game_id, origin FROM chosen UNION SELECT game_id, origin {visited})
                JOIN seats USING (game_id) JOIN players USING (player_id)
                WHERE (origin <> 'invitation' OR bot IS NULL) AND name = coalesce(?, name)
                """,
                [*values, self.player],
            )
        return int(visits)

    def query(self, sql: str, *values: Any) -> pl.DataFrame:
        return frame(self.con, sql, *values)
