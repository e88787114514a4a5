"""Two hands matter only by how their bids interleave: 2, 5 against 3, 5 plays just as 1, 9 against 4, 9 does.

A pattern is both hands merged in rising order, with a set bit for each of the first player's bids. It is written
twice, with equal bids one way round and then the other, and both fit in one number.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.solver.position import Hand, kept

MOST_BIDS = 15
_HALF = 2 * MOST_BIDS
_LOWER = (1 << _HALF) - 1

Whole = NDArray[np.int64]


class Patterns(NamedTuple):
    """Every pattern that play can reach with some number of bids left. `keys` is sorted.

    `signs` says who wins each pair of bids, and `children` which pattern of the next turn it leaves.
    `chains` is the most tied turns in a row that can lead to a pattern, and so the most cards in its pot.
    """

    keys: Whole
    signs: NDArray[np.int8]
    children: NDArray[np.int32]
    chains: Whole

    def after(self, hands: tuple[Hand, Hand], bids: Sequence[Sequence[int]]) -> Whole:
        """The pattern that each pair of the two players' `bids` leaves of hands that are a turn older."""
        turns = self.signs.shape[1]
        first, second = ([kept(hand, bid, turns) for bid in own] for hand, own in zip(hands, bids, strict=True))
        left = np.array(first, np.int64)[:, None, :], np.array(second, np.int64)[None, :, :]
        return np.searchsorted(self.keys, _keys(*left))

    def twins(self) -> Whole:
        """For each pattern, the first of itself and the one with the hands swapped."""
        own, full = np.arange(len(self.keys)), (1 << 2 * self.signs.shape[1]) - 1
        swapped = (self.keys & _LOWER ^ full) << _HALF | (self.keys >> _HALF ^ full)
        at = np.minimum(np.searchsorted(self.keys, swapped), own)
        return np.where((self.keys[at] == swapped) & (self.chains[at] == self.chains), at, own)


def _keys(first: Whole, second: Whole) -> Whole:
    places, mine, theirs = np.arange(first.shape[-1]), first[..., :, None], second[..., None, :]
    beaten, met = ((1 << (below.sum(-1) + places)).sum(-1) for below in (mine > theirs, mine >= theirs))
    keys: Whole = beaten << _HALF | met
    return keys


def _without(bits: Whole, place: Whole) -> Whole:
    return bits & ((1 << place) - 1) | bits >> (place + 1) << place


def _play(merged: Whole, size: int) -> tuple[NDArray[np.bool_], Whole]:
    """For each pair of bids in merged hands: whether the first player's comes later, and what is left."""
    bits = merged[:, None] >> np.arange(2 * size) & 1
    mine = np.nonzero(bits)[1].reshape(-1, size, 1)
    theirs = np.nonzero(1 - bits)[1].reshape(-1, 1, size)
    later = mine > theirs
    return later, _without(_without(merged[:, None, None], mine), theirs - ~later)


def reachable(hands: tuple[Hand, Hand], turns: int, carry: bool) -> list[Patterns]:
    """The patterns with no bid left, with one, and so on up to `turns`."""
    first, second = (np.array(hand[len(hand) - turns :], np.int64) for hand in hands)
    expand = _remembered if turns <= 7 else _expand
    return expand(int(_keys(first, second)), turns, carry, len(hands[0]) > turns)


def _expand(root: int, turns: int, carry: bool, spare_bids: bool) -> list[Patterns]:
    keys, chains, levels = np.array([root]), np.zeros(1, np.int64), []
    for size in range(turns, 0, -1):
        wins, beaten = _play(keys >> _HALF, size)
        meets, met = _play(keys & _LOWER, size)
        next_keys, found = np.unique(beaten << _HALF | met, return_inverse=True)
        signs, children = wins.astype(np.int8) + meets - np.int8(1), found.reshape(wins.shape).astype(np.int32)
        levels.append(Patterns(keys, signs, children, chains))
        # Spare bids are in no pattern, yet they can tie on any turn.
        next_chains = np.full(len(next_keys), turns - size + 1 if carry and spare_bids else 0)
        if carry:
            tied = signs == 0
            np.maximum.at(next_chains, children[tied], chains[np.nonzero(tied)[0]] + 1)
        keys, chains = next_keys, next_chains
    return [Patterns(keys, np.zeros((1, 0, 0), np.int8), np.zeros((1, 0, 0), np.int32), chains), *reversed(levels)]


_remembered = lru_cache(maxsize=256)(_expand)
