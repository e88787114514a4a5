"""A question for the bots: the matches to play, and how to read their totals.

It gives each part of its answer as soon as it has it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Section
from engine.answers.theme import power_colours
from engine.core.choosing import LEARNER, TABLE_BOT
from engine.core.rules import Rules
from engine.core.words import count, number, signed
from engine.games.experiments import study
from engine.games.game import AnyGame
from engine.lab.running import Bench
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.simulation import Match, Totals

Played = Mapping[Match, Totals]


class Precise(Measure):
    """Simulated games are so many that whole percentages would hide their intervals."""

    def shown(self, value: float) -> str:
        if self.share:
            return f"{value:.2%}" if 0 < value < 0.01 or 0.99 < value < 1 else f"{value:.1%}"
        return signed(value, 2) if self.signed else number(value, 2)


WINS = Precise(*study.WINS)


def simulated_measures(game: AnyGame, rules: Rules) -> list[Measure]:
    """The measures of people's games, but for the time that they take."""
    return [Precise(*one._replace(certain=None)) for one in game.measures(rules) if one.given_by == "games"]


def least_change(measure: Measure, before: float, after: float) -> float:
    """A million games make any change sure. To count, a rate must move by a point, and a mean by 3% of its size."""
    return 0.01 if measure.share else 0.03 * max(abs(before), abs(after), 1e-9)


class Answer(NamedTuple):
    """`tried` are the rule sets that were made up for it, which the designer may want to keep."""

    sections: Sequence[Section] = ()
    played: Sequence[tuple[Match, Totals]] = ()
    tried: Sequence[Rules] = ()

    def then(self, more: "Answer") -> "Answer":
        """A later section takes the place of one to the same question."""
        sections = {section.question: section for section in (*self.sections, *more.sections)}
        return Answer([*sections.values()], [*self.played, *more.played], [*dict.fromkeys((*self.tried, *more.tried))])

    @property
    def games(self) -> int:
        return sum(totals.games for _, totals in self.played)

    @property
    def size(self) -> str:
        return count(self.games, "game") + (f" in {len(self.played)} line-ups" if self.played[1:] else "")


Question = Callable[[Bench], Iterator[Answer]]


@dataclass(frozen=True)
class Experiment:
    matches: Sequence[Match]
    conclude: Callable[[Played], list[Section]]
    tried: Sequence[Rules] = ()

    def __call__(self, bench: Bench) -> Iterator[Answer]:
        """It is a question. If the run is stopped, the games so far are read before that is raised."""
        so_far: Sequence[Totals] = ()
        try:
            for totals in bench.playing(self.matches):
                so_far = totals
        finally:
            if so_far and all(totals.games for totals in so_far):
                played = dict(zip(self.matches, so_far, strict=True))
                yield Answer(self.conclude(played), [*played.items()], self.tried)


class Point(NamedTuple):
    """A dot on a chart. `detail` has the counts behind it."""

    name: str | int
    group: str
    estimate: Estimate
    games: int | None
    detail: str


def points(measure: Measure, tallies: Iterable[tuple[str | int, str, Tally]]) -> list[Point]:
    """Those that were counted in too few games are left out."""
    return [
        Point(name, group, estimate, tally.games, f"{measure.shown(tally.value)}: {measure.detail(tally)}")
        for name, group, tally in tallies
        if tally.games >= FEWEST_GAMES and (estimate := measure.estimate(tally))
    ]


def lower(label: str) -> str:
    return label[:1].lower() + label[1:]


def bot_colours(game: AnyGame) -> dict[str, str]:
    return power_colours([*game.bots, TABLE_BOT, LEARNER])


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
