"""A round as the solver sees it: two hands, and what each card is worth to each player."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules

Floats = NDArray[np.float64]
Hand = tuple[int, ...]
Worth = tuple[int, int]
"""To the first player, and to the second."""
NOTHING: Worth = (0, 0)
Pile = tuple[tuple[Worth, ...], Worth]
"""The cards not yet turned, and the pot. Pots of equal worth are one."""


class Position(NamedTuple):
    """Before a card is turned. Hands and cards are sorted, and `pot` is what ties have carried."""

    hands: tuple[Hand, Hand]
    cards: tuple[Worth, ...]
    pot: Worth
    tie: str

    @classmethod
    def of(
        cls,
        rules: AuctionRules,
        powers: Sequence[str | None],
        hands: Sequence[Iterable[int]],
        cards: Iterable[Card],
        pot: Sequence[Card] = (),
    ) -> "Position":
        worths = tuple(sorted(worth(rules, powers, [card]) for card in cards))
        return cls((tuple(sorted(hands[0])), tuple(sorted(hands[1]))), worths, worth(rules, powers, pot), rules.tie)

    @property
    def spare_bids(self) -> bool:
        return len(self.hands[0]) > len(self.cards)

    def gains(self, pot: Worth) -> tuple[float, float, float]:
        """What equal bids, a higher first bid and a lower one add to the margin, so that a sign picks one."""
        mine, theirs = pot
        return tie_share(self.tie) * (mine - theirs), mine, -theirs

    def after_tie(self, contest: Pile) -> Pile:
        return contest if self.tie == "carry" and contest[0] else (contest[0], NOTHING)


def worth(rules: AuctionRules, powers: Sequence[str | None], cards: Sequence[Card]) -> Worth:
    return rules.worth(cards, powers[0]), rules.worth(cards, powers[1])


def tie_share(tie: str) -> float:
    """How much of a tied pot's worth each player scores at once."""
    return 0.5 if tie == "split" else 0.0


def choices(hand: Hand) -> Hand:
    """The different bids in a hand."""
    return tuple(dict.fromkeys(hand))


def kept(hand: Hand, bid: int, turns: int) -> Hand:
    """The bids that matter for the `turns` after this one.

    A higher bid is never worse to hold, since it can stand in for a lower one. So where a hand outlasts
    the pile, best play has no use for its lowest bids.
    """
    at = hand.index(bid)
    return (hand[:at] + hand[at + 1 :])[len(hand) - 1 - turns :]


def outcomes(hands: tuple[Hand, Hand]) -> NDArray[np.int64]:
    """For each pair of choices: 1 where the first player's is higher, 0 for a tie, and -1 where it is lower."""
    signs: NDArray[np.int64] = np.sign(np.subtract.outer(choices(hands[0]), choices(hands[1])))
    return signs
