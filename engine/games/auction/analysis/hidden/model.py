"""How a bid follows from a power, and so what an opponent can believe after each turn.

A player aims at a bid in proportion to what the pot is worth to them, and the further a bid in hand is from that
aim, the less likely it is. Each player keeps one style for a game, which the opponent must work out as well.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from engine.games.auction.analysis.hidden.plays import Array, Plays, distinct_bids
from engine.games.auction.rules.keys import AuctionRules


class BiddingStyle(NamedTuple):
    """`care` is how fast a bid gets less likely with its distance from the aim, the highest bid being 1 away from 0.

    `blocking` is the part of the aim that follows the pot's worth to the other powers, and `above` is added to it.
    """

    care: float
    blocking: float = 0
    above: float = 0


STYLES = (BiddingStyle(0), *(BiddingStyle(care, *aim) for aim in ((0, 0), (0, 0.1), (0.5, 0)) for care in (4, 10, 25)))
WHIM = 0.1
"""The share of bids that ignore the aim, as a bluff does."""
FOLDS = 4
_TRUSTS = np.linspace(0.1, 1.2, 12)
_DOUBTS = np.array([0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.5])


class Model(NamedTuple):
    """`mix` is how common each style is. `trust` scales all evidence: below 1, people fit the styles loosely.

    `doubt` is the chance that the bids mislead altogether, so that a blind guess would be as good.
    """

    mix: Array
    trust: float
    doubt: float


UNFITTED = Model(np.array([0.25, *[0.75 / (len(STYLES) - 1)] * (len(STYLES) - 1)]), 0.7, 0.06)


def aims(rules: AuctionRules, plays: Plays, style: BiddingStyle) -> Array:
    """By game, turn and power, as a share of the highest bid. The best single card meets the highest bid."""
    best = np.array([rules.best_worth[power] for power in rules.powers])

    def stake(own: Array) -> Array:
        others = (own.sum(axis=-1, keepdims=True) - own) / (len(best) - 1)
        mixed: Array = (1 - style.blocking) * own + style.blocking * others
        return mixed

    return np.minimum(stake(plays.worths) / np.maximum(stake(best), 1) + style.above, 1)


def heights(rules: AuctionRules) -> Array:
    """Each distinct bid as a share of the highest."""
    return distinct_bids(rules) / max(*rules.bids, 1)


def evidence(rules: AuctionRules, plays: Plays) -> Array:
    """By game, turn, seat, power and style: how likely the seat's bids so far are, against the likeliest."""
    hands, bids = plays.hands.astype(np.float32), np.maximum(plays.bids, 0)
    held, steps = np.maximum(hands.sum(axis=-1, keepdims=True), 1), heights(rules).astype(np.float32)
    logs = np.zeros((*bids.shape, len(rules.powers), len(STYLES)))
    for index, style in enumerate(STYLES):
        aim = aims(rules, plays, style).astype(np.float32)
        pull = np.exp(-style.care * np.abs(steps[:, None] - aim[:, :, None, :]))
        aimed = np.take_along_axis(pull, bids[..., None], axis=2) / np.maximum(hands @ pull, 1e-30)
        logs[..., index] = np.log((1 - WHIM) * aimed + WHIM / held)
    logs[plays.bids < 0] = 0
    logs = logs.cumsum(axis=1)
    likely: Array = np.exp(logs - logs.max(axis=(-2, -1), keepdims=True))
    return likely


def _logs(seen: Array, mix: Array) -> Array:
    logs: Array = np.log(seen.reshape(-1, len(mix)) @ mix + 1e-200).reshape(seen.shape[:-1])
    return logs


