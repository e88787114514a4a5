"""A round as the solver sees it: two hands, and what each card is worth to each player."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.rules.cards import OWN, Card, face_value
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.settling import settle

Floats = NDArray[np.float64]
Hand = tuple[int, ...]
Worth = tuple[int, ...]
"""To the first player, and to the second. Where they bear on who takes it, then also the face value, and a bit for
each player whose power shows."""
NOTHING: Worth = (0, 0)
Pile = tuple[tuple[Worth, ...], Worth]
"""The cards not yet turned, and the pot. Pots of equal worth are one."""


class Position(NamedTuple):
    """Before a card is turned. Hands and cards are sorted, and `pot` is what ties have carried.

    `takers` is the referee's word on each kind of pot: who takes it after equal bids, and who after a higher first
    bid. 1 is the first player, -1 the second and 0 nobody. With `any_bid`, a low bid may be the better one to hold.
    """

    hands: tuple[Hand, Hand]
    cards: tuple[Worth, ...]
    pot: Worth
    tie: str
    takers: tuple[tuple[int, int], ...] = ()
    any_bid: bool = False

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
        held, carried = (tuple(sorted(hands[0])), tuple(sorted(hands[1]))), worth(rules, powers, pot)
        return cls(held, worths, carried, rules.tie, _takers(rules, tuple(powers)), rules.has_losses)

    @property
    def spare_bids(self) -> bool:
        return len(self.hands[0]) > len(self.cards)

    def bids_that_matter(self, turns: int) -> int:
        return len(self.hands[0]) if self.any_bid else turns

    def _taken_by(self, pot: Worth) -> tuple[int, int]:
        return self.takers[4 * (pot[2] < 0) + pot[3]] if self.takers else (0, 1)

    def gains(self, pot: Worth) -> tuple[float, float, float]:
        """What equal bids, a higher first bid and a lower one add to the margin, so that a sign picks one."""
        (mine, theirs, *_), (equal, higher) = pot, self._taken_by(pot)
        by_taker = (mine - theirs) / 2 if self.tie == "split" else 0.0, mine, -theirs
        return by_taker[equal], by_taker[higher], by_taker[-higher]

    def carries(self, pot: Worth) -> bool:
        return self.tie == "carry" and not self._taken_by(pot)[0]

    def after_tie(self, contest: Pile) -> Pile:
        return contest if contest[0] and self.carries(contest[1]) else (contest[0], NOTHING)


@lru_cache(maxsize=256)
def _takers(rules: AuctionRules, powers: tuple[str | None, ...]) -> tuple[tuple[int, int], ...]:
    def taker(face: int, shown: int, first_bid: int) -> int:
        card = Card(face, tuple(power for seat, power in enumerate(powers) if power and shown >> seat & 1))
        leaders = settle(rules, (), (1, 1), (card,), {0: first_bid, 1: 0}, powers).leaders
        return (0 in leaders) - (1 in leaders)

    kinds = product((0, -1), range(4)) if rules.has_losses or rules.tie_break else ()
    return tuple((taker(face, shown, 0), taker(face, shown, 1)) for face, shown in kinds)


def worth(rules: AuctionRules, powers: Sequence[str | None], cards: Sequence[Card]) -> Worth:
    both = rules.worth(cards, powers[0]), rules.worth(cards, powers[1])
    if not (cards and (rules.has_losses or rules.tie_break)):
        return both
    shown = sum(any(power in card.symbols for card in cards) << seat for seat, power in enumerate(powers))
    return *both, face_value(cards) * rules.has_losses, shown * (OWN in rules.tie_break)


def joined(pot: Worth, card: Worth) -> Worth:
    if len(pot) == 2:
        return (pot[0] + card[0], pot[1] + card[1], *card[2:])
    return pot[0] + card[0], pot[1] + card[1], pot[2] + card[2], pot[3] | card[3]


def choices(hand: Hand) -> Hand:
    """The different bids in a hand."""
    return tuple(dict.fromkeys(hand))


def kept(hand: Hand, bid: int, turns: int) -> Hand:
    """The bids that matter for the `turns` after this one.

    Where no card is a loss, a higher bid is never worse to hold, since it can stand in for a lower one. So where a
    hand outlasts the pile, best play has no use for its lowest bids.
    """
    at = hand.index(bid)
    return (hand[:at] + hand[at + 1 :])[len(hand) - 1 - turns :]


def outcomes(hands: tuple[Hand, Hand]) -> NDArray[np.int64]:
    """For each pair of choices: 1 where the first player's is higher, 0 for a tie, and -1 where it is lower."""
    signs: NDArray[np.int64] = np.sign(np.subtract.outer(choices(hands[0]), choices(hands[1])))
    return signs
