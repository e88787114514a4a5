"""The keys of a freeform rule set."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.core.referee import Score
from engine.core.rules import Rules

PLAYERS = range(2, 9)


class FreeformRules(Rules):
    design: ClassVar[str] = "freeform"
    root: ClassVar[str] = "freeform"

    wins: Literal["highest", "lowest"] = Field(description='"highest" or "lowest"')
    text: str = Field(max_length=20_000, description="the rules in quotes, in up to 20,000 letters")
    cards: tuple[Annotated[str, Field(min_length=1, max_length=200)], ...] = Field(
        default=(),
        max_length=300,
        description='a list of up to 300 cards to print, each up to 200 letters in quotes, such as ["Thief", "7"]',
    )

    @property
    def seats(self) -> int:
        """The most: each game has its own number."""
        return PLAYERS[-1]

    def merits(self, scores: Sequence[Score]) -> list[Score]:
        return [score if self.wins == "highest" else -score for score in scores]
