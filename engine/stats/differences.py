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


def difference(measure: Measure, a: Tally, b: Tally, tail: float = 0.025) -> Estimate | None:
    """B less A, or None with too few games: Newcombe's interval for shares, and Welch's for means."""
    if min(a.games, b.games) < FEWEST_GAMES:
        return None
    if measure.share:
        return between(a.share(tail), b.share(tail))
    change, reach = b.value - a.value, 0.0
    if variance := a.variance + b.variance:
        freedom = 1 / sum((tally.variance / variance) ** 2 / (tally.games - 1) for tally in (a, b))
        reach = student(freedom, tail) * math.sqrt(variance)
    return Estimate(change, change - reach, change + reach)


def between(a: Estimate, b: Estimate) -> Estimate:
    """B less A, from their two intervals (Newcombe, 1998)."""
    change = b.value - a.value
    below, above = math.hypot(b.value - b.low, a.high - a.value), math.hypot(b.high - b.value, a.value - a.low)
    return Estimate(change, change - below, change + above)
