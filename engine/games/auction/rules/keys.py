"""The keys of an auction rule set, and the deck that they make."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.core.errors import RulesError, Unreadable
from engine.core.rules import Rules
from engine.core.words import count, listed, quoted
from engine.games.auction.rules.cards import Card, read_card

MOST_CARDS = 300
MOST_VALUE = 1000
FIRST_KEYS = (
    "players", "bids", "rounds", "values", "powers", "symbols_per_card", "cards", "multiplier", "powers_public", "tie",
    "tie_bidders",
)  # fmt: skip
"""The keys of plain Mana, which every fast path knows. A new key is not added here."""

_Number = Annotated[int, Field(ge=0, le=MOST_VALUE)]


class AuctionRules(Rules):
    design: ClassVar[str] = "auction"
    root: ClassVar[str] = "mana"

    players: int = Field(ge=2, le=4, description="2, 3 or 4")
    bids: tuple[_Number, ...] = Field(
        min_length=1,
        max_length=30,
        description="a list of 1 to 30 whole numbers from 0 to 1000, such as [1, 2, 3]",
    )
    rounds: int = Field(ge=1, le=20, description="a whole number from 1 to 20")
    values: tuple[_Number, ...] = Field(
        min_length=1,
        max_length=100,
        description="a list of 1 to 100 whole numbers from 0 to 1000, such as [1, 2, 3]",
    )
    powers: tuple[Annotated[str, Field(min_length=1, max_length=30)], ...] = Field(
        max_length=8,
        description='a list of up to 8 names of up to 30 letters, such as ["earth", "water"], or []',
    )
    symbols_per_card: tuple[Annotated[int, Field(ge=0, le=8)], ...] = Field(
        min_length=1, max_length=9, description="a list of whole numbers from 0 to 8, such as [1, 2]"
    )
    cards: tuple[str, ...] | None = Field(
        default=None,
        min_length=1,
        max_length=MOST_CARDS,
        description=f'a list of 1 to {MOST_CARDS} cards in quotes, such as ["3 earth/water", "5 fire"]',
    )
    multiplier: int = Field(ge=0, le=100, description="a whole number from 0 to 100")
    powers_public: bool = Field(description="true or false")
    tie: Literal["carry", "discard", "split"] = Field(description='"carry", "discard" or "split"')
    tie_bidders: Literal["tied", "all"] = Field(description='"tied" or "all"')

    @property
    def seats(self) -> int:
        return self.players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        if self.cards is not None:
            return tuple(read_card(text, self.powers) for text in self.cards)
        sizes = self.symbols_per_card if self.powers else (0,)
        faces = [symbols for size in sizes for symbols in combinations(self.powers, size)]
        return tuple(Card(value, symbols) for value in self.values for symbols in faces)

    @cached_property
    def pile_size(self) -> int:
        return len(self.deck) // self.rounds

    @cached_property
    def full_hand(self) -> tuple[int, ...]:
        return tuple(sorted(self.bids))

    def worth(self, cards: Iterable[Card], power: str | None) -> int:
        """What cards score for the holder of a power; with None, their face value."""
        total = 0
        for value, symbols in cards:
            total += value * self.multiplier if power in symbols else value
        return total

    @cached_property
    def best_worth(self) -> dict[str | None, int]:
        """The most that one card is worth to each power, and at face value under None."""
        return {power: max(self.worth([card], power) for card in self.deck) for power in (None, *self.powers)}

    @cached_property
    def symmetric(self) -> bool:
        """Whether swapping any two powers leaves the deck as it was."""
        faces = sorted((card.value, sorted(card.symbols)) for card in self.deck)
        for a, b in combinations(self.powers, 2):
            swap = {a: b, b: a}
            if faces != sorted((value, sorted(swap.get(s, s) for s in symbols)) for value, symbols in faces):
                return False
        return True

    def check(self) -> None:
        self._check_powers()
        try:
            size = len(self.deck)
        except Unreadable as error:
            raise RulesError(f'"cards" holds a wrong card. {error.message}') from None
        if size > MOST_CARDS:
            raise RulesError(
                f'"values", "powers" and "symbols_per_card" make {size:,} cards, and {MOST_CARDS} is the most. '
                "Shorten one of them."
            )
        if (best := max(card.value for card in self.deck)) > MOST_VALUE:
            raise RulesError(f'"cards" holds a card worth {best}. Give each a value from 0 to {MOST_VALUE}.')
        fitting = [n for n in range(1, 21) if size % n == 0 and size // n <= len(self.bids)]
        fix = f'Set "rounds" to {listed(fitting[:4], "or")}' if fitting else 'Add to "bids"'
        if size % self.rounds:
            raise RulesError(
                f'"rounds" is {self.rounds}, but {count(size, "card")} cannot be dealt into that many equal piles. '
                f"{fix}, or change the deck."
            )
        if self.pile_size > len(self.bids):
            raise RulesError(
                f'A pile has {self.pile_size} cards, but "bids" gives each player only {len(self.bids)}. '
                f'{fix}, or make the deck smaller or "bids" longer.'
            )

    def _check_powers(self) -> None:
        if not self.powers:
            return
        for power in self.powers:
            if power != power.strip() or "/" in power or "," in power or not power.isprintable():
                raise RulesError(f'"powers" has {quoted(power)}. Use a name with no slash, comma or outer space.')
        if len({power.casefold() for power in self.powers}) < len(self.powers):
            raise RulesError('"powers" has the same name twice. Give each power its own.')
        if self.players > len(self.powers):
            raise RulesError(
                f'"players" is {self.players}, but "powers" has only {len(self.powers)} and each player needs '
                "a different one. Add a power, or seat fewer players."
            )
        if self.cards is None and max(self.symbols_per_card) > len(self.powers):
            raise RulesError(
                f'"symbols_per_card" asks for {max(self.symbols_per_card)} symbols, but "powers" has only '
                f"{len(self.powers)}. Lower it, or add a power."
            )
