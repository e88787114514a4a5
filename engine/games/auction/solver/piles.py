"""The cards' side of a round: each pile and pot that can come up, whatever the hands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.solver.position import NOTHING, Worth

Pile = tuple[tuple[Worth, ...], Worth]
"""The cards not yet turned, and the pot. Pots of equal worth are one."""


class Piles(NamedTuple):
    """Every pile with some number of cards left, and every contest that turning one of them starts.

    A contest is for a row of `pots`, and `leaves` one pile of the next turn if it is won and another if it is tied.
    `contests` has the contest for each card of each pile. Piles and contests are both in order of how many ties
    in a row they need, so those within reach of a chain of n are the first `pile_counts[n]` and `contest_counts[n]`.
    """

    numbers: dict[Pile, int]
    contests: NDArray[np.int32]
    pots: NDArray[np.float64]
    leaves: NDArray[np.int32]
    pile_counts: NDArray[np.int64]
    contest_counts: NDArray[np.int64]


def turned(pile: Pile, at: int) -> Pile:
    cards, pot = pile
    return cards[:at] + cards[at + 1 :], (pot[0] + cards[at][0], pot[1] + cards[at][1])


def after_tie(contest: Pile, carry: bool) -> Pile:
    return contest if carry and contest[0] else (contest[0], NOTHING)


def reachable(starts: Sequence[Pile], carry: bool) -> list[Piles]:
    """The piles with no card left, with one, and so on up to `starts`, where each needs a tie more than the last."""
    turns = len(starts[0][0])
    chains, levels = {pile: chain for chain, pile in enumerate(starts)}, []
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
        following = {(cards, NOTHING): 0 for cards, _ in found}
        for contest, chain in zip(found, needs, strict=True):
            following.setdefault(after_tie(contest, carry), chain + 1)
        index = _numbered(following)
        leaves = [(index[contest[0], NOTHING], index[after_tie(contest, carry)]) for contest in found]
        lengths = np.arange(turns + len(starts))
        levels.append(
            Piles(
                _numbered(chains),
                np.array(contests, np.int32).reshape(len(chains), size),
                np.array([pot for _, pot in found], np.float64),
                np.array(leaves, np.int32),
                np.searchsorted(list(chains.values()), lengths, "right"),
                np.searchsorted(needs, lengths, "right"),
            )
        )
        chains = following
    return levels[::-1]


def _numbered(piles: dict[Pile, int]) -> dict[Pile, int]:
    return {pile: number for number, pile in enumerate(piles)}
