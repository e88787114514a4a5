"""The keys of a Waves of Fight rule set, and the deck that they make."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.games.waves.rules.cards import FACES, MODIFIERS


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

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return (*FACES, *(kind for kind in MODIFIERS for _ in range(self.modifier_cards[kind])))

    @property
    def majority(self) -> int:
        return self.rounds // 2 + 1

    def changed(self, keys: Mapping[str, Any]) -> Self:
        """Kinds that `modifier_cards` leaves out keep their count."""
        if isinstance(counts := keys.get("modifier_cards"), dict):
            keys = {**keys, "modifier_cards": self.modifier_cards | counts}
        return super().changed(keys)

    def check(self) -> None:
        for kind in self.modifier_cards:
            if kind not in MODIFIERS:
                hint = did_you_mean(kind, MODIFIERS) or f" Use {listed(MODIFIERS, 'or')}."
                raise RulesError(f'"modifier_cards" has {quoted(kind)}, which is not a modifier.{hint}')
        needed = 2 * self.hand_size * (1 if self.reshuffle else self.rounds)
        if needed > len(self.deck):
            fix = 'Lower "hand_size"' if self.reshuffle else 'Set "reshuffle" to true, lower "hand_size" or "rounds"'
            raise RulesError(
                f'With a "hand_size" of {self.hand_size} the deals need {needed} cards, but the deck has '
                f'{len(self.deck)}. {fix}, or add to "modifier_cards".'
            )
