"""How far one set of games differs from another, with an interval whose unit is the game."""

import math

from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally, student
from engine.stats.measures import Measure


def chance_beyond(measure: Measure, tally: Tally, mark: float, above: bool, tail: float) -> float:
    """Of a figure so far above a mark, or below it, if the truth were on the mark. It needs two games.

    A count of games gets the binomial's exact tail. A share of turns gets the same on its effective number of trials,
    shrunk for few games as a test at `tail` needs (Korn and Graubard, 1998).
    """
    from scipy.special import betainc, stdtr  # Slow to import, and most commands never need it.

    freedom = tally.games - 1
    if not measure.share:
        past, error = (tally.value - mark) * (1 if above else -1), math.sqrt(tally.variance)
        return float(stdtr(freedom, -past / error)) if error else float(past <= 0)
    n = tally.trials(tail)
    hits, rate = (tally.value * n, mark) if above else ((1 - tally.value) * n, 1 - mark)
    return float(betainc(hits, n - hits + 1, min(max(rate, 0), 1))) if hits > 0 else 1.0


def difference(measure: Measure, tally_a: Tally, tally_b: Tally, tail: float = 0.025) -> Estimate | None:
    """The change from A to B, that is B less A, or None where either has too few games for a verdict.

    Shares get Newcombe's interval, and means Welch's. No game may be on both sides.
    """
    if min(tally_a.games, tally_b.games) < FEWEST_GAMES:
        return None
    change = tally_b.value - tally_a.value
    if measure.share:
        return between(tally_a.share(tail), tally_b.share(tail))
    variance = tally_a.variance + tally_b.variance
    if not variance:
        return Estimate(change, change, change)
    freedom = 1 / sum((tally.variance / variance) ** 2 / (tally.games - 1) for tally in (tally_a, tally_b))
    reach = student(freedom, tail) * math.sqrt(variance)
    return Estimate(change, change - reach, change + reach)


def between(a: Estimate, b: Estimate) -> Estimate:
    """B less A, from their two intervals (Newcombe, 1998)."""
    change = b.value - a.value
    below, above = math.hypot(b.value - b.low, a.high - a.value), math.hypot(b.high - b.value, a.value - a.low)
    return Estimate(change, change - below, change + above)
