"""The keys of an auction rule set, and the deck that they make."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.core.rules import Rules
from engine.games.auction.rules import checks
from engine.games.auction.rules.bonuses import Bonus
from engine.games.auction.rules.cards import MOST_CARDS as MOST_CARDS
from engine.games.auction.rules.cards import MOST_VALUE as MOST_VALUE
from engine.games.auction.rules.cards import Card, read_card
from engine.games.auction.rules.settling import Refund, TieBreak, tie_breaks_for

MOST_ROWS = 12
FIRST_KEYS = (
    "players", "bids", "rounds", "values", "powers", "symbols_per_card", "cards", "multiplier", "powers_public", "tie",
    "tie_bidders",
)  # fmt: skip
"""The keys of plain Mana, which every fast path knows. A new key is not added here."""

_Number = Annotated[int, Field(ge=0, le=MOST_VALUE)]
_Name = Annotated[str, Field(min_length=1, max_length=30)]


class AuctionRules(Rules):
    design: ClassVar[str] = "auction"
    root: ClassVar[str] = "mana"

    players: int = Field(ge=2, le=6, description="a whole number from 2 to 6")
    bids: tuple[_Number, ...] = Field(
        min_length=1,
        max_length=30,
        description="a list of 1 to 30 whole numbers from 0 to 1000, such as [1, 2, 3]",
    )
    rounds: int = Field(ge=1, le=20, description="a whole number from 1 to 20")
    values: tuple[Annotated[int, Field(ge=-MOST_VALUE, le=MOST_VALUE)], ...] = Field(
        min_length=1,
        max_length=100,
        description="a list of 1 to 100 whole numbers from -1000 to 1000, such as [1, 2, 3]",
    )
    powers: tuple[_Name, ...] = Field(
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
    negative_to: Literal["lowest", "highest"] = Field(default="lowest", description='"lowest" or "highest"')
    equal_bids: Literal["tie", "cancel"] = Field(default="tie", description='"tie" or "cancel"')
    tie_break: tuple[str, ...] = Field(
        default=(), max_length=MOST_ROWS, description='a list such as ["power:fire", "own", "trailing"]'
    )
    last_pot: Literal["discard", "carry"] = Field(default="discard", description='"discard" or "carry"')
    pile: int | None = Field(default=None, alias="pile_size", ge=1, le=30, description="a whole number from 1 to 30")
    preview: int = Field(default=0, ge=0, le=29, description="a whole number from 0 to 29")
    symbols: tuple[_Name, ...] = Field(
        default=(), max_length=8, description='a list of up to 8 names of up to 30 letters, such as ["coin", "gem"]'
    )
    multipliers: dict[str, Annotated[int, Field(ge=0, le=100)]] = Field(
        default={}, description="a table of whole numbers from 0 to 100, such as { fire = 3 }"
    )
    score: tuple[Bonus, ...] = Field(
        default=(), max_length=MOST_ROWS, description=f"up to {MOST_ROWS} rows, each under its own [[score]]"
    )
    refund: tuple[Refund, ...] = Field(
        default=(), max_length=MOST_ROWS, description=f"up to {MOST_ROWS} rows, each under its own [[refund]]"
    )
    win: Literal["total", "rounds"] = Field(default="total", description='"total" or "rounds"')

    @property
    def seats(self) -> int:
        return self.players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        if self.cards is not None:
            return tuple(read_card(text, self.all_symbols) for text in self.cards)
        sizes = self.symbols_per_card if self.powers else (0,)
        faces = [symbols for size in sizes for symbols in combinations(self.powers, size)]
        return tuple(Card(value, symbols) for value in self.values for symbols in faces)

    @cached_property
    def pile_size(self) -> int:
        return self.pile or len(self.deck) // self.rounds

    @cached_property
    def turns(self) -> int:
        return self.rounds * self.pile_size

    def previewed(self, turn: int) -> int:
        """How many cards lie face up on the pile during a turn's bids."""
        return self.preview and min(self.preview, self.pile_size - turn)

    @cached_property
    def all_symbols(self) -> tuple[str, ...]:
        return self.powers + self.symbols

    @property
    def some_sit_out(self) -> bool:
        """Whether a tie can leave a player out of the next bid."""
        return self.players > 2 and (self.tie, self.tie_bidders) == ("carry", "tied")

    @cached_property
    def has_losses(self) -> bool:
        return any(card.value < 0 for card in self.deck)

    @cached_property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        return tuple(map(tie_breaks_for(self.powers).__getitem__, self.tie_break))

    @cached_property
    def turns_need_powers(self) -> bool:
        """Whether a power can change who takes a pot, or whose bid comes back."""
        return bool(set(self.tie_break) - {"trailing"}) or any(refund.needs_powers for refund in self.refund)

    def factor(self, power: str | None) -> int:
        return self.multipliers.get(power or "", self.multiplier)

    @cached_property
    def full_hand(self) -> tuple[int, ...]:
        return tuple(sorted(self.bids))

    def worth(self, cards: Iterable[Card], power: str | None) -> int:
        """What cards score for the holder of a power; with None, their face value."""
        total = 0
        for value, symbols in cards:
            total += value * self.factor(power) if power in symbols else value
        return total

    @cached_property
    def best_worth(self) -> dict[str | None, int]:
        """The most that one card is worth to each power, and at face value under None."""
        return {power: max(self.worth([card], power) for card in self.deck) for power in (None, *self.powers)}

    @cached_property
    def symmetric(self) -> bool:
        """Whether swapping any two powers leaves the deck and every other key as they were."""
        return all(self._swapped({a: b, b: a}) == self._swapped({}) for a, b in combinations(self.powers, 2))

    def _swapped(self, swap: dict[str, str]) -> list[object]:
        def named(*names: str | None) -> list[str]:
            return sorted(swap.get(name, name) for name in names if name)

        return [
            sorted((card.value, named(*card.symbols)) for card in self.deck),
            sorted((named(power), self.factor(power)) for power in self.powers),
            [named(entry.partition(":")[2]) for entry in self.tie_break],
            sorted((type(b.way).__name__, named(*b.way.kinds), b.points, named(b.power)) for b in self.score),
            sorted((refund.when, named(refund.pot), named(refund.power)) for refund in self.refund),
        ]

    def check(self) -> None:
        checks.check(self)