def fit(seen: Array, powers: Array) -> Model:
    """From games whose powers are known. `UNFITTED` counts as a few games more, so that a handful will do."""
    if not len(seen):
        return UNFITTED
    by_style = np.take_along_axis(seen[:, -1], powers[..., None, None], axis=2).reshape(-1, len(STYLES)) + 1e-200
    mix = UNFITTED.mix
    for _ in range(20):
        shares = by_style * mix / (by_style @ mix)[:, None]
        mix = (shares.sum(axis=0) + 4 * UNFITTED.mix) / (len(shares) + 4)
    return Model(mix, *_caution(_logs(seen[:, :: max(seen.shape[1] // 10, 1)], mix), powers))


def _caution(logs: Array, powers: Array) -> tuple[float, float]:
    """The trust and doubt with which the truth would have surprised each player's neighbour least."""
    kinds = logs.shape[-1]
    against_truth = (logs - np.take_along_axis(logs, powers[:, None, :, None], axis=3)).clip(max=500)
    ruled_out = (np.roll(powers, 1, axis=1)[..., None] == np.arange(kinds))[:, None]
    rivals = np.moveaxis(np.where(ruled_out, -np.inf, against_truth), 3, 0).reshape(kinds, -1)
    right = np.array([1 / np.exp(trust * rivals).sum(axis=0) for trust in _TRUSTS])
    surprise = np.array([-np.log((1 - doubt) * right + doubt / (kinds - 1)).sum(axis=1) for doubt in _DOUBTS])
    unusual = 4 * (_TRUSTS - UNFITTED.trust) ** 2 + np.log(_DOUBTS / UNFITTED.doubt)[:, None] ** 2 / 4
    doubt, trust = np.unravel_index(np.argmin(surprise / logs.shape[1] + unusual), surprise.shape)
    return float(_TRUSTS[trust]), float(_DOUBTS[doubt])


def beliefs(seen: Array, powers: Array, model: Model) -> Array:
    """By game, turn, observer, seat and power: the chance that the seat has it, once that turn is revealed.

    An observer knows their own power, and that no two players share one.
    """
    games, turns, seats, kinds, _ = seen.shape
    logs = model.trust * _logs(seen, model.mix)
    deals = np.array([*permutations(range(kinds), seats)])
    gives = (deals[..., None] == np.arange(kinds)).reshape(len(deals), -1).astype(float)
    believed = np.empty((games, turns, seats, seats, kinds))
    for observer in range(seats):
        others = np.sum([logs[:, :, seat, deals[:, seat]] for seat in range(seats) if seat != observer], axis=0)
        possible = (deals[:, observer] == powers[:, observer, None])[:, None]
        others = np.where(possible, others, -np.inf)
        weights = np.exp(others - others.max(axis=-1, keepdims=True))
        weights *= (1 - model.doubt) / weights.sum(axis=-1, keepdims=True)
        weights += model.doubt * possible / possible.sum(axis=-1, keepdims=True)
        believed[:, :, observer] = (weights @ gives).reshape(logs.shape)
    return believed


def held_out(rules: AuctionRules, plays: Plays) -> Array:
    """`beliefs` in every game, each by a model that was fitted to other games only."""
    seen, folds = evidence(rules, plays), np.arange(len(plays.ids)) % FOLDS
    believed = np.empty((*seen.shape[:3], *seen.shape[2:4]))
    for fold in np.unique(folds):
        out = folds == fold
        believed[out] = beliefs(seen[out], plays.powers[out], fit(seen[~out], plays.powers[~out]))
    return believed


def _of_others(believed: Array) -> Array:
    """With one axis for every pair of an observer and another seat."""
    return believed[:, :, ~np.eye(believed.shape[2], dtype=bool)]


def sureness(believed: Array, powers: Array) -> Array:
    """By game, turn and seat: the chance that its opponents, on average, give to its true power."""
    seats = powers.shape[1]
    truth = np.take_along_axis(believed, powers[:, None, None, :, None], axis=4)[..., 0]
    sure: Array = (truth * (1 - np.eye(seats))).sum(axis=2) / (seats - 1)
    return sure


def guesses(believed: Array, powers: Array) -> tuple[Array, Array]:
    """By game: how sure each observer was of their best guess at each other seat on each turn, and if it was right."""
    truth = np.broadcast_to(powers[:, None, None, :], believed.shape[:4])
    chances = _of_others(believed)
    said, right = chances.max(axis=-1), chances.argmax(axis=-1) == _of_others(truth)
    return said.reshape(len(powers), -1), right.reshape(len(powers), -1)
