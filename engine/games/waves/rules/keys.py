"""The keys of a Waves of Fight rule set, and the deck that they make."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from engine.core.rules import Rules, WrongKey
from engine.core.words import did_you_mean, listed, quoted
from engine.games.waves.rules.cards import FACES, MODIFIERS, WAVES, Wave
from engine.games.waves.rules.effects import EFFECTS, Board, CardEffect


class Modifier(BaseModel, frozen=True, strict=True, extra="forbid"):
    """A kind of modifier card."""

    name: str
    copies: int
    does: tuple[str, ...]

    @cached_property
    def effects(self) -> tuple[CardEffect, ...]:
        return tuple(EFFECTS[name] for name in self.does)

    @property
    def options(self) -> tuple[Any, ...]:
        """The suits or numbers that its player may have to name."""
        return max(effect.options for effect in self.effects)

    @property
    def sign(self) -> str:
        return "".join(effect.sign for effect in self.effects)

    @property
    def instant(self) -> bool:
        """It resolves before any other, and nothing blocks it."""
        return self.name == "prevent"

    def blocked(self, board: Board) -> bool:
        return board.prevented and not self.instant

    def text(self, rules: "WavesRules") -> str:
        return " ".join(effect.text(rules.wide) for effect in self.effects)


class WavesRules(Rules):
    design: ClassVar[str] = "waves"
    root: ClassVar[str] = "waves"

    rounds: int = Field(ge=1, le=20, description="a whole number from 1 to 20")
    hand_size: int = Field(ge=1, le=30, description="a whole number from 1 to 30")
    modifier_cards: dict[str, Annotated[int, Field(ge=0, le=50)]] = Field(
        description="a table of counts from 0 to 50, such as { prevent = 3 }"
    )
    reshuffle: bool = Field(description="true or false")
    counts: Literal["last", "all"] = Field(description='"last" or "all"')
    after_stop: Literal["unlimited", "one_card"] = Field(description='"unlimited" or "one_card"')
    modifiers: Literal["matching", "wide"] = Field(description='"matching" or "wide"')
    clash: Literal["second_last", "first_last", "cancel"] = Field(description='"second_last", "first_last" or "cancel"')
    nobody: Literal["void", "replay"] = Field(description='"void" or "replay"')
    win: Literal["majority", "most"] = Field(description='"majority" or "most"')

    @property
    def seats(self) -> int:
        return 2

    @property
    def wide(self) -> bool:
        return self.modifiers == "wide"

    @cached_property
    def kinds(self) -> dict[str, Modifier]:
        """Every kind of modifier by its name, also those with no copies."""
        return {name: Modifier(name=name, copies=self.modifier_cards[name], does=(name,)) for name in MODIFIERS}

    @property
    def in_deck(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.copies]

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return (*FACES, *(name for name, kind in self.kinds.items() for _ in range(kind.copies)))

    @property
    def wave_deck(self) -> tuple[Wave, ...]:
        return WAVES

    @property
    def majority(self) -> int:
        return self.rounds // 2 + 1

    def check(self) -> None:
        for kind in self.modifier_cards:
            if kind not in MODIFIERS:
                hint = did_you_mean(kind, MODIFIERS) or f" Use {listed(MODIFIERS, 'or')}."
                raise WrongKey("modifier_cards", f'"modifier_cards" has {quoted(kind)}, which is not a modifier.{hint}')
        needed = 2 * self.hand_size * (1 if self.reshuffle else self.rounds)
        if needed > len(self.deck):
            fix = 'Lower "hand_size"' if self.reshuffle else 'Set "reshuffle" to true, lower "hand_size" or "rounds"'
            raise WrongKey(
                "hand_size",
                f'With a "hand_size" of {self.hand_size} the deals need {needed} cards, but the deck has '
                f'{len(self.deck)}. {fix}, or add to "modifier_cards".',
            )
