"""A question for the bots: the matches to play, and how to read their totals.

An experiment plays nothing itself. So it can be read from a run that was stopped early, or from made-up totals.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Section
from engine.answers.theme import power_colours
from engine.core.choosing import TABLE_BOT
from engine.core.rules import Rules
from engine.core.words import count, listed, signed
from engine.games.experiments.simulated_measures import rate
from engine.games.game import AnyGame
from engine.stats.differences import interval
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.simulation import Match, Totals

Played = Mapping[Match, Totals]

RISK = 0.05
"""How often chance alone may give any verdict in one answer. It is shared among the comparisons."""
SMALLEST_SHARE, SMALLEST_MEAN = 0.01, 0.03
"""A million games make any change sure. To count, a rate must move by a point, and a mean by 3% of its size."""
WINS = rate("share:0", "Games won")
DRAWS_SHARED = "A draw counts as an equal part of a win for each who shares it."


class Experiment(NamedTuple):
    """`tried` are the rule sets that it makes up, which the designer may want to keep."""

    matches: Sequence[Match]
    conclude: Callable[[Played], list[Section]]
    tried: Sequence[Rules] = ()

    def read(self, totals: Sequence[Totals]) -> list[Section]:
        return self.conclude(dict(zip(self.matches, totals, strict=True)))

    def size(self, totals: Sequence[Totals]) -> str:
        """How many games an answer rests on."""
        games = sorted(played.games for played in dict(zip(self.matches, totals, strict=True)).values())
        if len(games) == 1:
            return count(games[0], "game")
        each = f"{games[0]:,}" if games[0] == games[-1] else f"{games[0]:,} to {games[-1]:,}"
        return f"{sum(games):,} games, {each} for each of {len(games)} line-ups"

    def also(self, other: "Experiment") -> "Experiment":
        """Both in one run."""
        return Experiment(
            [*self.matches, *other.matches],
            lambda played: [*self.conclude(played), *other.conclude(played)],
            [*self.tried, *other.tried],
        )


class Study(NamedTuple):
    """One of a designer's own questions. `design` takes the rule set, and any slow bots that were invited."""

    key: str
    question: str
    method: str
    design: Callable[[Any, Sequence[str]], Experiment]


class Point(NamedTuple):
    """A dot on a chart. `detail` has the counts behind it."""

    name: str | int
    group: str
    estimate: Estimate
    games: int
    detail: str


def points(measure: Measure, tallies: Iterable[tuple[str | int, str, Tally]]) -> list[Point]:
    """Those that were counted in too few games are left out."""
    return [
        Point(name, group, estimate, tally.games, f"{measure.shown(tally.value)}: {measure.detail(tally)}")
        for name, group, tally in tallies
        if tally.games >= FEWEST_GAMES and (estimate := measure.estimate(tally))
    ]


def side(measure: Measure, tally: Tally, mark: float, among: int) -> int:
    """1 or -1 for a rate that is surely above or below a mark, by enough to matter. `among` are looked at together."""
    if tally.games < FEWEST_GAMES or abs(tally.value - mark) < SMALLEST_SHARE:
        return 0
    _, low, high = interval(measure, tally, RISK / 2 / among)
    return (low > mark) - (high < mark)


def spread(shown: Callable[[float], str], values: Iterable[float]) -> str:
    """From the least to the most: "12.0% to 15.5%"."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys((shown(ordered[0]), shown(ordered[-1])))) if ordered else "–"


def moved_by(measure: Measure, change: float) -> str:
    """A change in a rate is in percentage points."""
    return signed(100 * change, 1) if measure.share else signed(change, 2)


def by_side(sides: Mapping[str, int], above: str, below: str, level: str) -> str:
    """A clause for each side that has names. Each wording has a `{}` for them."""
    clauses = (
        wording.format(listed(names))
        for way, wording in ((1, above), (-1, below), (0, level))
        if (names := [name for name, found in sides.items() if found == way])
    )
    return "; ".join(clauses)


def lower(label: str) -> str:
    return label[:1].lower() + label[1:]


def bot_colours(game: AnyGame) -> dict[str, str]:
    return power_colours([*game.bots, TABLE_BOT])


class Axes(NamedTuple):
    """What a chart's rows, values and groups are called, and how its values are written."""

    name: str
    value: str
    group: str | None = None
    share: bool = True


def chart(
    key: str,
    title: str,
    caption: str,
    axes: Axes,
    dots: Sequence[Point],
    reference: plots.Reference | None = None,
    colours: Mapping[str, str] | None = None,
) -> list[Chart]:
    """One chart, or none if there are no dots. Names that are numbers make it a line chart."""
    if not dots:
        return []
    rows = [
        (name, group, *estimate, games, f"{', '.join(filter(None, (str(name), group)))}\n{detail}")
        for name, group, estimate, games, detail in dots
    ]
    columns = [axes.name, axes.group or "_group", axes.value, "Low", "High", "Games", "_hover"]
    numbers = dict.fromkeys(columns[2:5], pl.Float64)
    table = pl.DataFrame(rows, columns, schema_overrides=numbers, orient="row")
    draw = plots.lines if isinstance(dots[0].name, int) else plots.dots
    figure = draw(table, axes.name, axes.value, ".2~%" if axes.share else "~g", reference, axes.group, colours)
    return [Chart(key, title, caption, figure, table)]
