"""A designer's own question, as a game declares it. The lab plays it, and words the answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from engine.core.rules import Rules
from engine.stats.measures import Measure
from engine.stats.simulation import Match

AnyRules = TypeVar("AnyRules", bound=Rules)
Ways = tuple[str, str, str]
"""How an answer starts if the effect is large, if it is small, and if there is none."""
WAYS: Ways = ("Yes.", "Hardly.", "No.")
WINS = Measure("share:0", "Games won")


class Priced(NamedTuple):
    """Answered by what these mechanics are worth to the learner. The one that is worth least decides."""

    question: str
    mechanics: Sequence[str]
    ways: Ways = WAYS


class Edge(NamedTuple):
    """Answered by how far a share lies above an even one, or above what it is in the match `without`.

    `match` seats a kind of bot. The learner's figure decides, and `said` tells it. With `plain`, other kinds play too.
    """

    question: str
    match: Callable[[str], Match]
    said: str
    measure: Measure = WINS
    without: Callable[[str], Match] | None = None
    either_way: bool = False
    plain: bool = True


class Compared(NamedTuple):
    """Answered by what moves from the first of these rule sets to each other one."""

    question: str
    variants: Mapping[str, Rules]


class Mastered(NamedTuple):
    """Answered by where people's games differ from the learner's."""

    question: str = "Will the game change as your table masters it?"


class Study(NamedTuple):
    key: str
    question: str
    parts: Sequence[Priced | Edge | Compared | Mastered]

    @classmethod
    def of(cls, key: str, *parts: Priced | Edge | Compared | Mastered) -> "Study":
        return cls(key, parts[0].question, parts)


def renamed(rules: AnyRules, suffix: str, keys: Mapping[str, object]) -> AnyRules:
    """A variant under a name of its own, unless it changes nothing."""
    changed = rules.changed({**keys, "name": f"{rules.bare_name[:30].strip()}-{suffix}"[:60].strip()})
    return rules if changed.signature == rules.signature else changed
