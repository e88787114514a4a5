"""From rows of facts to tables of rates and means, each with its count and its interval."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import polars as pl

from engine.core.words import count, percent
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally, wilson
from engine.stats.measures import Measure, tally_pairs
from engine.stats.source import Source

MOST_BROKEN_DOWN = 10_000
SHARED = """
    SELECT game_id FROM chosen_seats JOIN chosen USING (game_id) WHERE together OR margin IS NULL
    GROUP BY ALL HAVING count(DISTINCT result) = 1 AND NOT bool_or(drawn)
"""
"""SQL for the games that a whole table won or lost together, or that one played alone."""
CONTESTS = f"(FROM chosen_seats WHERE result IS NOT NULL AND game_id NOT IN ({SHARED}))"
"""SQL for the seats of games with a result, in which players were against each other."""
HOLDERS = """(
    SELECT game_id, power AS name, result, lead FROM chosen_seats JOIN chosen USING (game_id)
    WHERE result IS NOT NULL AND power IS NOT NULL AND NOT together
    UNION ALL SELECT DISTINCT game_id, power, result, lead FROM chosen_seats JOIN chosen USING (game_id)
    WHERE result IS NOT NULL AND power IS NOT NULL AND together
)"""
"""SQL for each power's results. Those who held the same one in a team count once."""
_TALLY = tuple(Tally.__dataclass_fields__)
Row = Mapping[str, Any]
Describe = Callable[[Row], str]
"""From a table's row to the first line of its hover text."""


def chosen_rows(table: str) -> str:
    """SQL for a fact table's rows in the chosen games. DuckDB runs this join five times as fast as a semi join."""
    return f"{table} JOIN (SELECT game_id FROM chosen) USING (game_id)"


def own_rows(source: Source, table: str) -> str:
    """The same for moves. Under a filter on one player they are that player's, and from an invitation the visitor's."""
    return f"{table} JOIN own_seats USING (game_id, seat)" if source.player or source.visits else chosen_rows(table)


def latest(source: Source) -> tuple[str, list[str]]:
    """SQL that keeps the latest games of a large record, and the note that says so.

    A fine breakdown's ranges need a sum for every game and group. That is slow over millions of rows, and by then
    they are too narrow to see.
    """
    older = source.query(f"SELECT game_id FROM chosen ORDER BY game_id DESC LIMIT 1 OFFSET {MOST_BROKEN_DOWN}")
    if older.is_empty():
        return "true", []
    return f"game_id > {older.item()}", [f"Counts of single moves are from the latest {MOST_BROKEN_DOWN:,} games."]


class Rows(NamedTuple):
    """Those that pass `test`, of a fact table in the chosen games, of SQL in brackets, or of what a function makes.

    Rows with a `seat` may be `own`, so that only `own_rows` count, or `seated`, so that each has its `player_id`.
    A measure's `x` and `n` aggregate one game's rows.
    """

    table: str | Callable[[Source], str]
    test: str = "true"
    own: bool = False
    seated: bool = False
    every_game: bool = False
    """Where a game has few rows, even a large record is counted whole."""

    def where(self, test: str) -> "Rows":
        return self._replace(test=f"{self.test} AND ({test})")

    def sql(self, source: Source) -> str:
        """It ends in a condition."""
        table = self.table(source) if callable(self.table) else self.table
        if self.seated:
            table += " JOIN (SELECT game_id, seat, player_id FROM chosen_seats) USING (game_id, seat)"
        elif table.isidentifier():
            table = own_rows(source, table) if self.own else chosen_rows(table)
        return f"{table} WHERE {self.every_game or latest(source)[0]} AND {self.test}"

    def notes(self, source: Source) -> list[str]:
        """What has to be said of the moves and the games that are left out."""
        notes = [] if self.every_game else latest(source)[1]
        if self.own and source.player:
            return [f"Only {source.player}'s own moves are counted.", *notes]
        visits = f"From {count(source.visits, 'game')} against a bot, the visitors' moves count and the bot's do not."
        return [visits, *notes] if self.own and source.visits else notes

    def each_game(self, source: Source, measure: Measure, **by: str) -> str:
        """SQL for each game's `x` and `n`, in each group."""
        keys = "".join(f"{sql} AS {name}, " for name, sql in by.items())
        return f"SELECT game_id, {keys}{measure.x} AS x, {measure.n} AS n FROM {self.sql(source)} GROUP BY ALL"

    def tallies(self, source: Source, *measures: Measure) -> list[Tally]:
        """In one pass."""
        pairs = ", ".join(f"{one.x} AS x{i}, {one.n} AS n{i}" for i, one in enumerate(measures))
        return tally_pairs(source, f"SELECT {pairs} FROM {self.sql(source)} GROUP BY game_id", len(measures))


