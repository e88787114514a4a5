"""What some kind of player would make of a rule set, in the measures that a designer aims at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.core.choosing import TABLE_BOT
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.lab.running import Bench
from engine.review.overview import aimed_measures
from engine.stats.aims import Gauge
from engine.stats.simulation import Match

Gauges = dict[str, Gauge]
_CARE = 0.35


@dataclass(frozen=True)
class Crowd:
    """One kind of bot in every seat."""

    bot: str

    @property
    def said(self) -> str:
        """Who they are, as a sentence has them."""
        return f"{self.bot} bots"

    def match(self, rules: Rules) -> Match:
        return Match.among(rules, self.bot)

    def glance(self, rule_sets: Sequence[Rules], bench: Bench, every: bool = False) -> list[Gauges]:
        """For a search: the values, with only the simulation's own intervals."""
        played = bench.play([self.match(rules) for rules in rule_sets])
        return [
            aimed_measures.from_totals(rules, totals, every=every)
            for rules, totals in zip(rule_sets, played, strict=True)
        ]

    def forecast(self, rule_sets: Sequence[Rules], bench: Bench) -> list[Gauges]:
        """For showing: the intervals carry all that is unsure. Plain bots are known exactly."""
        return self.glance(rule_sets, bench)


class Slipping(Crowd):
    """The table bot as it is before it has seen a game, but far less sure of each move. It makes people's slips."""

    @property
    def said(self) -> str:
        return "bots that make people's slips"

    def match(self, rules: Rules) -> Match:
        part = game_of(rules).imitation
        usual = tuple(_CARE * prior.usual for prior in part.PRIORS.values()) if part else ()
        return Match.among(rules, TABLE_BOT).like(usual)


def skill(rule_sets: Sequence[Rules], bench: Bench) -> list[Gauges]:
    """The one measure that belongs to the rules, whoever plays them."""
    matches = [aimed_measures.skill_matches(rules) for rules in rule_sets]
    played = iter(
        replace(bench, games=max(bench.games // 2, 1)).play(
            [match.only("wins:0") for some in matches for match in some]
        )
    )
    found = []
    for rules, some in zip(rule_sets, matches, strict=True):
        against_random = [next(played) for _ in some]
        found.append({"skill": aimed_measures.from_totals(rules, against_random[0], against_random)["skill"]})
    return found
