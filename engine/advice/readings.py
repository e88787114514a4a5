"""All that advice measures: the register's entries, one-note habits, what mechanics are worth, and findings."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.answers.finding import Finding
from engine.core.choosing import LEARNER, Learnt
from engine.core.rules import Rules
from engine.core.words import number
from engine.games.adjusting import Adjustments
from engine.games.register import game_of
from engine.lab import forecasting
from engine.lab.forecasting import Crowd, Gauges
from engine.lab.learning.depth import depth_match
from engine.lab.learning.players import learnt
from engine.lab.running import Bench
from engine.lab.sampling import sample_sources
from engine.stats.aims import Gauge, gauged
from engine.stats.intervals import Tally
from engine.stats.measures import DEPTH, SKILL, Measure
from engine.stats.simulation import Match

HABIT, WORTH = "habit:", "worth:"
_STORED, _MOST_STORED = 8, 250
"""A finding needs its games stored, which is slow. So it gets one game in so many, up to a limit."""
_WORTH_GAMES = 5
"""A worth is a point or two, so it gets so many times the games."""


class Points(Measure):
    def shown(self, value: float) -> str:
        return f"{(points := number(max(100 * value, 0)))} point{'s' * (points != '1')}"


@dataclass(frozen=True)
class Masters(Crowd):
    """The learner as it has learnt one rule set. It can play any other, though less well than if it had learnt that."""

    player: Learnt = field(compare=False, repr=False)
    slipping: Match = field(compare=False, repr=False)

    @classmethod
    def of(cls, rules: Rules, bench: Bench, parent: Rules | None = None) -> "Masters":
        asked = rules, bench.seed, parent, bench.watch
        return cls(LEARNER, learnt(*asked), depth_match(*asked))

    @property
    def said(self) -> str:
        return "bots that have mastered the rules"

    def match(self, rules: Rules) -> Match:
        return Match.among(rules, LEARNER).played_by(self.player)


def habits(rules: Rules, part: Adjustments[Rules], masters: Masters | None) -> dict[str, Measure]:
    """Like bots tie with each other, which flatters the odd one out. So at a larger table, masters are its rivals."""
    rivals = part.HABITS if rules.seats == 2 else dict.fromkeys(part.HABITS if masters else (), LEARNER)
    entry = Measure("", "", better=-1, line=(0, 1 / rules.seats + 0.1), given_by="bots")
    return {
        f"{HABIT}{bot}": entry._replace(key=f"{HABIT}{bot}", label=f"Wins of the {bot} bot against the {rival}")
        for bot, rival in rivals.items()
    }


def worths(rules: Rules, part: Adjustments[Rules]) -> dict[str, Measure]:
    """What a master loses without a mechanic, with no time to adapt: the most that it can be worth."""
    entry = Points("", "", share=False, better=1, line=(0.02, math.inf), given_by="learner")
    return {
        f"{WORTH}{name}": entry._replace(key=f"{WORTH}{name}", label=f"The worth of {said}", keys=keys)
        for name, (said, keys) in part.mechanics(rules).items()
    }


def gauges_of(findings: Iterable[Finding]) -> Gauges:
    """Of several alike, the worst comes first and stands for all: to swap one bad card for another mends nothing."""
    found: Gauges = {}
    for finding in findings:
        if (measure := finding.measure) and (concern := finding.concern):
            kind = "the worst kind" + " of" * (f"{concern.subject} {measure.unit}" in measure.label)
            label = measure.label.replace(concern.subject, kind) if concern.among > 1 else measure.label
            measure = measure._replace(label=label, meaning=concern.subject * (concern.among > 1), keys=finding.keys)
            found.setdefault(measure.key, Gauge.of(measure, finding.tally, aim=concern.aim))
    return found


def _counted_from(start: float, way: int, won: Tally) -> Tally:
    """With `start + way * x` for each game's share `x`."""
    x = start * won.n + way * won.x
    return replace(won, x=x, xx=start * (x + way * won.x) + won.xx, xn=x)


@dataclass(frozen=True)
class Meter:
    part: Adjustments[Rules]
    masters: Masters | None

    def read(
        self, crowd: Crowd, rule_sets: Sequence[Rules], bench: Bench, also: Mapping[str, Measure] = {}
    ) -> list[Gauges]:
        """What a crowd's games give, and `also` the measures that take games of their own."""
        found = crowd.glance(rule_sets, bench, every=True)
        if SKILL.key in also:
            found = [*map(dict.__or__, found, forecasting.skill(rule_sets, bench))]
        for key, measure in also.items():
            if key == DEPTH.key or key.startswith((HABIT, WORTH)):
                found = [one | more for one, more in zip(found, self._duels(measure, rule_sets, bench), strict=True)]
        if any(key not in found[0] for key in also):
            found = [*map(dict.__or__, self.findings(crowd, rule_sets, bench), found)]
        return found

    def findings(self, crowd: Crowd, rule_sets: Sequence[Rules], bench: Bench) -> list[Gauges]:
        """The very findings that people's games get."""
        games, found = min(max(bench.games // _STORED, 5), _MOST_STORED), []
        for source in sample_sources([crowd.match(rules) for rules in rule_sets], games, bench.seed):
            found.append(gauges_of(game_of(source.rules).findings.findings(source)))
            bench.watch(1, "")
        return found

    def _duels(self, measure: Measure, rule_sets: Sequence[Rules], bench: Bench) -> list[Gauges]:
        key, even = measure.key, 1 / rule_sets[0].seats
        times, start, way = (
            (_WORTH_GAMES, even, -1) if key.startswith(WORTH) else (2, 0.5 - even, 1) if key == DEPTH.key else (1, 0, 1)
        )
        bench = replace(bench, games=times * bench.games)
        played = bench.play([self._duel(key, rules).only("share:0") for rules in rule_sets])
        tallies = (_counted_from(start, way, totals["share:0"]) for totals in played)
        return [{key: gauged(rules, measure, tally)} for rules, tally in zip(rule_sets, tallies, strict=True)]

    def _duel(self, key: str, rules: Rules) -> Match:
        """The first seat plays otherwise than the rest."""
        name, masters = key.partition(":")[2], self.masters
        if key.startswith(HABIT) and rules.seats == 2:
            return Match.against(rules, name, self.part.HABITS[name])
        assert masters
        if key.startswith(HABIT):
            return Match.against(rules, name, LEARNER).played_by(masters.player)
        if key == DEPTH.key:
            return masters.slipping._replace(rules=rules)
        lacking = masters.player._replace(without=name if name in self.part.mechanics(rules) else "")
        return masters.match(rules).played_by(lacking, masters.player)
