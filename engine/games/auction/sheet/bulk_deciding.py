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
    for bid in bids.T if len(rules.bids) > rules.pile_size else ():
        hands[np.arange(len(bids)), (hands == bid[:, None]).argmax(axis=1)] = -1
    return np.sort(hands, axis=1)[:, rules.pile_size :]


def decided(rules: AuctionRules, first_won: Array, bids: Array, worth: Array, pots: Array, standings: Array) -> Array:
    """Each game's last turn before which the loser could still draw level. `pots` are what was carried into a turn."""
    pairs = (np.where(first_won[:, None, None], one[..., ::-1], one) for one in (bids, worth, pots, standings))
    (their_bids, own_bids), (theirs, own), (their_pot, own_pot), points = (np.moveaxis(one, 2, 0) for one in pairs)
    found, later, games = np.ones(len(bids), np.int64), np.zeros(len(bids), np.int64), np.arange(len(bids))
    for at in range(rules.turns - 1, 0, -1):
        left = rules.pile_size - at % rules.pile_size
        rest, now, pile = np.s_[games, at : at + left], np.s_[games, at], np.s_[at + left - rules.pile_size : at + left]
        hands = (np.hstack([one[rest], _unspent(rules, one[games, pile])]) for one in (their_bids, own_bids))
        rivals, winners = (np.sort(hand, axis=1) for hand in hands)
        rivals, winners = rivals[:, -left:], winners[:, :left]
        held = np.minimum((np.arange(left) + (rivals[:, None] >= winners[..., None]).sum(axis=2)).min(axis=1), left)
        beats = (held == 0) | (-_least(-rivals, held) > _least(winners, held))
        taken = np.where(beats, held, (held - 1) * (rivals[:, -1] > winners[:, 0]))
        taking = theirs[rest].sum(axis=1) - _least(theirs[rest] + own[rest], left - taken)
        tying = np.where(taken < held, -_least(own[rest], left - held), -(2**40))
        with_pot = taking + np.where(taken > 0, their_pot[now], -own_pot[now])
        gain = np.maximum(with_pot, tying - own_pot[now] * (held < left))
        in_doubt = gain + later[games] + points[0][games, at - 1] >= points[1][games, at - 1]
        later[games] += np.maximum(taking, tying) * (left == rules.pile_size)
        found[games[in_doubt]], games = at + 1, games[~in_doubt]
    return found
