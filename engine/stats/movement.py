"""Did a measure move, and how many games would show it? Compare, the lab, the kit and advice all ask here.

A number of games is found by putting the games that are to be expected through the very test that will judge them.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

from engine.stats.aims import Gauge, gap
from engine.stats.intervals import FEWEST_CLEAR, FEWEST_GAMES, Estimate, Tally, student
from engine.stats.measures import Gap, Measure
from engine.stats.rates import side

LIKELY = 0.025
"""The chance that a likely range misses on one side. As a `tail`, it asks no more than the range shows."""
WATCHED = LIKELY / 2
"""The tail of the one measure that was named beforehand. The others share as much again."""
MOST_GAMES = 10**7
_LUCK = NormalDist().inv_cdf(0.8)
"""So many standard errors short of the truth is the unluckiest playtest in five."""


class Move(NamedTuple):
    """`change` is after less before, with its likely range: None with too few games, or where the rules settle it.

    It is a hint if that range leaves out no change, and clear if it passes the stricter test too.
    """

    change: Estimate | None
    strength: Literal["certain", "clear", "hint", "none"]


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


def _change(a: Gauge, b: Gauge, tail: float) -> Estimate | None:
    if not isinstance(b.measure, Gap):
        return difference(b.measure, a.tallies[0], b.tallies[0], tail)
    before, after = gap(a.tallies, tail), gap(b.tallies, tail)
    return between(before, after) if before and after and min(a.games, b.games) >= FEWEST_GAMES else None


def _apart(change: Estimate | None) -> bool:
    return change is not None and (change.low > 1e-9 or change.high < -1e-9)


def counts_differ(a: Tally, b: Tally, tail: float) -> bool:
    """Fisher's exact test, where both are counts of a few games. Anything else passes: its interval can be trusted."""
    if (a.n, b.n) != (a.games, b.games) or a.games + b.games > 1000:
        return True
    from scipy.stats import fisher_exact  # Slow to import, and only a difference that stands out comes here.

    table = [[round(one.x), one.games - round(one.x)] for one in (a, b)]
    return bool(fisher_exact(table, "greater" if a.value > b.value else "less").pvalue <= tail)


def did_it_move(before: Gauge, after: Gauge, tail: float = WATCHED, least: float = 0) -> Move:
    """Among several measures, share the tail out: `LIKELY / 12`. A change smaller than `least` counts as none."""
    measure, value = after.measure, after.value
    if before.certain or after.certain:
        # What the rules once ruled out has changed for certain when it is seen, but any games show some gap.
        seen = value != before.value and value is not None and (after.certain or not isinstance(measure, Gap))
        return Move(None, "certain" if seen or not before.certain else "none")
    change = _change(before, after, LIKELY)
    if not (change and _apart(change) and abs(change.value) >= least):
        return Move(change, "none")
    clear = min(before.games, after.games) >= FEWEST_CLEAR and _apart(_change(before, after, tail))
    if clear and measure.share and not isinstance(measure, Gap):
        clear = counts_differ(before.tallies[0], after.tallies[0], tail)
    return Move(change, "clear" if clear else "hint")


class Person(NamedTuple):
    """One person's figure, and how many games, turns or ratings it is out of."""

    value: float
    n: float


def did_it_move_for(measure: Measure, pairs: Sequence[tuple[Person, Person]], tail: float = WATCHED) -> Move:
    """Where each person played both: Student's test on their own changes, in which who they are drops out.

    Counts and ratings are coarse, and a few people can agree by luck. So the range is at least what one other answer
    could move it, and a clear change also has to pass the sign test.
    """
    if (people := len(pairs)) < FEWEST_GAMES:
        return Move(None, "none")
    changes = [after.value - before.value for before, after in pairs]
    mean, error = fmean(changes), stdev(changes) / math.sqrt(people)
    grain = fmean(1 / person.n for pair in pairs for person in pair) * (measure.share or measure.unit == "rating")
    reach, strict = (max(student(people - 1, one) * error, 2 * grain / people) for one in (LIKELY, tail))
    most = 1 if measure.share else math.inf
    change = Estimate(mean, max(mean - reach, -most), min(mean + reach, most))
    if not _apart(change):
        return Move(change, "none")
    agree, moved = sum(one * mean > 0 for one in changes), sum(one != 0 for one in changes)
    signs = grain < 0.25 or Tally.counted(agree, moved).chance_of_share(0.5) <= tail
    return Move(change, "clear" if people >= FEWEST_CLEAR and abs(mean) > strict and signs else "hint")


