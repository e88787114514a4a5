"""A question plays its games on a bench, and gives each part of its answer as soon as it has it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.answers.sections import Section
from engine.core.rules import Rules
from engine.core.words import count
from engine.lab.experiment import Experiment
from engine.lab.running import Bench, Progress
from engine.stats.simulation import Match, Totals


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


def answers(experiment: Experiment, bench: Bench) -> Iterator[Answer]:
    """If the run is stopped, the games so far are read before that is raised."""
    so_far: Sequence[Totals] = ()

    def watch(now: Progress) -> None:
        nonlocal so_far
        so_far = now.totals
        if bench.watch:
            bench.watch(now)

    try:
        so_far = replace(bench, watch=watch).play(experiment.matches)
    finally:
        if so_far and all(totals.games for totals in so_far):
            played = dict(zip(experiment.matches, so_far, strict=True))
            yield Answer(experiment.conclude(played), [*played.items()], experiment.tried)
