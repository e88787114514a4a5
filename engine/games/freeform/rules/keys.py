"""The keys of a freeform rule set."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from engine.core.keys import key
from engine.core.referee import Score
from engine.core.rules import Rules

PLAYERS = range(2, 9)


class FreeformRules(Rules):
    design: ClassVar[str] = "freeform"
    root: ClassVar[str] = "freeform"

    wins: Literal["highest", "lowest"] = key("Which score wins where no winner is stated")
    text: str = key("The rules in your words", span=(0, 20_000), noun="a text in quotes")
    cards: tuple[str, ...] = key(
        "Cards to print", default=(), size=(0, 300), span=(1, 200), noun="cards", like='["7", "Thief: take a coin"]'
    )

    @property
    def seats(self) -> int:
        """The most: each game has its own number."""
        return PLAYERS[-1]

    def merits(self, scores: Sequence[Score]) -> list[Score]:
        return [score if self.wins == "highest" else -score for score in scores]
