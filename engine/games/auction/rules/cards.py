"""The cards that are bid for."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from engine.core.errors import Unreadable
from engine.core.words import did_you_mean, listed, quoted

_CARD = re.compile(r"(-?[0-9]{1,6})(?:\s+(.+))?")

MOST_CARDS, MOST_VALUE, MOST_BIDS, MOST_ROUNDS = 300, 1000, 30, 20
OWN, ANY = "own", "card"
KIND = 'a symbol, "own" or "card"'

Powers = Sequence[str | None]


class Card(NamedTuple):
    value: int
    symbols: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.value} {'/'.join(self.symbols)}" if self.symbols else str(self.value)


class FaceUp(tuple[Card, ...]):
    """The cards that lie face up on the pile, the next one first."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


def every_card(values: Iterable[int], powers: Sequence[str], sizes: Sequence[int]) -> tuple[Card, ...]:
    """One for each value and each set of powers of those sizes."""
    faces = [symbols for size in (sizes if powers else [0]) for symbols in combinations(powers, size)]
    return tuple(Card(value, symbols) for value in values for symbols in faces)


def face_value(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def is_of(card: Card, kind: str, power: str | None) -> bool:
    """Whether a card is of a kind, to the holder of a power."""
    return kind == ANY or (power if kind == OWN else kind) in card.symbols


def kind_named(kind: str, cards: str = "card") -> str:
    return cards if kind == ANY else f"{cards} of their own power" if kind == OWN else f"{kind} {cards}"


def read_power(text: str, powers: Sequence[str]) -> str:
    for power in powers:
        if power.casefold() == text.strip().casefold():
            return power
    if not powers:
        raise Unreadable(f"{quoted(text)} is given as a power, but these rules have none. Check the rule set.")
    hint = did_you_mean(text.casefold(), powers) or f" Write {listed(powers, 'or')}."
    raise Unreadable(f"{quoted(text)} is not a power in these rules.{hint}")


def read_card(text: str, powers: Sequence[str]) -> Card:
    """A card as the log spells it. Its symbols come out in the order of `powers`, which has all of them."""
    match = _CARD.fullmatch(text.strip())
    if not match:
        example = Card(3, tuple(powers[:2]))
        raise Unreadable(f'{quoted(text)} is not a card. Write it like "{example}".')
    named = {read_power(word, powers) for word in match[2].split("/")} if match[2] else set()
    return Card(int(match[1]), tuple(power for power in powers if power in named))
