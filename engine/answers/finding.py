"""Something that a designer should look at, or that was looked for and not seen."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import TYPE_CHECKING, Literal

from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

if TYPE_CHECKING:
    from engine.answers.thresholds import Concern

Strength = Literal["clear", "hint", "none"]
EXAMPLES = 3
FEWEST_CLEAR = 6
"""With fewer games, nothing is more than a hint."""


@dataclass(frozen=True)
class Finding:
    """`text` is one line: the `verdict`, then its counts. `detail` has the rest. `page` and `anchor` lead to its chart.

    `games` are the ids of a few examples, and `keys` the rule-set keys that bear on it. Among findings of one
    strength, the higher `weight` comes first: from 0 for a curiosity to 100 for an unfair game. `too_early` marks
    a question that these games cannot answer yet, and `certain` one that the rules answer. `measure` and `tally` are
    what was judged, and `concern` has the line.
    """

    topic: str
    strength: Strength
    text: str
    page: str
    anchor: str
    games: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()
    weight: float = 0
    too_early: bool = False
    verdict: str = ""
    detail: str = ""
    certain: bool = False
    measure: Measure | None = None
    tally: Tally = field(default_factory=Tally)
    concern: "Concern | None" = None


def examples(source: Source, sql: str, *values: object) -> tuple[int, ...]:
    """The chosen games that show something best. `sql` gives a `game_id` and how well, as `shows`, above 0."""
    found = source.query(
        f"SELECT game_id FROM ({sql}) SEMI JOIN chosen USING (game_id) WHERE shows > 0 "
        f"ORDER BY shows DESC, game_id DESC LIMIT {EXAMPLES}",
        *values,
    )
    return tuple(found["game_id"])


def games_for(gap: float, spread: float, tail: float) -> float:
    """The games in which a true `gap` passes a test at `tail` four times in five. `spread` is one game's."""
    return ((NormalDist().inv_cdf(0.8) - NormalDist().inv_cdf(tail)) * spread / gap) ** 2


def roughly(games: float) -> int:
    """A number of games to play, rounded up so that it claims no precision: 7, 35, 320."""
    step = 1 if games <= 10 else 5 if games <= 100 else 10 ** (int(math.log10(games)) - 1)
    return max(math.ceil(games / step) * step, 1)
