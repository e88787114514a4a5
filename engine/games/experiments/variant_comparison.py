"""What if the rules were otherwise? Each variant is played by several kinds of bot, and set beside the first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple, TypeVar

import polars as pl

from engine.answers.sections import Chart, Figure, Section
from engine.core.rules import Rules
from engine.core.words import count, listed, sentence
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import Axes, Experiment, Played
from engine.games.experiments.simulated_measures import rate, simulated_measures
from engine.games.game import AnyGame
from engine.stats.differences import difference
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.simulation import Match

AS_IT_IS = "the rules as they are"
SKILL = rate("skill", "Wins against random play")
AnyRules = TypeVar("AnyRules", bound=Rules)
Kind = Literal["up", "down", "disputed", "still"]

_FIGURES = 4
_LEAST_ALIKE = 0.1
_REVERSED: dict[Kind, Kind] = {"up": "down", "down": "up", "disputed": "disputed"}
_NOTE = (
    "A change counts if chance cannot explain it, allowing for the number of comparisons, and if it is at least one "
    "percentage point of a rate or 3% of a mean, or a tenth of that with every bot. Where the bots go opposite ways, "
    "the effect depends on how the game is played, and only a playtest can settle it."
)


class Variant(NamedTuple):
    """`at` is its place on the `axis` of a sweep over numbers."""

    label: str
    rules: Rules
    at: int | None = None
    axis: str = ""


class Change(NamedTuple):
    """For one kind of bot. `sure` is an interval that allows for all the comparisons made."""

    before: Tally
    after: Tally
    likely: Estimate
    sure: Estimate

    @property
    def way(self) -> int:
        return (self.sure.low > 1e-9) - (self.sure.high < -1e-9)


@dataclass(frozen=True)
class Effect:
    """What one variant does to one measure, for each kind of bot."""

    variant: Variant
    measure: Measure
    changes: Mapping[str, Change]

    def size(self, change: Change) -> float:
        """In multiples of the smallest change that counts."""
        mean = max(abs(change.before.value), abs(change.after.value), 1e-9)
        return abs(change.likely.value) / (ex.SMALLEST_SHARE if self.measure.share else ex.SMALLEST_MEAN * mean)

    @property
    def movers(self) -> dict[str, Change]:
        """Where every kind of bot surely moves the same way, even a small change counts."""
        ways = {change.way for change in self.changes.values()}
        least = _LEAST_ALIKE if len(self.changes) > len(ways) == 1 else 1
        return {bot: change for bot, change in self.changes.items() if change.way and self.size(change) >= least}

    @property
    def weight(self) -> float:
        return sum(map(self.size, self.movers.values())) / len(self.changes)

    @property
    def kind(self) -> Kind:
        if not self.movers:
            return "still"
        ways = {change.way for change in self.movers.values()}
        return "disputed" if len(ways) > 1 else "up" if 1 in ways else "down"

    @property
    def _dissenters(self) -> list[str]:
        """The bots that surely do not follow the one that moves most. Standing still is reported, but is no dispute."""
        most = max(self.movers.values(), key=self.size)
        return [
            bot
            for bot, change in self.changes.items()
            if change.way != most.way and (change.sure.high < most.sure.low or change.sure.low > most.sure.high)
        ]

    @property
    def verdict(self) -> str:
        kind, ways = self.kind, {bot: change.way for bot, change in self.changes.items()}
        if kind == "still":
            return "no change that counts"
        if len(ways) > 1 and kind != "disputed" and len(set(ways.values())) == 1:
            return f"{kind} with every bot"
        known = {bot: way for bot, way in ways.items() if way or bot in self._dissenters}
        unknown = [bot for bot in ways if bot not in known]
        told = ex.by_side(known, "up with {}", "down with {}", "no change with {}")
        return f"{told}; too close to tell with {listed(unknown)}" if unknown else told

    @property
    def amount(self) -> str:
        changes = (change.likely.value for change in self.changes.values())
        return ex.spread(lambda change: ex.moved_by(self.measure, change), changes)


@dataclass(frozen=True)
class Trial:
    """The first variant is the one that the others are set beside.

    With `skill`, each bot also plays against random players, to show whether thinking pays more or less.
    """

    game: AnyGame
    variants: Sequence[Variant]
    bots: Sequence[str]
    skill: bool = True

    @property
    def _same_seats(self) -> bool:
        return len({variant.rules.seats for variant in self.variants}) == 1

    @property
    def measures(self) -> list[Measure]:
        """A seat's share of wins must fall with more seats, so such measures are then left out."""
        found = {m.key: m for variant in self.variants for m in simulated_measures(self.game, variant.rules)}
        if not self._same_seats:
            return [measure for measure in found.values() if measure.key != "first_seat"]
        return [*found.values(), *[SKILL] * self.skill]

    def _match(self, variant: Variant, bot: str, measure: Measure) -> Match | None:
        if measure is not SKILL:
            return Match.among(variant.rules, bot)
        return None if bot == "random" else Match.against(variant.rules, bot, "random")

    @property
    def matches(self) -> list[Match]:
        found = (self._match(v, bot, m) for m in self.measures for v in self.variants for bot in self.bots)
        return list(dict.fromkeys(filter(None, found)))

    def _tallies(self, played: Played, variant: Variant, measure: Measure) -> Iterator[tuple[str, Tally]]:
        for bot in self.bots:
            if match := self._match(variant, bot, measure):
                yield bot, played[match][ex.WINS.key if measure is SKILL else measure.key]

    def effects(self, played: Played) -> list[Effect]:
        """The largest first."""
        base, *others = self.variants
        return self._effects(played, [(base, other) for other in others])

    def _effects(self, played: Played, pairs: Sequence[tuple[Variant, Variant]]) -> list[Effect]:
        measures, found = self.measures, []
        tail = ex.RISK / 2 / (len(pairs) * len(measures) * len(self.bots))
        for measure in measures:
            for base, variant in pairs:
                before = dict(self._tallies(played, base, measure))
                changes = {
                    bot: Change(before[bot], after, likely, sure)
                    for bot, after in self._tallies(played, variant, measure)
                    if (likely := difference(measure, before[bot], after))
                    and (sure := difference(measure, before[bot], after, tail))
                }
                if changes:
                    found.append(Effect(variant, measure, changes))
        return sorted(found, key=lambda effect: -effect.weight)

    def experiment(self, key: str, question: str, notes: Sequence[str] = ()) -> Experiment:
        def conclude(played: Played) -> list[Section]:
            effects = self.effects(played)
            figures, charts = self._figures(effects), self.charts(key, played, effects)
            return [Section(key, question, self._answer(played, effects), figures, charts, notes, self.notes(effects))]

        return Experiment(self.matches, conclude, [variant.rules for variant in self.variants])

    @property
    def _along(self) -> str | None:
        """What is swept, if the variants give it several numbers."""
        numbers = len(self.variants) > 2 and all(variant.at is not None for variant in self.variants)
        return self.variants[0].axis if numbers else None

    def _answer(self, played: Played, effects: Sequence[Effect]) -> str:
        """A sweep is read as its chart is: from each number to the next."""
        base = self.variants[0]
        if not effects:
            return "These are too few games for a verdict. Let the bots play more."
        opening = f"Compared with {base.label}"
        kinds: dict[str, set[str]] = {}
        for effect in effects:
            if (kind := effect.kind) != "still":
                if self._along and (effect.variant.at or 0) < (base.at or 0):
                    kind = _REVERSED[kind]
                kinds.setdefault(ex.lower(effect.measure.label), set()).add(kind)
        steps = list(pairwise(sorted(self.variants, key=lambda variant: variant.at or 0))) if self._along else []
        for effect in self._effects(played, steps) if steps else ():
            if effect.kind != "still":
                kinds.get(ex.lower(effect.measure.label), set()).add(effect.kind)
        if not kinds:
            return f"{opening}, no measure moves enough to count, with any of these bots.{blind_spot(effects)}"
        groups: dict[str, list[str]] = {"up": [], "down": [], "both": [], "disputed": []}
        for name, seen in kinds.items():
            groups["disputed" if "disputed" in seen else "both" if len(seen) > 1 else min(seen)].append(f"“{name}”")
        rising = " as the number rises" if self._along else ""
        wordings = (f"Up{rising}:", f"Down{rising}:", "Up or down with the setting:", "The bots disagree on")
        parts = [
            f"{wording} {listed(names if len(names) <= 4 else [*names[:3], f'{len(names) - 3} more'])}."
            for wording, names in zip(wordings, groups.values(), strict=True)
            if names
        ]
        measures = count(len({effect.measure for effect in effects}), "measure")
        moving = f"{len(kinds)} of {measures} {'moves' if len(kinds) == 1 else 'move'}"
        return f"{opening}, {moving}. {' '.join(parts)}{blind_spot(effects)}"

    def _figures(self, effects: Sequence[Effect]) -> list[Figure]:
        largest: dict[Measure, Effect] = {}
        for effect in effects:
            if effect.kind != "still":
                largest.setdefault(effect.measure, effect)
        return [
            Figure(
                f"{measure.label}: {effect.variant.label}" if len(self.variants) > 2 else measure.label,
                effect.amount,
                f"{'percentage points; ' if measure.share else ''}{effect.verdict}",
            )
            for measure, effect in list(largest.items())[:_FIGURES]
        ]

    def notes(self, effects: Sequence[Effect]) -> list[str]:
        moved = {effect.measure for effect in effects if effect.kind != "still"}
        still = list(dict.fromkeys(ex.lower(e.measure.label) for e in effects if e.measure not in moved))
        alone = ["Only one kind of bot played, so this may say more about it than about the rules."]
        return [*([f"No change that counts: {listed(still)}."] if still else []), *alone * (len(self.bots) == 1), _NOTE]

    def charts(self, key: str, played: Played, effects: Sequence[Effect]) -> list[Chart]:
        """A chart for each of the measures that move most, then tables of every verdict and every change."""
        moved = [effect for effect in effects if effect.kind != "still"]
        measures = list(dict.fromkeys(effect.measure for effect in moved))[:_FIGURES]
        charts = [chart for measure in measures for chart in self._chart(key, played, measure, moved)]
        return [*charts, *([_verdicts(key, moved)] if moved else []), *([_table(key, effects)] if effects else [])]

    def _chart(self, key: str, played: Played, measure: Measure, effects: Sequence[Effect]) -> list[Chart]:
        key, own = f"{key}-{measure.key}", [effect for effect in effects if effect.measure.key == measure.key]
        shown = [self.variants[0], *(effect.variant for effect in own)]
        variants = [variant for variant in self.variants if self._along or variant in shown]
        seen = [(v, bot, tally) for v in variants for bot, tally in self._tallies(played, v, measure)]
        if len(self.variants) == 2:
            title = f"{measure.label}: {'the bots disagree' if own[0].kind == 'disputed' else own[0].kind}"
            dots = ex.points(measure, ((bot, variant.label, tally) for variant, bot, tally in seen))
            axes = Axes("Bots", measure.label, "Rules", measure.share)
            return ex.chart(key, title, f"{sentence(own[0].verdict)}.", axes, dots)
        if along := self._along:
            seen.sort(key=lambda one: one[0].at or 0)
        dots = ex.points(measure, (((v.at or 0) if along else v.label, bot, tally) for v, bot, tally in seen))
        disputed = [v.label for v in variants if any(e.variant is v and e.kind == "disputed" for e in own)]
        caption = f"The bots disagree where {listed(disputed)}." if disputed else "No bot contradicts another."
        axes = Axes(along or "Rules", measure.label, "Bots", measure.share)
        return ex.chart(
            key, f"{measure.label}: how does it move?", caption, axes, dots, None, ex.bot_colours(self.game)
        )


