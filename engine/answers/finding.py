"""Something that a designer should look at, or that was looked for and not seen."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from engine.core.words import sentence
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

if TYPE_CHECKING:
    from engine.answers.thresholds import Concern

Strength = Literal["clear", "hint", "none"]
EXAMPLES = 3


@dataclass(frozen=True)
class Finding:
    """`verdict` and `counts` are a sentence each, and `detail` has the rest. `page` and `anchor` lead to its chart.

    `games` are the ids of a few examples, and `keys` the rule-set keys that bear on it. Among findings of one
    strength, the higher `weight` comes first: from 0 for a curiosity to 100 for an unfair game. `too_early` marks
    a question that these games cannot answer yet, and `certain` one that the rules answer. `measure` and `tally` are
    what was judged, and `concern` has the line.
    """

    topic: str
    page: str
    anchor: str
    weight: float
    keys: tuple[str, ...] = ()
    strength: Strength = "none"
    too_early: bool = False
    verdict: str = ""
    counts: str = ""
    detail: str = ""
    games: tuple[int, ...] = ()
    certain: bool = False
    measure: Measure | None = None
    tally: Tally = field(default_factory=Tally)
    concern: "Concern | None" = None

    def told(self, strength: Strength | Literal["early"], verdict: str, counts: str, *details: str) -> "Finding":
        """From two clauses, and any more sentences for its detail."""
        return replace(
            self, strength="none" if strength == "early" else strength, too_early=strength == "early",
            verdict=f"{sentence(verdict)}.", counts=f"{sentence(counts)}.", detail=" ".join(filter(None, details)),
        )  # fmt: skip

    @property
    def text(self) -> str:
        return f"{self.verdict} {self.counts}"

    @property
    def group(self) -> str:
        return "early" if self.too_early else self.strength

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
