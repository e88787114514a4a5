"""The cards' side of a round: each pile and pot that can come up, whatever the hands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.solver.position import NOTHING, Pile, Position, joined


class Piles(NamedTuple):
    """Every pile with some number of cards left, and every contest that turning one of them starts.

    A contest has a row of `gains`, and `leaves` one pile of the next turn if it is won and another if it is tied.
    `contests` has the contest for each card of each pile. Piles and contests are both in order of how many ties
    in a row they need, so those within reach of a chain of n are the first `pile_counts[n]` and `contest_counts[n]`.
    """

    numbers: dict[Pile, int]
    contests: NDArray[np.int32]
    gains: NDArray[np.float64]
    leaves: NDArray[np.int32]
    pile_counts: NDArray[np.int64]
    contest_counts: NDArray[np.int64]


def turned(pile: Pile, at: int) -> Pile:
    cards, pot = pile
    return cards[:at] + cards[at + 1 :], joined(pot, cards[at])


def _following(root: Position, contests: Collection[Pile], needs: Sequence[int]) -> dict[Pile, int]:
    """The piles that some contests can leave, each with the ties in a row that it needs."""
    following = {(cards, NOTHING): 0 for cards, _ in contests}
    for contest, chain in zip(contests, needs, strict=True):
        following.setdefault(root.after_tie(contest), chain + 1)
    return following


def reachable(root: Position, first: Sequence[Pile]) -> list[Piles]:
    """The piles with no card left, with one, and so on up to those that the `first` contests leave."""
    turns, chains, levels = len(first[0][0]), _following(root, first, [0] * len(first)), []
    for size in range(turns, -1, -1):
        found: dict[Pile, int] = {}
        needs: list[int] = []
        contests = []
        for pile, chain in chains.items():
            for at in range(size):
                number = found.setdefault(turned(pile, at), len(found))
                contests.append(number)
                if number == len(needs):
                    needs.append(chain)
        following = _following(root, found, needs)
        index = _numbered(following)
        leaves = [(index[contest[0], NOTHING], index[root.after_tie(contest)]) for contest in found]
        lengths = np.arange(turns + 2)
        levels.append(
            Piles(
                _numbered(chains),
                np.array(contests, np.int32).reshape(len(chains), size),
                np.array([root.gains(pot) for _, pot in found], np.float64),
                np.array(leaves, np.int32),
                np.searchsorted(list(chains.values()), lengths, "right"),
                np.searchsorted(needs, lengths, "right"),
            )
        )
        chains = following
    return levels[::-1]


def _numbered(piles: dict[Pile, int]) -> dict[Pile, int]:
    return {pile: number for number, pile in enumerate(piles)}