def passes(measure: Measure, tally: Tally, mark: float, above: bool, tail: float) -> bool:
    """Whether its likely range is beyond a mark. A stricter `tail` also asks for the exact chance, and more games."""
    if tally.games < (FEWEST_GAMES if tail >= LIKELY else FEWEST_CLEAR):
        return False
    if tail < LIKELY and measure.share and tally.chance_of_share(mark, above, tail) > tail:
        return False
    estimate = measure.estimate(tally) if measure.share or tail >= LIKELY else tally.mean(tail)
    return side(estimate, mark) == (1 if above else -1)


def expected(measure: Measure, value: float, games: int, like: Tally | None = None) -> Tally:
    """So many games that average `value`. They vary as `like` did, or else as the measure's entry guesses."""
    seen = like if like and like.games >= FEWEST_GAMES else None
    if measure.share:
        each = seen.trials(LIKELY) / seen.games if seen and 0 < seen.x < seen.n else measure.trials
        variance = value * (1 - value) / each
    else:
        each, variance = 1, seen.variance * seen.games if seen else (value / 4) ** 2
    xn = value * each**2 * games
    return Tally(
        games, value * each * games, each * games, value * xn + variance * each**2 * (games - 1), xn, each**2 * games
    )


def fewest_games(shows: Callable[[int], bool]) -> int:
    return bisect_left(range(MOST_GAMES), True, FEWEST_GAMES, key=shows)


def games_to_show(
    measure: Measure, before: float, after: float, like: Tally | None = None, tail: float = WATCHED
) -> int:
    """The games on each side with which `did_it_move` calls this change clear, in four playtests out of five."""

    def gauge(value: float, games: int) -> Gauge:
        values = (0.5 + value / 2, 0.5 - value / 2) if isinstance(measure, Gap) else (value,)
        return Gauge.of(measure._replace(certain=None), *(expected(measure, one, games, like) for one in values))

    def shows(games: int) -> bool:
        error = math.sqrt(sum(tally.variance for value in (before, after) for tally in gauge(value, games).tallies))
        closer = math.copysign(min(_LUCK * error, abs(after - before)) / 2, after - before)
        return did_it_move(gauge(before + closer, games), gauge(after - closer, games), tail).strength == "clear"

    return fewest_games(shows)


def games_to_pass(measure: Measure, mark: float, truth: float, like: Tally | None = None, tail: float = LIKELY) -> int:
    """The games with which a figure `passes` a mark, in four playtests out of five."""

    def shows(games: int) -> bool:
        closer = min(_LUCK * math.sqrt(expected(measure, truth, games, like).variance), abs(truth - mark))
        seen = expected(measure, truth - math.copysign(closer, truth - mark), games, like)
        return passes(measure, seen, mark, truth > mark, tail)

    return fewest_games(shows)


def games_for(edge: float, spread: float, tail: float) -> float:
    """The same for a fitted `edge`, which has no tally. `spread` is one game's."""
    return ((_LUCK - NormalDist().inv_cdf(tail)) * spread / edge) ** 2


def roughly(games: float) -> int:
    """A number of games to play, rounded up so that it claims no precision: 7, 35, 320."""
    step = 1 if games <= 10 else 5 if games <= 100 else 10 ** (int(math.log10(games)) - 1)
    return max(math.ceil(games / step) * step, 1)