def blind_spot(effects: Sequence[Effect]) -> str:
    """A sentence to add when the games are too few to show every change that would count."""
    reaches = [(c.sure.high - c.sure.low) / 2 for e in effects if e.measure.share for c in e.changes.values()]
    if not reaches or (reach := median(reaches)) < 1.5 * ex.SMALLEST_SHARE:
        return ""
    return f" With this many games, a change of under about {100 * reach:.0f} percentage points could be missed."


def _verdicts(key: str, moved: Sequence[Effect]) -> Chart:
    rows = [(e.measure.label, e.variant.label, e.amount + " points" * e.measure.share, e.verdict) for e in moved]
    table = pl.DataFrame(rows, ["Measure", "Rules", "Change", "Verdict"], orient="row")
    caption = "The largest first. A change runs from the bot with the lowest to the bot with the highest."
    return Chart(f"{key}-verdicts", "What moves, and do the bots agree?", caption, None, table, wide=True)


def _table(key: str, effects: Sequence[Effect]) -> Chart:
    rows = [
        (
            effect.measure.label,
            effect.variant.label,
            bot,
            effect.measure.shown(change.before.value),
            effect.measure.shown(change.after.value),
            ex.moved_by(effect.measure, change.likely.value),
            " to ".join(ex.moved_by(effect.measure, end) for end in change.likely[1:]),
            change.after.games,
            ("down", "", "up")[change.way + 1] if bot in effect.movers else "",
        )
        for effect in effects
        for bot, change in effect.changes.items()
    ]
    columns = ["Measure", "Rules", "Bots", "Before", "After", "Change", "Likely", "Games", "Verdict"]
    table = pl.DataFrame(rows, columns, orient="row")
    caption = "A change in a rate is in percentage points."
    return Chart(f"{key}-changes", "What are the figures for each bot?", caption, None, table, wide=True)


def renamed(rules: AnyRules, suffix: str, keys: Mapping[str, object]) -> AnyRules:
    """A variant under a name of its own, unless it changes nothing."""
    changed = rules.changed({**keys, "name": f"{rules.bare_name[:30].strip()}-{suffix}"[:60].strip()})
    return rules if changed.signature == rules.signature else changed