def tallies(source: Source, each_game: str, *values: object) -> pl.DataFrame:
    """A tally for each group, from SQL for each game's `x` and `n` in it."""
    sql = f"SELECT * EXCLUDE (game_id, x, n), {Tally.sql()} FROM ({each_game}) GROUP BY ALL ORDER BY ALL"
    return source.query(sql, *values).filter(pl.col("games") > 0)


def estimated(
    found: pl.DataFrame, measure: Measure, describe: Describe, span: tuple[float, float] | None = None
) -> pl.DataFrame:
    """Tallies as a table to chart: the measure under its label, its interval, its counts and hover text."""
    rows = found.to_dicts()
    each = [Tally.of(row) for row in rows]
    ranges = [measure.estimate(one, span) for one in each]
    hover = [
        f"{describe(row)}\n{measure.label}: {measure.shown(one.value)}\n{measure.detail(one, span)}"
        for row, one in zip(rows, each, strict=True)
    ]
    counts = {"Count": pl.col("x").cast(pl.Int64)} if measure.share else {}
    return found.select(
        pl.exclude(_TALLY),
        (pl.col("x") / pl.col("n")).alias(measure.label),
        Low=pl.Series([one and one.low for one in ranges], dtype=pl.Float64),
        High=pl.Series([one and one.high for one in ranges], dtype=pl.Float64),
        **counts,
        Of=pl.col("n").cast(pl.Int64),
        Games="games",
        _hover=pl.Series(hover, dtype=pl.String),
    )


def share(label: str, unit: str, x: str = "", n: str = "count(*)") -> Measure:
    """A rate of `Rows`, which is not in the register."""
    return Measure(label, label, x, n, unit)


def mean(label: str, unit: str, x: str = "", n: str = "count(*)", signed: bool = False) -> Measure:
    return Measure(label, label, x, n, unit, share=False, signed=signed)


def with_hover(table: pl.DataFrame, describe: Describe) -> pl.DataFrame:
    return table.with_columns(_hover=pl.Series([describe(row) for row in table.to_dicts()], dtype=pl.String))


def side(estimate: Estimate | None, mark: float) -> int:
    """1 if an estimate's whole range is above a mark, -1 if it is below, and 0 if the mark is within it."""
    return 0 if estimate is None else (estimate.low > mark) - (estimate.high < mark)


def too_few(games: int) -> str:
    """The sentence that stands in for a verdict, or nothing when there are games enough for one."""
    return f"From {count(games, 'game')} there is no verdict yet." if games < FEWEST_GAMES else ""


def by_power(source: Source) -> dict[str, dict[str, float]]:
    """As `facedown stats` has them."""
    counts = "count(*), count(*) FILTER (result = 'win'), count(*) FILTER (result = 'draw')"
    found = source.query(f"SELECT name, {counts} FROM {HOLDERS} GROUP BY 1 ORDER BY 1").rows()
    return {
        power: {"games": games, "wins": wins, "draws": draws, "low": round(low, 4), "high": round(high, 4)}
        for power, games, wins, draws in found
        for _, low, high in [wilson(wins, games)]
    }


def power_table(powers: Mapping[str, Row]) -> tuple[str, list[str], list[list[object]]]:
    rows = [
        [name, games, wins, draws, percent(wins / games), f"{percent(low)} to {percent(high)}"]
        for name, (games, wins, draws, low, high) in ((name, one.values()) for name, one in powers.items())
    ]
    return "Powers", ["Power", "Games", "Wins", "Draws", "Won", "95% interval"], rows
