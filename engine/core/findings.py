"""Something that a designer should look at, or that was looked for and not seen."""

from dataclasses import dataclass
from typing import Literal

Strength = Literal["clear", "hint", "none"]


@dataclass(frozen=True)
class Finding:
    """`text` is a plain sentence with its counts. `page` and `anchor` lead to its chart.

    `games` are the ids of a few examples, and `keys` the rule-set keys that bear on it. Among findings of one
    strength, the higher `weight` comes first.
    """

    topic: str
    strength: Strength
    text: str
    page: str
    anchor: str
    games: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()
    weight: float = 0
