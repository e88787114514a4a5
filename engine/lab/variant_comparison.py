"""What if the rules were otherwise? Each variant is played by several kinds of bot, and set beside the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

import polars as pl

from engine.answers.sections import Chart, Figure, Section
from engine.core.choosing import LEARNER
from engine.core.rules import Rules
from engine.core.words import count, listed, sentence, signed
from engine.games.game import AnyGame
from engine.lab import experiment as ex
from engine.lab.experiment import Axes, Experiment, Played, Precise, simulated_measures
from engine.stats.aims import Gauge
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.movement import LIKELY, did_it_move
from engine.stats.simulation import Match

SKILL = Precise("skill", "Wins against random play")
Kind = Literal["up", "down", "disputed", "still"]

_FIGURES = 4
_REVERSED: dict[Kind, Kind] = {"up": "down", "down": "up", "disputed": "disputed"}
_NOTE = (
    "A change counts if chance cannot explain it, allowing for the number of comparisons, and if it is at least one "
    "percentage point of a rate or 3% of a mean, or a tenth of that with every bot. For the learner it must be twice "
    "as large, since it learns each rule set a little differently. Where the bots go opposite ways, the effect "
    "depends on how the game is played, and only a playtest can settle it."
)


class Variant(NamedTuple):
    """`at` is its place on the `axis` of a sweep over numbers."""

    label: str
    rules: Rules
    at: int | None = None
    axis: str = ""


class Shift(NamedTuple):
    """For one kind of bot. `way` is 1 or -1 if it is clear, and `size` is in multiples of the least that counts."""

    before: Tally
    after: Tally
    likely: Estimate
    way: int
    size: float


def _moved_by(measure: Measure, change: float) -> str:
    return signed(100 * change, 1) if measure.share else signed(change, 2)


@dataclass(frozen=True)
class Effect:
    """What one variant does to one measure, for each kind of bot."""

    variant: Variant
    measure: Measure
    shifts: Mapping[str, Shift]

    @property
    def movers(self) -> dict[str, Shift]:
        """Where every kind of bot surely moves the same way, even a small change counts."""
        least = 0.1 if len(self.shifts) > len({shift.way for shift in self.shifts.values()}) == 1 else 1
        return {bot: shift for bot, shift in self.shifts.items() if shift.way and shift.size >= least}

    @property
    def kind(self) -> Kind:
        ways = {shift.way for shift in self.movers.values()}
        return "still" if not ways else "disputed" if len(ways) > 1 else "up" if 1 in ways else "down"

    @property
    def verdict(self) -> str:
        """A bot that stands still is told from one whose games are too few to follow the others."""
        if not (movers := self.movers):
            return "no change that counts"
        if self.kind != "disputed" and len(movers) == len(self.shifts) > 1:
            return f"{self.kind} with every bot"
        most = max(movers.values(), key=lambda shift: shift.size).likely
        groups: dict[str, list[str]] = {"up": [], "down": [], "no change": [], "too close to tell": []}
        for bot, (_, _, likely, way, _) in self.shifts.items():
            still = "no change" if way or likely.high < most.low or likely.low > most.high else "too close to tell"
            groups[still if bot not in movers else "up" if way > 0 else "down"].append(bot)
        return "; ".join(f"{said} with {listed(bots)}" for said, bots in groups.items() if bots)

    @property
    def amount(self) -> str:
        least, *_, most = sorted([shift.likely.value for shift in self.shifts.values()] * 2)
        ends = dict.fromkeys(_moved_by(self.measure, end) for end in (least, most))
        return " to ".join(ends) + " points" * self.measure.share


@dataclass(frozen=True)
class Trial:
    """The first variant is the one that the others are set beside. Each bot plays its own kind, and random players."""

    game: AnyGame
    variants: Sequence[Variant]
    bots: Sequence[str]

    @property
    def measures(self) -> list[Measure]:
        """A seat's share of wins must fall with more seats, so such measures are then left out."""
        found = {m.key: m for variant in self.variants for m in simulated_measures(self.game, variant.rules)}
        if len({variant.rules.seats for variant in self.variants}) > 1:
            return [measure for measure in found.values() if measure.key != "first_seat"]
        return [*found.values(), SKILL]

    def _matches(self, variant: Variant, measure: Measure) -> dict[str, Match]:
        if measure is not SKILL:
            return {bot: Match.among(variant.rules, bot) for bot in self.bots}
        return {
            bot: Match.against(variant.rules, bot, "random").only(ex.WINS.key) for bot in self.bots if bot != "random"
        }

    def _tallies(self, played: Played, variant: Variant, measure: Measure) -> dict[str, Tally]:
        key = ex.WINS.key if measure is SKILL else measure.key
        return {bot: played[match][key] for bot, match in self._matches(variant, measure).items()}

    def effects(self, played: Played, pairs: Sequence[tuple[Variant, Variant]] = ()) -> list[Effect]:
        """The largest first. By default, from the first variant to each other."""
        pairs = pairs or [(self.variants[0], other) for other in self.variants[1:]]
        measures, found = self.measures, []
        tail = LIKELY / (len(pairs) * len(measures) * len(self.bots))
        for measure, (base, variant) in ((measure, pair) for measure in measures for pair in pairs):
            was, shifts = self._tallies(played, base, measure), {}
            for bot, now in self._tallies(played, variant, measure).items():
                change, strength = did_it_move(Gauge.of(measure, was[bot]), Gauge.of(measure, now), tail)
                if change:
                    least = ex.least_change(measure, was[bot].value, now.value) * (1 + (bot == LEARNER))
                    way = 0 if strength != "clear" else 1 if change.value > 0 else -1
                    shifts[bot] = Shift(was[bot], now, change, way, abs(change.value) / least)
            found += [Effect(variant, measure, shifts)] if shifts else []
        return sorted(found, key=lambda effect: -sum(shift.size for shift in effect.movers.values()))

    def experiment(self, key: str, question: str, notes: Sequence[str] = ()) -> Experiment:
        def conclude(played: Played) -> list[Section]:
            effects = self.effects(played)
            moved = [effect for effect in effects if effect.kind != "still"]
            largest = [*{one.measure: next(e for e in moved if e.measure is one.measure) for one in moved}.values()]
            figures = [
                Figure(one.measure.label + f": {one.variant.label}" * bool(self.variants[2:]), one.amount, one.verdict)
                for one in largest[:_FIGURES]
            ]
            charts = [chart for one in largest[:_FIGURES] for chart in self._chart(key, played, one.measure, moved)]
            charts += [_table(key, effects)] if effects else []
            alone = ["Only one kind of bot played, so this may say more about it than about the rules."]
            said = [*notes, *alone * (len(self.bots) == 1)]
            return [Section(key, question, self._answer(played, effects), figures, charts, said, [_NOTE])]

        matches = (self._matches(variant, measure) for measure in self.measures for variant in self.variants)
        whole = dict.fromkeys(match for some in matches for match in some.values())
        return Experiment([*whole], conclude, [variant.rules for variant in self.variants])

    @property
    def _along(self) -> str | None:
        """What is swept, if the variants give it several numbers."""
        numbers = len(self.variants) > 2 and all(variant.at is not None for variant in self.variants)
        return self.variants[0].axis if numbers else None

    def _answer(self, played: Played, effects: Sequence[Effect]) -> str:
        """A sweep is read as its chart is: from each number to the next."""
        base, kinds = self.variants[0], dict[str, set[str]]()
        if not effects:
            return "These are too few games for a verdict. Let the bots play more."
        for effect in (effect for effect in effects if effect.kind != "still"):
            below = self._along and (effect.variant.at or 0) < (base.at or 0)
            kinds.setdefault(effect.measure.label, set()).add(_REVERSED[effect.kind] if below else effect.kind)
        if self._along:
            for effect in self.effects(played, [*pairwise(sorted(self.variants, key=lambda one: one.at or 0))]):
                kinds.get(effect.measure.label, set()).update({effect.kind} - {"still"})
        groups: dict[str, list[str]] = {"up": [], "down": [], "both": [], "disputed": []}
        for label, seen in kinds.items():
            groups["disputed" if "disputed" in seen else "both" if len(seen) > 1 else min(seen)].append(
                f"“{ex.lower(label)}”"
            )
        rising = " as the number rises" if self._along else ""
        wordings = (f"Up{rising}:", f"Down{rising}:", "Up or down with the setting:", "The bots disagree on")
        parts = [
            f" {wording} {listed(names if len(names) <= 4 else [*names[:3], f'{len(names) - 3} more'])}."
            for wording, names in zip(wordings, groups.values(), strict=True)
            if names
        ]
        measures = count(len({effect.measure.key for effect in effects}), "measure")
        moving = f"{len(kinds)} of {measures} move{'s' * (len(kinds) == 1)}" if kinds else "no measure moves"
        return f"Compared with {base.label}, {moving}.{''.join(parts)}{_blind_spot(effects)}"

    def _chart(self, key: str, played: Played, measure: Measure, moved: Sequence[Effect]) -> list[Chart]:
        key, own = f"{key}-{measure.key}", [effect for effect in moved if effect.measure is measure]
        shown = [self.variants[0], *(effect.variant for effect in own)]
        variants = sorted(self.variants, key=lambda one: one.at or 0) if self._along else shown
        seen = [(one, *pair) for one in variants for pair in self._tallies(played, one, measure).items()]
        if len(self.variants) == 2:
            title = f"{measure.label}: {'the bots disagree' if own[0].kind == 'disputed' else own[0].kind}"
            dots = ex.points(measure, ((bot, variant.label, tally) for variant, bot, tally in seen))
            axes = Axes("Bots", measure.label, "Rules", measure.share)
            return ex.chart(key, title, f"{sentence(own[0].verdict)}.", axes, dots)
        dots = ex.points(measure, (((one.at or 0) if self._along else one.label, bot, it) for one, bot, it in seen))
        disputed = [effect.variant.label for effect in own if effect.kind == "disputed"]
        caption = f"The bots disagree where {listed(disputed)}." if disputed else "No bot contradicts another."
        axes, title = (
            Axes(self._along or "Rules", measure.label, "Bots", measure.share),
            f"{measure.label}: how does it move?",
        )
        return ex.chart(key, title, caption, axes, dots, None, ex.bot_colours(self.game))


def _blind_spot(effects: Sequence[Effect]) -> str:
    """A sentence to add when the games are too few to show every change that would count."""
    reaches = [one.likely.high - one.likely.low for e in effects if e.measure.share for one in e.shifts.values()]
    if not reaches or (reach := median(reaches)) < 0.02:
        return ""
    return f" With this many games, a change of under about {100 * reach:.0f} percentage points could be missed."


def _table(key: str, effects: Sequence[Effect]) -> Chart:
    rows = [
        (
            measure.label,
            effect.variant.label,
            bot,
            measure.shown(before.value),
            measure.shown(after.value),
            _moved_by(measure, likely.value),
            " to ".join(_moved_by(measure, end) for end in likely[1:]),
            after.games,
            ("down", "", "up")[way + 1] if bot in effect.movers else "",
        )
        for effect in effects
        for measure in [effect.measure]
        for bot, (before, after, likely, way, _) in effect.shifts.items()
    ]
    columns = ["Measure", "Rules", "Bots", "Before", "After", "Change", "Likely", "Games", "Verdict"]
    table, caption = pl.DataFrame(rows, columns, orient="row"), "A change in a rate is in percentage points."
    return Chart(f"{key}-changes", "What are the figures for each bot?", caption, None, table, wide=True)
