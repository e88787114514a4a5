"""The keys of an auction rule set, and the deck that they make."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import ClassVar, Literal

from engine.core.keys import Trait, key
from engine.core.rules import Rules
from engine.games.auction.rules import checks
from engine.games.auction.rules.bonuses import Bonus
from engine.games.auction.rules.cards import MOST_BIDS, MOST_CARDS, MOST_ROUNDS, MOST_VALUE, Card, every_card, read_card
from engine.games.auction.rules.settling import Refund, TieBreak, tie_breaks_for

MOST_ROWS = 12
FIRST_KEYS = (
    "players", "bids", "rounds", "values", "powers", "symbols_per_card", "cards", "multiplier", "powers_public", "tie",
    "tie_bidders",
)  # fmt: skip
"""The keys of plain Mana, which every fast path knows. A new key is not added here."""


class AuctionRules(Rules):
    design: ClassVar[str] = "auction"
    root: ClassVar[str] = "mana"

    bids_are_spent = Trait()
    """A bid stays out of the hand until the round ends, and nothing else changes a hand."""
    highest_bid_wins = Trait(lambda rules: not rules.has_losses)
    """Of two players who bid unequally the higher takes the pot, whatever it holds, and is glad to."""
    ties_stand = Trait()
    """Of two players who bid equally, neither takes the pot alone."""
    rounds_stand_alone = Trait()
    """Nothing that is left of a round is played for in the next."""
    scores_have_no_say = Trait(lambda rules: "trailing" not in rules.tie_break)
    """Who takes a pot does not hang on who took the earlier ones."""
    points_are_printed = Trait()
    """Points come only from the `worth` of cards and from the `score` rows."""
    powers_only_score = Trait(lambda r: {*r.tie_break} <= {"trailing"} and not any(x.needs_powers for x in r.refund))
    """No power changes who takes a pot, or whose bid comes back."""
    symmetric = Trait(lambda r: all(r.swapped({a: b, b: a}) == r.swapped({}) for a, b in combinations(r.powers, 2)))
    """Swapping any two powers leaves the game as it was."""

    players: int = key("Seats. With powers, each needs one", span=(2, 6))
    bids: tuple[int, ...] = key("A player's bid cards", size=(1, MOST_BIDS), span=(0, MOST_VALUE), like="[1, 2, 3]")
    rounds: int = key("Piles. None may outnumber `bids`", span=(1, MOST_ROUNDS))
    values: tuple[int, ...] = key("The cards' numbers", size=(1, 100), span=(-MOST_VALUE, MOST_VALUE), like="[1, 2, 3]")
    powers: tuple[str, ...] = key("The powers", size=(0, 8), span=(1, 30), noun="names", like='["earth", "water"]')
    symbols_per_card: tuple[int, ...] = key(
        "Each value is printed with every combination of this many powers", size=(1, 9), span=(0, 8), like="[1, 2]"
    )
    cards: tuple[str, ...] | None = key(
        "The deck card by card, in place of `values`",
        default=None, size=(1, MOST_CARDS), noun="cards in quotes", like='["3 earth/water", "5 fire"]', upsets=[],
    )  # fmt: skip
    multiplier: int = key("The factor for a card with its winner's power, even a loss", span=(0, 100))
    powers_public: bool = key("Whether powers lie face up")
    tie: Literal["carry", "discard", "split"] = key("A tied pot's fate. A share is of its worth to that player")
    tie_bidders: Literal["tied", "all"] = key("Who bids on a carried pot")
    negative_to: Literal["lowest", "highest"] = key("Which bid takes a pot below 0", default="lowest", upsets=[])
    equal_bids: Literal["tie", "cancel"] = key(
        "Cancelled bids drop out, and the best one left wins. If none is left, all tie", default="tie", upsets=[]
    )
    tie_break: tuple[str, ...] = key(
        "Who takes a tie, tried in order",
        default=(), size=(0, MOST_ROWS), noun="tie-breaks", like='["power:fire", "own", "trailing"]',
        upsets=[ties_stand],
    )  # fmt: skip
    last_pot: Literal["discard", "carry"] = key(
        "Whether a round's last tied pot opens the next, for everybody", default="discard", upsets=[rounds_stand_alone]
    )
    pile: int | None = key(
        "Cards in a pile, if some stay out unseen", default=None, name="pile_size", span=(1, 30), upsets=[]
    )
    preview: int = key("How many of the pile's next cards lie face up", default=0, span=(0, 29), upsets=[])
    symbols: tuple[str, ...] = key(
        "More symbols for `cards`, which are nobody's power",
        default=(), size=(0, 8), span=(1, 30), noun="names", like='["coin", "gem"]', upsets=[],
    )  # fmt: skip
    multipliers: dict[str, int] = key("A power's own factor", default={}, span=(0, 100), like="{ fire = 3 }", upsets=[])
    score: tuple[Bonus, ...] = key("More points", default=(), size=(0, MOST_ROWS), upsets=[])
    refund: tuple[Refund, ...] = key("Bids that come back", default=(), size=(0, MOST_ROWS), upsets=[bids_are_spent])
    win: Literal["total", "rounds"] = key(
        "Whether the score is the points, or the rounds won alone on their own cards", default="total", upsets=[]
    )

    @property
    def seats(self) -> int:
        return self.players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        if self.cards is not None:
            return tuple(read_card(text, self.all_symbols) for text in self.cards)
        return every_card(self.values, self.powers, self.symbols_per_card)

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

    def swapped(self, swap: dict[str, str]) -> list[object]:
        """All that names a power, with some of the names swapped."""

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
