"""How good a change is: how near it comes to the aims, what else it harms, and how small it is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.lab.forecasting import Gauges
from engine.stats.aims import Aim, Gap

Values = Mapping[str, float]

_MISS, _HARM = 14, 3
"""In plain new rules: meeting an aim is worth several, and a side effect of ten points three."""
_NOT_MET = 0.3
"""The part of a miss that only meeting the aim removes."""
_ROOM = 0.3
"""The part of an aim's range that a change should leave to spare, since other players will differ."""
_FAIR = 0.2
"""The part of its aim that a gap between powers or seats may grow to before that counts as harm."""


def _roomy(aim: Aim) -> Aim:
    spare = _ROOM * (aim.high - aim.low)
    return Aim(aim.low + spare * (aim.low > 0), aim.high - spare * (aim.high != 1))


class Merit(NamedTuple):
    """`miss` is 0 where all aims are met, and about 1 for each that is as far off as before."""

    miss: float
    harm: float
    crowding: float

    def cost(self, size: float) -> float:
        return _MISS * self.miss + _HARM * self.harm + self.crowding + size


@dataclass(frozen=True)
class Yardstick:
    """Judges one kind of player's figures against what they gave `before`.

    `pursued` aims are to be met, and `guarded` ones not to get worse. `scales` turn the bots' figures into people's.
    """

    pursued: Mapping[str, Aim]
    guarded: Mapping[str, Aim]
    before: Gauges
    scales: Values

    def values(self, gauges: Gauges) -> dict[str, float]:
        found = {key: gauge.value for key, gauge in gauges.items() if gauge.value is not None}
        found |= {"minutes": found["turns"]} if "minutes" in self.scales else {}
        return {key: value * self.scales.get(key, 1) for key, value in found.items()}

    def unmet(self, gauges: Gauges) -> list[str]:
        now = self.values(gauges)
        return [key for key, aim in self.pursued.items() if key in now and aim.off(now[key])]

    def harms(self, gauges: Gauges) -> dict[str, float]:
        """The measures that end further from their aim or at its very edge, by more than a simulation's noise."""
        was, now, found = self.values(self.before), self.values(gauges), {}
        for key, aim in self.guarded.items():
            if key in was and key in now:
                measure = gauges.get(key, gauges["turns"]).measure
                unit = 0.1 if measure.share else 0.2 * max(was[key], 1)
                noise = 0.3 if isinstance(measure, Gap) else 0.15
                near = aim._replace(high=_FAIR * aim.high) if isinstance(measure, Gap) else _roomy(aim)
                found[key] = (abs(near.off(now[key])) - abs(near.off(was[key]))) / unit - noise
        if not {"turns", "minutes"} & self.pursued.keys():
            found["turns"] = max(found.get("turns", 0), 2 * abs(math.log(now["turns"] / was["turns"])) - 0.4)
        return {key: harm for key, harm in found.items() if harm > 0}

    def merit(self, gauges: Gauges) -> Merit:
        was, now = self.values(self.before), self.values(gauges)
        miss = crowding = 0.0
        for key, aim in self.pursued.items():
            if key in was and key in now:
                spare = _ROOM * (aim.high - aim.low)
                if off := abs(aim.off(now[key])):
                    far = max(abs(aim.off(was[key])), spare, 0.02)
                    miss += (1 + aim.own) / 2 * (_NOT_MET + (1 - _NOT_MET) * off / far)
                crowding += min(abs(_roomy(aim).off(now[key])) / spare, 1) if spare else 0
        return Merit(miss, sum(self.harms(gauges).values()), crowding)
