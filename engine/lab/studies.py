"""Playing the studies that a game declares. A verdict goes by the size of the effect, between learners."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Section
from engine.core.choosing import LEARNER
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, listed, number, percent
from engine.games.experiments.study import WAYS, Compared, Edge, Mastered, Priced, Study
from engine.games.register import game_of
from engine.lab import experiment as ex
from engine.lab import people
from engine.lab.experiment import Answer, Axes, Experiment, Played, Precise
from engine.lab.learning.depth import Depth, Worth, depth_report, worth
from engine.lab.learning.players import why_no_learner
from engine.lab.running import Bench
from engine.lab.variant_comparison import Trial, Variant
from engine.stats.intervals import Estimate
from engine.stats.movement import between
from engine.stats.simulation import Match

MECHANICS = "Which of my mechanics matter?"
_LARGE, _SMALL = 0.03, 0.01
_SIZES = "Yes means 3 points of win rate or more, beyond what luck would give. No means less than 1."
_SHARED = "A master is the learner bot, which has taught itself these rules. A draw is an equal part of a win."


def size(effect: Estimate) -> int:
    """Its place among yes, hardly and no."""
    return 2 if effect.value < _SMALL else 1 if effect.value < _LARGE or effect.low <= 0 else 0


def _doubt(effect: Estimate) -> str:
    if effect.low <= 0 and effect.high >= _LARGE:
        return f" These games cannot rule out a gain of {number(100 * effect.high, 0)} points."
    return ""


def _told(one: Worth) -> str:
    return f"{one.sentence} Without it, a player {one.text}."


def _worths(key: str, found: Sequence[Worth]) -> list[Chart]:
    rows = [
        (one.label, *(100 * end for end in one.worth), _told(one))
        for one in sorted(found, key=lambda one: -one.worth.value)
    ]
    if not rows:
        return []
    table = pl.DataFrame(rows, ["Mechanic", "Points of win rate", "Low", "High", "_hover"], orient="row")
    figure = plots.bars(table, "Mechanic", "Points of win rate", ".1~f", across=True)
    caption = "It is taken from one master, and both sides learn that match afresh. At 0 it is decoration."
    return [Chart(f"{key}-worth", "What does a player lose without it?", caption, figure, table, wide=True)]


def depth_section(depth: Depth, rules: Rules) -> Section:
    ladder = [
        ex.Point(bot, "", share, None, f"{percent(share.value)}; likely {percent(share.low)} to {percent(share.high)}")
        for bot, share in sorted(depth.ladder.items(), key=lambda pair: -pair[1].value)
    ]
    title, axes = "How do the plain bots fare against the master?", Axes("Bot", "Games won")
    charts = ex.chart("ladder", title, "", axes, ladder, (1 / rules.seats, "An even share"))
    notes = [depth.trust, f"Still to come: {listed(map(ex.lower, depth.waiting))}." if depth.waiting else ""]
    details = [*map(_told, depth.mechanics), _SHARED]
    return Section.of(
        "depth",
        MECHANICS,
        depth.headline or "The learner has learnt the game. Its mechanics come next.",
        (),
        [*_worths("depth", depth.mechanics), *charts],
        notes,
        details,
    )


class Asker(NamedTuple):
    """`plain` are the kinds of bot that play beside the learner. `seen` is what people's games gave."""

    rules: Rules
    plain: Sequence[str]
    seen: people.Tallies

    def mechanics(self, bench: Bench) -> Iterator[Answer]:
        for depth in depth_report(self.rules, bench.seed, bench.watch):
            yield Answer([depth_section(depth, self.rules)])
        if self.seen:
            yield from self._mastered("mastery", Mastered().question)(bench)

    def study(self, study: Study, bench: Bench) -> Iterator[Answer]:
        if obstacle := why_no_learner(self.rules):
            raise FacedownError(obstacle)
        for at, part in enumerate(study.parts):
            key = f"{study.key}-{at + 1}"
            if isinstance(part, Priced):
                yield from self._priced(key, part, bench)
            elif isinstance(part, Edge):
                yield from self._edge(key, part)(bench)
            elif isinstance(part, Compared):
                variants = [Variant(*pair) for pair in part.variants.items()]
                trial = Trial(game_of(self.rules), variants, self._kinds)
                yield from trial.experiment(key, part.question)(bench)
            else:
                yield from self._mastered(key, part.question)(bench)

    @property
    def _kinds(self) -> list[str]:
        return list(dict.fromkeys((LEARNER, *self.plain)))

    def _priced(self, key: str, part: Priced, bench: Bench) -> Iterator[Answer]:
        found: list[Worth] = []
        for name in part.mechanics:
            found.append(worth(self.rules, name, bench.seed, bench.watch))
            found.sort(key=lambda one: (-size(one.worth), one.worth.value))
            least, whole = found[0].worth, len(found) == len(part.mechanics)
            answer = " ".join([part.ways[size(least)] if whole else "So far:", *(one.sentence for one in found)])
            charts, details = _worths(key, found), [*map(_told, found), _SIZES, _SHARED]
            yield Answer([Section(key, part.question, answer, (), charts, (), details)])

    def _edge(self, key: str, part: Edge) -> Experiment:
        measure, kinds = Precise(*part.measure), self._kinds if part.plain else [LEARNER]
        matches = {bot: part.match(bot).only(measure.key) for bot in kinds}
        without = [part.without(LEARNER)] if part.without else []

        def conclude(played: Played) -> list[Section]:
            tallies = {bot: played[match][measure.key] for bot, match in matches.items()}
            even, share = 1 / matches[LEARNER].rules.seats, tallies[LEARNER].share()
            mark = played[without[0]][measure.key].share() if without else Estimate(even, even, even)
            effect = between(*(sorted((mark, share)) if part.either_way else (mark, share)))
            answer = f"{WAYS[size(effect)]} {part.said.format(*(measure.shown(one.value) for one in (share, mark)))}"
            if others := [f"{percent(tally.value)} with {bot}" for bot, tally in tallies.items() if bot != LEARNER]:
                answer += f" With another bot in the master's place, that is {listed(others)}."
            dots = ex.points(measure, ((bot, "", tally) for bot, tally in tallies.items()))
            reference = mark.value, "Without it" if without else "An even share"
            charts = ex.chart(f"{key}-share", measure.label, "", Axes("Bot", measure.label), dots, reference)
            return [Section(key, part.question, answer + _doubt(effect), (), charts, (), [_SIZES, _SHARED])]

        return Experiment([*matches.values(), *without], conclude)

    def _mastered(self, key: str, question: str) -> Experiment:
        if not self.seen:
            raise FacedownError(f"That takes games of {self.rules.name} between people. Import or play some.")
        match = Match.among(self.rules, LEARNER)._replace(most=20_000)

        def conclude(played: Played) -> list[Section]:
            found = people.overlays(self.seen, {LEARNER: played[match].tallies})
            differing = [overlay for overlay in found if overlay.strength]
            told = [
                f"{measure.label}: {measure.shown(own.value)} at your table now. "
                f"Expect {measure.shown(likely[LEARNER].value)} once they master it."
                for measure, own, likely, _ in differing[:3]
            ]
            games = count(max(tally.games for tally in self.seen.values()), "game")
            openings = f"No sign of it in {games}.", f"Hardly: in {games}, this could be luck.", "Yes."
            answer = " ".join([openings[differing[0].strength if differing else 0], *told])
            charts = [chart for overlay in differing[:4] for chart in overlay.charts({LEARNER: played[match].games})]
            return [Section(key, question, answer, (), charts, (), [people.RANGES, _SHARED])]

        return Experiment([match], conclude)
