"""A measure set beside its aim, whether people's games or simulated ones gave it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.core.rules import Rules
from engine.core.words import number
from engine.stats.differences import interval
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

Lines = Mapping[str, tuple[float, float]]


class Gap(Measure):
    """The best win rate of several less the worst, in percentage points."""

    def shown(self, value: float) -> str:
        return f"{(points := number(100 * value, 0))} point{'s' * (points != '1')}"


POWER_GAP = Gap(
    "power_gap", "Gap between powers", "", better=-1, meaning="the best power's win rate less the worst one's"
)
SEAT_GAP = Gap("seat_gap", "Gap between seats", "", better=-1, meaning="the best seat's win rate less the worst one's")
SKILL = Measure("skill", "Skill beats luck", "", better=1, meaning="how often the best plain bot beats random play")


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


class Certainty(NamedTuple):
    """A measure's value where it follows from the rules. `why` is a clause: "tied pots are split"."""

    measure: Measure
    value: float
    why: str


class Gauge(NamedTuple):
    """`estimate` is what so many `games` gave, with its 95% interval, and None where they are too few for one.

    `tallies` are those behind it: one, or for a gap one for each power or seat.
    """

    measure: Measure
    estimate: Estimate | None
    tallies: Sequence[Tally]
    aim: Aim | None = None
    certain: Certainty | None = None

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
    def surely_off(self) -> bool:
        """Whether the whole interval misses the aim. For people's games, the finding has the stricter verdict."""
        if self.certain or not (self.aim and self.estimate):
            return bool(self.certain and self.off)
        return self.estimate.low > self.aim.high or self.estimate.high < self.aim.low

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
    values, lows, highs = zip(*(interval(SEAT_GAP, tally, tail / (len(seen) - 1)) for tally in seen), strict=True)
    widest = max(high - low for a, high in enumerate(highs) for b, low in enumerate(lows) if a != b)
    return Estimate(max(values) - min(values), max(max(lows) - min(highs), 0.0), widest)


def own_aims(rules: Rules) -> dict[str, Aim]:
    return {key: Aim(low, high, own=True) for key, (low, high) in rules.notes.aims.items()}


def gauged(
    rules: Rules, measure: Measure, tallies: Sequence[Tally], lines: Lines, certainties: Iterable[Certainty] = ()
) -> Gauge:
    """A measure beside the designer's aim, or else its line among `lines`."""
    aim = own_aims(rules).get(measure.key) or (Aim(*lines[measure.key]) if measure.key in lines else None)
    estimate = gap(tallies) if isinstance(measure, Gap) else measure.estimate(tallies[0])
    certain = next((one for one in certainties if one.measure.key == measure.key), None)
    return Gauge(measure, estimate, tallies, aim, certain)


def parts_of_wins(source: Source) -> dict[str, list[Tally]]:
    """For each power, and each place counted from the first player. A draw is an equal part of a win.

    Where tables differ in size their win rates cannot be set side by side, so only the commonest size counts.
    """
    found = source.query(
        f"""
        WITH tables AS (
            SELECT game_id, count(*) AS seats, count_if(result <> 'loss') AS winners FROM chosen_seats
            WHERE result IS NOT NULL GROUP BY ALL
        ),
        parts AS (
            SELECT power, (seat + seats - coalesce(first, 0)) % seats AS place,
                   (result <> 'loss')::INTEGER / winners AS part
            FROM chosen_seats JOIN tables USING (game_id) JOIN chosen USING (game_id)
            WHERE seats = (SELECT seats FROM tables GROUP BY ALL ORDER BY count(*) DESC, seats LIMIT 1)
        )
        SELECT power, place, {Tally.sql("part", "1")} FROM parts GROUP BY GROUPING SETS (power, place) ORDER BY ALL
        """
    ).to_dicts()
    by = {POWER_GAP.key: "power", SEAT_GAP.key: "place"}
    return {key: [Tally.of(row) for row in found if row[column] is not None] for key, column in by.items()}
