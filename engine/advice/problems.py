"""The aims that a rule set misses, and whether people's games say so, or the forecast, or both."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.core.words import count
from engine.lab.forecasting import Crowd, Gauges
from engine.stats.aims import Aim, Gap, Gauge
from engine.stats.measures import Measure


class Evidence(NamedTuple):
    """What people's games gave, and the measures in which a finding calls them clearly off their aim."""

    gauges: Gauges
    clear: frozenset[str] = frozenset()

    @property
    def games(self) -> int:
        return max((gauge.games for gauge in self.gauges.values()), default=0)

    def of(self, key: str) -> Gauge | None:
        gauge = self.gauges.get(key)
        return gauge if gauge and gauge.value is not None and not gauge.certain else None


class Problem(NamedTuple):
    """`seen` is what people's games gave. `by_people` and `by_forecast` say which of the two misses the aim."""

    measure: Measure
    aim: Aim
    seen: Gauge | None
    forecast: Gauge | None
    by_people: bool
    by_forecast: bool

    @property
    def value(self) -> float:
        gauge = self.seen if self.by_people else self.forecast
        return (gauge and gauge.value) or 0.0

    def text(self, crowd: Crowd) -> str:
        headline = f"{self.measure.label}: {self.measure.shown(self.value)}, and {self.aim.said(self.measure)}."
        return " ".join([headline, *self.evidence(crowd)])

    def evidence(self, crowd: Crowd) -> list[str]:
        if self.forecast and self.forecast.certain:
            return [f"That follows from the rules: {self.forecast.certain.why}."]
        seen, sentences = self.seen, []
        if seen:
            verdict = "" if self.by_people else ", too few to settle it"
            games = "games" if isinstance(self.measure, Gap) else count(seen.games, "game")
            sentences.append(f"Your {games}: {seen.shown} ({seen.detail}){verdict}.")
        if self.forecast:
            _, low, high = self.forecast.estimate or (0, 0, 0)
            ends = dict.fromkeys(map(self.measure.shown, (low, high)))
            likely = f" (likely {' to '.join(ends)})" if len(ends) > 1 else ""
            sentences.append(f"Forecast with {crowd.said}: {self.forecast.shown}{likely}.")
        return sentences


def problems(aims: Mapping[str, Aim], people: Evidence, forecast: Gauges) -> list[Problem]:
    """The designer's own aims first, and then the widest misses. People's games can overrule the forecast."""
    found = []
    for key, aim in aims.items():
        seen, foretold = people.of(key), forecast.get(key)
        known = seen or foretold
        if known is None:
            continue
        by_people = bool(seen and seen.value is not None and aim.off(seen.value) and key in people.clear)
        by_forecast = bool(foretold and foretold.value is not None and _misses(aim, foretold))
        ruled_out = seen and seen.estimate and not aim.off(seen.estimate.low) and not aim.off(seen.estimate.high)
        if by_people or (by_forecast and not ruled_out):
            found.append(Problem(known.measure, aim, seen, foretold, by_people, by_forecast))
    return sorted(found, key=lambda p: (not p.aim.own, not p.by_people, -abs(p.aim.off(p.value)) / _unit(p)))


def _misses(aim: Aim, gauge: Gauge) -> bool:
    """By more than shows when it is rounded."""
    off = abs(aim.off(gauge.value or 0))
    return off > (0.004 if gauge.measure.share else 0.04)


def _unit(problem: Problem) -> float:
    return 1 if problem.measure.share else max(problem.aim.high, 1)
