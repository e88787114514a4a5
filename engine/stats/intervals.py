"""Estimates with their 95% intervals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

Z = NormalDist().inv_cdf(0.975)
FEWEST_GAMES = 3
"""With fewer games there are counts, and no verdict."""
FEWEST_CLEAR = 6
"""With fewer games, nothing is more than a hint."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def student(freedom: float, tail: float = 0.025) -> float:
    """The value that Student's t exceeds with chance `tail`."""
    from scipy.special import stdtrit  # Slow to import, and most commands never need it.

    return -float(stdtrit(freedom, tail))


def wilson(hits: float, n: float, z: float = Z) -> Estimate:
    """For a rate over independent trials, such as wins in games."""
    if n <= 0:
        return Estimate(0, 0, 1)
    rate = hits / n
    centre = (rate + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * math.sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Estimate(rate, 0.0 if hits == 0 else centre - reach, 1.0 if hits == n else centre + reach)


@dataclass(frozen=True)
class Tally:
    """Sums over games of a count `x` out of `n`, such as ties out of turns. Tallies add up.

    The squares and the product give an interval whose unit is the game, since turns within one are alike.
    """

    games: int = 0
    x: float = 0
    n: float = 0
    xx: float = 0
    xn: float = 0
    nn: float = 0

    @staticmethod
    def sql(x: str = "x", n: str = "n", suffix: str = "") -> str:
        """The select list that sums a tally from rows with one game each."""
        x, n = f"({x})::DOUBLE", f"({n})::DOUBLE"
        # Nulls keep a game out of the sums, several times faster than a FILTER on each.
        x, n = f"(CASE WHEN {n} > 0 THEN {x} END)", f"(CASE WHEN {n} > 0 AND {x} IS NOT NULL THEN {n} END)"
        sums = {"x": x, "n": n, "xx": f"{x} * {x}", "xn": f"{x} * {n}", "nn": f"{n} * {n}"}
        parts = ", ".join(f"coalesce(sum({term}), 0) AS {name}{suffix}" for name, term in sums.items())
        return f"count({x}) AS games{suffix}, {parts}"

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Tally":
        return cls(row["games"], row["x"], row["n"], row["xx"], row["xn"], row["nn"])

    @classmethod
    def counted(cls, hits: float, games: int) -> "Tally":
        """Of something that a game either has or has not."""
        return cls(games, hits, games, hits, hits, games)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def value(self) -> float:
        return self.x / self.n if self.n else 0.0

    @property
    def variance(self) -> float:
        """Of `value`, from how much the games differ. It needs two games."""
        ratio = self.value
        scatter = max(self.xx - 2 * ratio * self.xn + ratio * ratio * self.nn, 0.0)
        return scatter * self.games / (self.games - 1) / self.n**2

    def trials(self, tail: float) -> float:
        """For a share: how many independent trials would be as sure, at this `tail`. Never more than there were.

        A few hits cannot show whether hits come in clumps, so until there are many they are taken to.
        """
        if self.games < 2 or self.n <= self.games:
            return self.games
        clump = min(math.sqrt(self.n / self.games), 3)
        # With less weight on the guess, one hit would make a share look more surely low than none does.
        weight = 2 * (clump - 1)
        seen, unclumped = self.variance * self.n**2, self.n * self.value * (1 - self.value)
        as_sure = self.n / max((seen + weight * clump) / (max(unclumped, 0) + weight), 1)
        return max(as_sure * (NormalDist().inv_cdf(tail) / student(self.games - 1, tail)) ** 2, self.games)

    def share(self, tail: float = 0.025) -> Estimate:
        """Wilson's interval on the effective number of trials; with one trial a game, Wilson's own."""
        n = self.trials(tail)
        return wilson(self.value * n, n, -NormalDist().inv_cdf(tail))._replace(value=self.value)

    def mean(self, tail: float = 0.025) -> Estimate | None:
        """Student's interval, or None from a single game."""
        if self.games < 2:
            return None
        reach = student(self.games - 1, tail) * math.sqrt(self.variance)
        return Estimate(self.value, self.value - reach, self.value + reach)

    def chance_of_share(self, mark: float, above: bool = True, tail: float = 0.025) -> float:
        """Of a share so far above a mark, or below it, if the truth were on the mark.

        A count of games gets the binomial's exact tail. A share of turns gets the same on its effective number of
        trials, shrunk for few games as a test at `tail` needs (Korn and Graubard, 1998).
        """
        from scipy.special import betainc  # Slow to import.

        n = self.trials(tail)
        hits, rate = (self.value * n, mark) if above else ((1 - self.value) * n, 1 - mark)
        return float(betainc(hits, n - hits + 1, min(max(rate, 0), 1))) if hits > 0 else 1.0
