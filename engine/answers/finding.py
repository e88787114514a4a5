"""Something that a designer should look at, or that was looked for and not seen."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

if TYPE_CHECKING:
    from engine.answers.thresholds import Concern

Strength = Literal["clear", "hint", "none"]
EXAMPLES = 3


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

    @property
    def searchable(self) -> bool:
        """Whether advice can look for a change of the rules that mends it."""
        words = self.measure and self.measure.words
        return bool(self.keys) and (not words or words.searchable)

    @property
    def matter(self) -> str:
        """The same for topics that ask nearly the same."""
        words = self.measure and self.measure.words
        return words.part_of if words and words.part_of else self.topic


def examples(source: Source, sql: str, *values: object) -> tuple[int, ...]:
    """The chosen games that show something best. `sql` gives a `game_id` and how well, as `shows`, above 0."""
    found = source.query(
        f"SELECT game_id FROM ({sql}) SEMI JOIN chosen USING (game_id) WHERE shows > 0 "
        f"ORDER BY shows DESC, game_id DESC LIMIT {EXAMPLES}",
        *values,
    )
    return tuple(found["game_id"])
