"""The game cards, which are kept as their log spelling, and the waves."""

import re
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

    def __str__(self) -> str:
        if self.goal != "number":
            return f"{self.goal} {self.suit or 'value'}"
        return f"{self.number} of {self.suit} wins" if self.suit else f"{self.number}s win"

    @property
    def family(self) -> str:
        return "number" if self.goal == "number" else "suit" if self.suit else "value"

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
_WAVE_NAMES = {str(wave): wave for wave in WAVES}


def read_card(text: str) -> str:
    """A game card, or `stop`."""
    if text.upper() in FACES:
        return text.upper()
    if text.lower() in (*MODIFIERS, STOP):
        return text.lower()
    hint = did_you_mean(text.lower(), (*MODIFIERS, STOP)) or ' Write it like "7H", "redraw" or "stop".'
    raise Unreadable(f"{quoted(text)} is not a card.{hint}")


def read_wave(text: str) -> Wave:
    if wave := _WAVE_NAMES.get(" ".join(text.lower().split())):
        return wave
    raise Unreadable(f'{quoted(text)} is not a wave. Write it like "highest hearts", "lowest value" or "5s win".')


def read_choice(text: str) -> str | int:
    if text.lower() in SUITS:
        return text.lower()
    if re.fullmatch("10|[1-9]", text):
        return int(text)
    raise Unreadable(f'{quoted(text)} is not a choice. Write a suit, such as "spades", or a number from 1 to 10.')
