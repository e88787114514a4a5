"""The headline figures of a set of games, shared by the overview, comparisons and the lab."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.core.words import count, number, percent, signed
from engine.stats.intervals import Estimate, Tally
from engine.stats.source import Source


class Measure(NamedTuple):
    """A ratio summed over games. `x` and `n` are SQL on a game's rows of `games` and of its summary table.

    A game where `x` is null, or `n` is not above 0, does not count. `unit` names what `n` counts.
    """

    key: str
    label: str
    x: str
    n: str = "1"
    unit: str = "game"
    share: bool = True
    signed: bool = False
    """Whether a mean can be below 0."""
    better: int = 0
    """1 where any designer would want more of it, -1 where less, and 0 where that is a matter of taste."""
    meaning: str = ""
    """What it is, in the table's words, for a measure that a designer can aim at."""

    def estimate(self, tally: Tally) -> Estimate | None:
        if not tally.games:
            return None
        if self.share:
            return tally.share()
        mean = tally.mean()
        return mean if self.signed or mean is None else mean._replace(low=max(mean.low, 0.0))

    def shown(self, value: float) -> str:
        if self.share:
            return percent(value)
        return signed(value) if self.signed else number(value)

    def detail(self, tally: Tally) -> str:
        """The count behind a figure, and its interval."""
        n = count(round(tally.n), self.unit)
        basis = f"{number(tally.x)} of {n}" if self.share else f"over {n}"
        estimate = self.estimate(tally)
        if estimate and estimate.high - estimate.low < 1e-9:
            return f"the same in all {count(tally.games, 'game')}"
        return f"{basis}; likely {self._ends(estimate)}" if estimate else basis

    def _ends(self, estimate: Estimate) -> str:
        """A narrow range gets more decimals, until its ends differ."""
        ends = [self.shown(end) for end in estimate[1:]]
        mean = signed if self.signed else number
        for places in (1, 2, 3):
            finer = [f"{end:.{places}%}" if self.share else mean(end, places) for end in estimate[1:]]
            if ends[0] == ends[1] and len(finer[0]) >= len(ends[0]):
                ends = finer
        return " to ".join(ends)


_PLAYED_OUT = "(finished AND NOT stated)::INTEGER"

DRAWS = Measure("draws", "Games drawn", "drawn", "scored", better=-1, meaning="the share of games with no lone winner")
TURNS = Measure("turns", "Turns a game", "turns", _PLAYED_OUT, share=False, meaning="a game's mean length in turns")
MINUTES = Measure("minutes", "Minutes a game", "minutes", "finished", share=False, meaning="a game's mean time")
COMMON = (
    DRAWS,
    TURNS,
    MINUTES,
    Measure("margin", "Winning margin", "margin", share=False),
    Measure("lead_changes", "Lead changes a game", "lead_changes", share=False),
    Measure("comebacks", "Won from behind", "comeback > 0"),
    Measure("after_decided", "Turns after the result was certain", "turns - decided_turn", "turns", "turn", better=-1),
    Measure("first_seat", "Won by the first player", "winner = coalesce(first, 0)"),
)


def each_game(measure: Measure, summary_table: str) -> str:
    """SQL for each chosen game's `x` and `n`."""
    pair = f"({measure.x})::DOUBLE AS x, ({measure.n})::DOUBLE AS n"
    return f"SELECT game_id, {pair} FROM chosen JOIN {summary_table} USING (game_id)"


def tally_measures(source: Source, summary_table: str, measures: Sequence[Measure]) -> Mapping[str, Tally]:
    rows = f"chosen JOIN {summary_table} USING (game_id)"
    pairs = ", ".join(f"({m.x})::DOUBLE AS x{i}, ({m.n})::DOUBLE AS n{i}" for i, m in enumerate(measures))
    found = tally_pairs(source, f"SELECT {pairs} FROM {rows}", len(measures))
    return {measure.key: tally for measure, tally in zip(measures, found, strict=True)}


def tally_pairs(source: Source, per_game: str, pairs: int) -> list[Tally]:
    """Sum the columns x0 and n0, x1 and n1, and so on, of a query with a row for each game."""
    sums = ", ".join(Tally.sql(f"x{i}", f"n{i}", str(i)) for i in range(pairs))
    row = source.query(f"SELECT {sums} FROM ({per_game})").row(0)
    width = len(row) // pairs
    return [Tally(*row[at : at + width]) for at in range(0, len(row), width)]
