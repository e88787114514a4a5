"""The game cards, which are kept as their log spelling, and the waves."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.core.errors import Unreadable
from engine.core.words import did_you_mean, quoted

SUITS = ("hearts", "diamonds", "clubs", "spades")
NUMBERS = tuple(range(1, 11))
MODIFIERS = ("redraw", "change-value", "change-suit", "prevent")
STOP = "stop"

FACES: dict[str, tuple[int, str]] = {f"{n}{suit[0].upper()}": (n, suit) for suit in SUITS for n in NUMBERS}
"""Each number card's number and suit."""


class Hand(tuple[str, ...]):
    """The cards dealt to one player."""

    def __str__(self) -> str:
        return " ".join(self)


class Wave(NamedTuple):
    goal: Literal["lowest", "highest", "number"]
    suit: str | None = None
    number: int | None = None
    summed: bool = False

    def __str__(self) -> str:
        if self.summed:
            return f"{self.goal} sum of {self.suit}" if self.suit else f"{self.goal} sum"
        if self.goal != "number":
            return f"{self.goal} {self.suit or 'value'}"
        return f"{self.number} of {self.suit} wins" if self.suit else f"{self.number}s win"

    @property
    def family(self) -> str:
        return "sum" if self.summed else "number" if self.goal == "number" else "suit" if self.suit else "value"

    @property
    def flipped(self) -> "Wave":
        return self._replace(goal="lowest" if self.goal == "highest" else "highest")


WAVES = (
    *(Wave("lowest", suit) for suit in SUITS),
    *(Wave("highest", suit) for suit in SUITS),
    Wave("highest"),
    Wave("lowest"),
    *(Wave("number", number=n) for n in NUMBERS),
)
"""The designer's own wave cards."""
EVERY_WAVE = (*WAVES, Wave("highest", summed=True), Wave("lowest", summed=True))
WAVE_NAMES = {str(wave): wave for wave in EVERY_WAVE}


def plain(text: str) -> str:
    """A name as it is compared."""
    return " ".join(text.casefold().split())


def read_card(text: str, names: Mapping[str, str]) -> str:
    """A game card, or `stop`. `names` leads from each modifier's plain name to its name."""
    if text.upper() in FACES:
        return text.upper()
    if plain(text) in (*names, STOP):
        return names.get(plain(text), STOP)
    hint = did_you_mean(plain(text), (*names, STOP)) or ' Write it like "7H", "redraw" or "stop".'
    raise Unreadable(f"{quoted(text)} is not a card.{hint}")


def read_hand(text: str, names: Mapping[str, str]) -> Hand:
    """Spaces part the cards, but a modifier's name may have some too."""
    words, cards = text.split(), []
    longest = max(name.count(" ") for name in names) + 1
    while words:
        size = next((n for n in range(longest, 1, -1) if plain(" ".join(words[:n])) in names), 1)
        cards.append(read_card(" ".join(words[:size]), names))
        del words[:size]
    return Hand(cards)


def read_wave(text: str) -> Wave:
    if wave := WAVE_NAMES.get(plain(text)):
        return wave
    raise Unreadable(f'{quoted(text)} is not a wave. Write it like "highest hearts", "lowest value" or "5s win".')


def read_choice(text: str) -> str | int:
    if text.lower() in SUITS:
        return text.lower()
    if re.fullmatch("10|[1-9]", text):
        return int(text)
    raise Unreadable(f'{quoted(text)} is not a choice. Write a suit, such as "spades", or a number from 1 to 10.')
