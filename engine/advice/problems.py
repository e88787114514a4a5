"""What is worth changing a game for: the designer's own aim, or a plain miss of one of Facedown's lines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.advice.readings import WORTH, Masters
from engine.core.words import count
from engine.lab.forecasting import Crowd, Gauges
from engine.lab.table_bot import TableCrowd
from engine.stats.aims import Aim, Gauge
from engine.stats.measures import MINUTES, Gap, Measure

_PLAINLY = 0.25
"""Facedown's lines are rules of thumb. To miss one by less than this part of it is no reason to change a game."""


class Evidence(NamedTuple):
    """What people's games gave, and the measures that the findings raise, in the overview's order."""

    gauges: Gauges
    raised: Sequence[str] = ()

    def of(self, key: str) -> Gauge | None:
        gauge = self.gauges.get(key)
        return gauge if gauge and gauge.value is not None and not gauge.certain else None


class Problem(NamedTuple):
    """`seen` is what people's games gave, and `forecast` what the `crowd` makes of it."""

    measure: Measure
    aim: Aim
    seen: Gauge | None
    crowd: Crowd
    forecast: Gauge | None
    by_people: bool

    @property
    def text(self) -> str:
        seen, forecast, measure = self.seen, self.forecast, self.measure
        which = f" ({measure.meaning})" if "the worst kind" in measure.label else ""
        said = [f"{measure.label}{which}: {self.aim.said(measure)}."]
        if forecast and forecast.certain:
            return f"{said[0]} The rules make it {forecast.shown}: {forecast.certain.why}."
        if seen:
            verdict = ", too few to settle it" if seen._replace(aim=self.aim).standing == "open" else ""
            games = "games" if isinstance(self.measure, Gap) else count(seen.games, "game")
            said.append(f"Your {games}: {seen.shown} ({seen.detail}){verdict}.")
        if forecast:
            likely = f" (likely {self.measure.ends(forecast.estimate)})" if forecast.estimate else ""
            said.append(f"{forecast_by(self.crowd, self.measure)}: {forecast.shown}{likely}.")
        return " ".join(said)


def forecast_by(crowd: Crowd, measure: Measure) -> str:
    return "Forecast" if measure.given_by in ("bots", "rules") else f"Forecast with {crowd.said}"


def misses(aim: Aim, gauge: Gauge | None, seats: int) -> bool:
    """The designer's aim by more than shows when rounded, and a line plainly. A bot's wins count from an even share."""
    if gauge is None or gauge.value is None or not (off := aim.off(gauge.value)):
        return False
    if aim.own:
        return abs(off) > (0.004 if gauge.measure.share else 0.04)
    line = abs(gauge.value - off - (1 / seats if gauge.measure.given_by == "bots" else 0))
    if gauge.measure.key.startswith(WORTH):  # One learner's figure is rough, so its whole range must be far below.
        return (gauge.estimate.high if gauge.estimate else gauge.value) <= line / 2
    return abs(off) >= line * _PLAINLY


def problems(
    aims: Mapping[str, Aim], people: Evidence, forecasts: Mapping[Crowd, Gauges], speaking: Sequence[Crowd], seats: int
) -> list[Problem]:
    """The most pressing first. The designer's aims must hold for every kind of player in `forecasts`.

    For Facedown's lines only those `speaking` count. People's games can overrule any forecast but that of mastery.
    """
    found = []
    for key, aim in aims.items():
        seen = people.of(key)
        by_people = key in people.raised and misses(aim, seen, seats)
        overruled = seen and seen._replace(aim=aim).standing == "met"
        missing = [
            crowd
            for crowd in (forecasts if aim.own else speaking)
            if misses(aim, forecasts[crowd].get(key), seats) and (isinstance(crowd, Masters) or not overruled)
        ]
        if aim.own and not isinstance(speaking[0], TableCrowd):
            missing.sort(key=lambda crowd: -abs(aim.off(forecasts[crowd][key].value or 0)))
        crowd = missing[0] if missing and not (by_people and isinstance(missing[0], Masters)) else speaking[0]
        forecast = forecasts[crowd].get(key)
        known = seen if key == MINUTES.key else forecast
        if (by_people or missing) and known and known.value is not None:
            found.append(Problem(known.measure, aim, seen, crowd, forecast, by_people))

    def rank(problem: Problem) -> tuple[float, ...]:
        measure = problem.measure
        weight = measure.words.weight if measure.words else 0 if measure.key.startswith(WORTH) else 90
        raised = people.raised.index(measure.key) if problem.by_people else len(people.raised)
        return not problem.aim.own, raised, problem.crowd != speaking[0], -weight

    return sorted(found, key=rank)
