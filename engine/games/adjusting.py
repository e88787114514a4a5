"""The small steps by which a rule set can be changed, which advice searches through."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from engine.core.rules import Rules

R = TypeVar("R", contravariant=True)


class Adjustment(NamedTuple):
    """A key's whole new value. `size` is how much of the game it alters: 1 is one plain new rule."""

    key: str
    value: Any
    size: float = 1


class Adjustments(Protocol[R]):
    """A game's part in advice."""

    @property
    def ESSENCE(self) -> Collection[str]:
        """The keys that make it the game it is, and are never changed."""

    @property
    def ONE_THING(self) -> Collection[Collection[str]]:
        """Keys that spell the same thing in different ways, so that a lock on one holds them all."""

    @property
    def DRAMA(self) -> Collection[str]:
        """The measures whose fall a designer would regret, though nobody aims at them."""

    @property
    def HABITS(self) -> Mapping[str, str]:
        """The one-note bots, each with the plain bot that answers it best."""

    @property
    def FORESEEN(self) -> Collection[str]:
        """The measures of findings that lie in the rules, so that bots' games can raise them."""

    def mechanics(self, rules: R) -> Mapping[str, tuple[str, tuple[str, ...]]]:
        """Those that were put in to matter, each with its words and the keys that bear on it."""

    def awkward(self, before: R, after: R) -> str:
        """Why a change is hard to explain at the table, if it is."""

    def judges(self, rules: R) -> tuple[str, ...]: ...
    def adjustments(self, rules: R) -> Iterator[Adjustment]: ...
    def still_the_game(self, before: R, after: R) -> bool: ...


def switches(rules: Rules) -> Iterator[Adjustment]:
    """Every other value of each key that is a choice of words, or true or false. A new such key needs no code."""
    for name, now in rules.whole().items():
        if not isinstance(now, list):
            yield from (Adjustment(name, value) for value in rules.declared()[name].choices if value != now)


def nearby(key: str, now: int, steps: Collection[int]) -> Iterator[Adjustment]:
    return (Adjustment(key, now + step, 0.7 + 2 * abs(step) / max(now, 2)) for step in steps)


def tie_breaks(now: Collection[str], ways: Mapping[str, float]) -> Iterator[Adjustment]:
    """One more way of breaking a tie, or one fewer."""
    for way, size in ways.items():
        kept = [entry for entry in now if entry != way]
        yield Adjustment("tie_break", kept if way in now else [*kept, way], size)
