"""Points beside the cards' own: the `[[score]]` rows. Each way of earning them counts itself and describes itself."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from engine.core.keys import Keyed, key
from engine.core.referee import Seat
from engine.core.words import count, listed
from engine.games.auction.rules.cards import KIND, OWN, Card, Powers, is_of, kind_named

Taken = Sequence[Sequence[Card]]
"""The cards that each seat took alone."""


def _number(cards: Sequence[Card], kind: str, power: str | None) -> int:
    return sum(is_of(card, kind, power) for card in cards)


class Each(NamedTuple):
    kinds: tuple[str, ...]

    def times(self, seat: Seat, taken: Taken, powers: Powers) -> int:
        return _number(taken[seat], self.kinds[0], powers[seat])

    def describe(self) -> str:
        return f"for each {kind_named(self.kinds[0])} that they take"


class Most(NamedTuple):
    kinds: tuple[str, ...]

    def times(self, seat: Seat, taken: Taken, powers: Powers) -> int:
        if self.kinds[0] == OWN and None in powers:
            return 0
        numbers = [_number(cards, self.kinds[0], power) for cards, power in zip(taken, powers, strict=True)]
        return numbers.pop(seat) > max(numbers)

    def describe(self) -> str:
        return f"for taking more {kind_named(self.kinds[0], 'cards')} than anybody else"


class Set(NamedTuple):
    kinds: tuple[str, ...]

    def times(self, seat: Seat, taken: Taken, powers: Powers) -> int:
        return min(_number(taken[seat], symbol, None) for symbol in self.kinds)

    def describe(self) -> str:
        return f"for each set of {listed(self.kinds)} on the cards that they take"


class Bonus(Keyed):
    """A row as it is written. A rule set is refused unless it has just one of `ways`."""

    each: str | None = key(default=None, noun=KIND)
    most: str | None = key(default=None, noun=KIND)
    set: tuple[str, ...] | None = key(default=None, size=(1, 16), noun="symbols", like='["earth", "fire"]')
    points: int = key(span=(-1000, 1000))
    power: str | None = key(default=None, noun="a power's name in quotes")

    @cached_property
    def ways(self) -> list[Each | Most | Set]:
        single = [way((kind,)) for way, kind in ((Each, self.each), (Most, self.most)) if kind is not None]
        return [*single, *([Set(self.set)] if self.set else [])]

    @property
    def way(self) -> Each | Most | Set:
        return self.ways[0]

    @property
    def needs_powers(self) -> bool:
        return self.power is not None or OWN in self.way.kinds

    def earned(self, seat: Seat, taken: Taken, powers: Powers) -> int:
        """Nothing, as long as it hangs on a power that is not known."""
        return self.points * self.way.times(seat, taken, powers) if self.power in (None, powers[seat]) else 0

    def describe(self) -> str:
        who = f"Whoever has {self.power}" if self.power else "A player"
        return (
            f"{who} {'loses' if self.points < 0 else 'gets'} {count(abs(self.points), 'point')} {self.way.describe()}."
        )
