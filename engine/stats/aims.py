"""A measure set beside its aim, whether people's games or simulated ones gave it."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.core.rules import Rules
from engine.core.words import number
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.measures import POWER_GAP, SEAT_GAP, Certainty, Measure
from engine.stats.measures import Gap as Gap
from engine.stats.rates import CONTESTS, HOLDERS
from engine.stats.source import Source


class Aim(NamedTuple):
    """The range that a measure should be in. It is the designer's `own`, or else Facedown's line."""

    low: float
    high: float
    own: bool = False

    def off(self, value: float) -> float:
        """How far a value is above the range, or below it if negative. Within it, 0."""
        return value - min(max(value, self.low), self.high)

    def ends(self, measure: Measure) -> list[tuple[float, bool]]:
        """Each end that a value could pass, and whether it is the upper one."""
        least, most = -math.inf if measure.signed else 0, 1 if measure.share else math.inf
        return [*([(self.low, False)] * (self.low > least)), *([(self.high, True)] * (self.high < most))]

    def span(self, measure: Measure) -> str:
        """Such as "at most 10%" or "10 to 15"."""
        match self.ends(measure):
            case [(end, upper)]:
                return f"at {'most' if upper else 'least'} {measure.shown(end)}"
        return f"{measure.shown(self.low)} to {measure.shown(self.high)}"

    def said(self, measure: Measure) -> str:
        return ("your aim is " if self.own else "Facedown's line is ") + self.span(measure)


class Gauge(NamedTuple):
    """`estimate` is what so many `games` gave, with its 95% interval, and None where they are too few for one.

    `tallies` are those behind it: one, or for a gap one for each power or seat.
    """

    measure: Measure
    estimate: Estimate | None
    tallies: Sequence[Tally]
    aim: Aim | None = None

    @classmethod
    def of(cls, measure: Measure, *tallies: Tally, aim: Aim | None = None) -> "Gauge":
        return cls(measure, gap(tallies) if isinstance(measure, Gap) else measure.estimate(tallies[0]), tallies, aim)

    @property
    def certain(self) -> Certainty | None:
        return self.measure.certain

    @property
    def games(self) -> int:
        return max((tally.games for tally in self.tallies), default=0)

    @property
    def value(self) -> float | None:
        """What the rules make it, or else what the games gave."""
        if self.certain:
            return self.certain.value
        if self.estimate:
            return self.estimate.value
        return self.tallies[0].value if self.games and not isinstance(self.measure, Gap) else None

    @property
    def off(self) -> float:
        """How far the value misses the aim: above it if positive, below it if negative."""
        return 0 if self.aim is None or self.value is None else self.aim.off(self.value)

    @property
    def standing(self) -> Literal["met", "open", "off", "unknown"]:
        """Whether the likely range lies within the aim, across its end or outside it. Every verdict starts here."""
        if self.aim is None or self.value is None:
            return "unknown"
        if self.certain:
            return "off" if self.off else "met"
        if self.estimate is None or self.games < FEWEST_GAMES:
            return "open"
        low, high = (self.aim.off(end) for end in self.estimate[1:])
        return "off" if low * high > 0 else "open" if low or high else "met"

    @property
    def shown(self) -> str:
        return "–" if self.value is None else self.measure.shown(self.value)

    @property
    def detail(self) -> str:
        """The count behind the value and its interval, or why it needs none."""
        if self.certain:
            return f"by the rules: {self.certain.why}"
        if self.value is None:
            return "not in these games' record"
        if isinstance(self.measure, Gap) and self.estimate:
            return f"likely {number(100 * self.estimate.low, 0)} to {self.measure.shown(self.estimate.high)}"
        return self.measure.detail(self.tallies[0])


def gap(shares: Sequence[Tally], tail: float = 0.025) -> Estimate | None:
    """From each one's part of the wins. The ends allow for every pair, so luck alone seldom lifts the low one off 0."""
    seen = [tally for tally in shares if tally.games]
    if len(seen) < 2:
        return None
    values, lows, highs = zip(*(tally.share(tail / (len(seen) - 1)) for tally in seen), strict=True)
    widest = max(high - low for a, high in enumerate(highs) for b, low in enumerate(lows) if a != b)
    return Estimate(max(values) - min(values), max(max(lows) - min(highs), 0.0), widest)


def aim_for(rules: Rules, measure: Measure) -> Aim | None:
    """The designer's aim, or else Facedown's line."""
    if own := rules.notes.aims.get(measure.key):
        return Aim(*own, own=True)
    return Aim(*measure.line) if measure.line else None


def gauged(rules: Rules, measure: Measure, *tallies: Tally) -> Gauge:
    return Gauge.of(measure, *tallies, aim=aim_for(rules, measure))


def parts_of_wins(source: Source) -> dict[str, list[Tally]]:
    """For each power, and each place from the first player. A draw is an equal part of a win, and a team's is whole.

    Where tables differ in size their win rates cannot be set side by side, so only the commonest size counts.
    """
    parts = Tally.sql("(result <> 'loss')::INTEGER / winners", "1")
    found = source.query(
        f"""
        WITH tables AS (
            SELECT game_id, count(*) AS seats, count_if(result <> 'loss') AS winners FROM {CONTESTS} GROUP BY ALL
        ),
        usual AS (
            SELECT game_id, seats, coalesce(first, 0) AS first, if(together, 1, winners) AS winners
            FROM tables JOIN chosen USING (game_id)
            WHERE seats = (SELECT seats FROM tables GROUP BY ALL ORDER BY count(*) DESC, seats LIMIT 1)
        )
        SELECT name, NULL AS place, {parts} FROM {HOLDERS} JOIN usual USING (game_id) GROUP BY name UNION ALL
        SELECT NULL, (seat + seats - first) % seats, {parts} FROM chosen_seats JOIN usual USING (game_id) GROUP BY 2
        ORDER BY ALL
        """
    ).to_dicts()
    by = {POWER_GAP.key: "name", SEAT_GAP.key: "place"}
    return {key: [Tally.of(row) for row in found if row[column] is not None] for key, column in by.items()}
