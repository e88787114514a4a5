"""A copy of `rules/deciding.py` for many two-player games at once, in which no tie pays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.rules.keys import AuctionRules

Array = NDArray[Any]


def _least(values: Array, many: Array) -> Array:
    """The sum of each game's so many smallest values."""
    sums = np.pad(np.sort(values, axis=1).cumsum(axis=1), ((0, 0), (1, 0)))
    found: Array = sums[np.arange(len(sums)), many]
    return found


def _unspent(rules: AuctionRules, bids: Array) -> Array:
    hands = np.tile(rules.full_hand, (len(bids), 1))
    for bid in bids.T:
        hands[np.arange(len(bids)), (hands == bid[:, None]).argmax(axis=1)] = -1
    return np.sort(hands, axis=1)[:, rules.pile_size :]


def in_doubt(rules: AuctionRules, first_won: Array, bids: Array, worth: Array, pots: Array, standings: Array) -> Array:
    """Whether the loser could still draw level after each turn. `pots` are what was carried into a turn."""
    pairs = (np.where(first_won[:, None, None], one[..., ::-1], one) for one in (bids, worth, pots, standings))
    (their_bids, own_bids), (theirs, own), (their_pot, own_pot), points = (np.moveaxis(one, 2, 0) for one in pairs)
    found, later = np.zeros(theirs.shape, bool), np.zeros(len(bids), np.int64)
    for at in range(rules.turns - 1, 0, -1):
        left = rules.pile_size - at % rules.pile_size
        rest = np.s_[:, at : at + left]
        if left == 1:
            spare = [_unspent(rules, one[:, at + 1 - rules.pile_size : at + 1]) for one in (their_bids, own_bids)]
        rivals = np.sort(np.hstack([their_bids[rest], spare[0]]), axis=1)[:, -left:]
        winners = np.sort(np.hstack([own_bids[rest], spare[1]]), axis=1)[:, :left]
        held = np.minimum((np.arange(left) + (rivals[:, None] >= winners[..., None]).sum(axis=2)).min(axis=1), left)
        beats = (held == 0) | (-_least(-rivals, held) > _least(winners, held))
        taken = np.where(beats, held, (held - 1) * (rivals.max(axis=1) > winners[:, 0]))
        taking = theirs[rest].sum(axis=1) - _least(theirs[rest] + own[rest], left - taken)
        tying = np.where(taken < held, -_least(own[rest], left - held), -(2**40))
        with_pot = taking + np.where(taken > 0, their_pot[:, at], -own_pot[:, at])
        gain = np.maximum(with_pot, tying - own_pot[:, at] * (held < left))
        found[:, at - 1] = gain + later + points[0][:, at - 1] >= points[1][:, at - 1]
        later += np.maximum(taking, tying) * (left == rules.pile_size)
    return found
