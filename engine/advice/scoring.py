"""How good a change is: how near it comes to the aims, and what it costs the game."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.advice.problems import misses
from engine.advice.readings import HABIT
from engine.lab.forecasting import Gauges
from engine.stats.aims import Aim
from engine.stats.measures import DEPTH, MINUTES, TURNS, Gap

_MISS, _HARM, _HOPE = 14, 3, 2
"""In plain new rules: meeting an aim is worth several, a side effect of ten points three, and mending more two."""
_NOT_MET = 0.3
"""The part of a miss that only meeting the aim removes."""
_ROOM = 0.3
"""The part of an aim that a change should leave to spare, since other players will differ."""
_FAIR = 0.2
"""The part of its aim that a gap between powers or seats may grow to before that counts as harm."""
MOST_DEPTH_LOST, MOST_HABIT_GAINED = 0.03, 0.05
MOST_DEPTH_GIVEN = 0.1
"""For the designer's own aim, where nothing else meets it: few ties at a table of three cannot be had for less."""


def _spare(aim: Aim) -> float:
    return _ROOM * min(aim.high - aim.low, aim.low or aim.high)


def _roomy(aim: Aim) -> Aim:
    return Aim(aim.low + _spare(aim) * (aim.low > 0), aim.high - _spare(aim) * (aim.high != 1))


class Merit(NamedTuple):
    """`miss` is 0 where all aims are met, and about 1 for each that is as far off as before."""

    miss: float
    cost: float


@dataclass(frozen=True)
class Yardstick:
    """Judges one kind of player's figures against what they gave `before`.

    `pursued` aims are to be met, `hoped` ones would be welcome, and no other of the `aims` is to get worse. `drama` are
    the measures that a designer would miss. `scales` turn the bots' figures into people's.
    """

    pursued: Mapping[str, Aim]
    hoped: Collection[str]
    aims: Mapping[str, Aim]
    drama: Collection[str]
    before: Gauges
    scales: Mapping[str, float]
    seats: int

    @property
    def even(self) -> float:
        return 1 / self.seats

    def values(self, gauges: Gauges) -> dict[str, float]:
        found = {key: gauge.value for key, gauge in gauges.items() if gauge.value is not None}
        found |= {MINUTES.key: found[TURNS.key]} if MINUTES.key in self.scales else {}
        return {key: value * self.scales.get(key, 1) for key, value in found.items()}

    def pairs(self, gauges: Gauges) -> dict[str, tuple[float, float]]:
        was = self.values(self.before)
        return {key: (was[key], now) for key, now in self.values(gauges).items() if key in was}

    def harms(self, gauges: Gauges) -> dict[str, float]:
        """How much worse each measure gets. Ten points of a share are 1."""
        found = {}
        for key, (was, now) in self.pairs(gauges).items():
            measure, aim = gauges.get(key, gauges[TURNS.key]).measure, self.aims.get(key)
            unit = 0.1 if measure.share else 0.2 * max(was, 1)
            if key in self.pursued or (key in (TURNS.key, MINUTES.key) and {TURNS.key, MINUTES.key} & {*self.pursued}):
                continue
            if key in self.drama:
                found[key] = 1.5 * (was - now) / (was + unit / 2)
            elif key == TURNS.key:
                found[key] = 1.5 * abs(math.log(now / was))
            elif key.startswith(HABIT):
                found[key] = (now - max(was, self.even)) / unit
            elif aim:
                near = aim._replace(high=_FAIR * aim.high) if isinstance(measure, Gap) else _roomy(aim)
                found[key] = max(abs(near.off(now)) - abs(near.off(was)), (was - now) * measure.better / 4) / unit
            else:
                found[key] = (was - now) * measure.better / unit / 2
        return {key: harm for key, harm in found.items() if harm > 0}

    def shallow(self, gauges: Gauges, last_resort: bool = False) -> bool:
        """Whether it takes too many of the decisions out."""
        was, now = self.pairs(gauges).get(DEPTH.key, (0, 0))
        return was - now > (MOST_DEPTH_GIVEN if last_resort else MOST_DEPTH_LOST)

    def barred(self, gauges: Gauges) -> list[str]:
        """The measures for which a change is dropped, whatever it mends. It may not trade one problem for another."""
        rule_of_thumb = not any(aim.own for aim in self.pursued.values())

        def bars(key: str, was: float, now: float) -> bool:
            if key == DEPTH.key and self.shallow(gauges, last_resort=not rule_of_thumb):
                return True
            if key.startswith(HABIT):
                return now - max(was, self.even) > MOST_HABIT_GAINED
            aim = self.aims.get(key)
            if not aim or key in self.pursued or not (aim.own or rule_of_thumb):
                return False
            return misses(aim, gauges.get(key), self.seats) and not misses(aim, self.before.get(key), self.seats)

        return [key for key, pair in self.pairs(gauges).items() if bars(key, *pair)]

    def merit(self, gauges: Gauges) -> Merit:
        miss = cost = 0.0
        for key, (was, now) in self.pairs(gauges).items():
            if key in self.pursued or key in self.hoped:
                aim = self.aims[key]
                off, spare = abs(aim.off(now)), _spare(aim)
                missed = off and _NOT_MET + (1 - _NOT_MET) * off / max(abs(aim.off(was)), spare, 0.02)
                if key in self.pursued:
                    miss += missed
                    cost += _MISS * missed + (min(abs(_roomy(aim).off(now)) / spare, 1) if spare else 0)
                else:
                    cost += _HOPE * min(missed, 1)
        return Merit(miss, cost + _HARM * sum(max(harm - 0.2, 0) for harm in self.harms(gauges).values()))
