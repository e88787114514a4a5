"""What the expert believes about its opponent: their power, and their way of bidding.

Each guess pairs a power with a habit, and gives every bid a chance. Bayes's rule weighs the guesses by the bids
seen so far. The habits are the plain bots' ways of bidding, each followed to the letter, mostly, loosely or barely;
and bidding at random.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.referee import TABLE, Seat, Step
from engine.games.auction.play.bots import BOTS
from engine.games.auction.rules import referee
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState, AuctionView
from engine.games.auction.solver.position import Floats, choices

_MODELS = [bot.choose for name, bot in BOTS.items() if name != "random"]


class _Manner(NamedTuple):
    """How closely a model is followed: `blur` is a share of the range of bids, and `slips` are made at random.

    `trust` is how far the expert leaves safe play to exploit it. Even the loosest manner has some: one game seldom
    tells it from random bidding, which would otherwise go unpunished.
    """

    blur: float
    slips: float
    trust: float
    prior: float


_MANNERS = (
    _Manner(0.001, 0.02, 0.97, 0.1),
    _Manner(0.001, 0.25, 0.9, 0.05),
    _Manner(0.12, 0.1, 0.75, 0.25),
    _Manner(0.3, 0.25, 0.6, 0.45),
)
_RANDOM = _Manner(0, 1, 1, 0.15)
_HABITS = [manner._replace(prior=manner.prior / len(_MODELS)) for manner in _MANNERS for _ in _MODELS]
_BLUR, _SLIPS, _TRUST, _PRIOR = np.array([*_HABITS, _RANDOM]).T
_CHANGE_OF_HABIT = 0.01


class Belief(NamedTuple):
    """For each of `powers`: its chance, and the part of that chance which can be trusted to make each choice.

    The trusted part is in two: `by_habit`, and `by_chance` for an opponent who bids at random.
    """

    powers: tuple[str | None, ...]
    chances: Floats
    by_habit: Floats
    by_chance: Floats


class _Evidence(NamedTuple):
    """The game as it would stand under each power, with a card turned, and what each guess expects of it."""

    states: tuple[AuctionState, ...]
    weights: Floats
    expected: Floats


class _Table(NamedTuple):
    rules: AuctionRules
    rival: Seat
    known: tuple[str | None, ...]

    @property
    def suspects(self) -> tuple[str | None, ...]:
        if self.known[self.rival] is not None or not self.rules.powers:
            return (self.known[self.rival],)
        return tuple(power for power in self.rules.powers if power not in self.known)


def belief(view: AuctionView, rival: Seat) -> Belief:
    table = _Table(view.rules, rival, view.powers)
    cards = (*(turn.pot[-1] for turn in view.history), view.pot[-1])
    _, weights, expected = _evidence(table, cards, tuple((turn.bids[0], turn.bids[1]) for turn in view.history))
    trusted = (weights * _TRUST)[:, :, None] * expected
    return Belief(table.suspects, weights.sum(1), trusted[:, :-1].sum(1), trusted[:, -1])


@lru_cache(maxsize=512)
def _evidence(table: _Table, cards: tuple[Card, ...], bids: tuple[tuple[int, int], ...]) -> _Evidence:
    """Remembered, so that a turn costs one step however long the game has been."""
    if bids:
        before, weights, expected = _evidence(table, cards[:-1], bids[:-1])
        made = choices(before[0].hands[table.rival]).index(bids[-1][table.rival])
        weights = weights * expected[:, :, made]
        weights /= weights.sum()
        weights = (1 - _CHANGE_OF_HABIT) * weights + _CHANGE_OF_HABIT * weights.sum(1, keepdims=True) * _PRIOR
        states = [state.apply(Step("bid", state.round, state.turn, dict(enumerate(bids[-1])))) for state in before]
    else:
        weights = np.tile(_PRIOR, (len(table.suspects), 1)) / len(table.suspects)
        states = [_dealt(table, power) for power in table.suspects]
    turned = tuple(state.apply(Step("card", state.round, state.turn, {TABLE: cards[-1]})) for state in states)
    return _Evidence(turned, weights, _expected(turned, table.rival))


def _dealt(table: _Table, power: str | None) -> AuctionState:
    return referee.start(table.rules).apply(Step("power", 0, 0, {**dict(enumerate(table.known)), table.rival: power}))


def _expected(states: tuple[AuctionState, ...], rival: Seat) -> Floats:
    """For each power and habit, the chance of each of the rival's choices."""
    views, rng = [state.view(rival) for state in states], Random(0)
    full, (bids, copies) = views[0].rules.full_hand, np.unique(views[0].options, return_counts=True)
    aims = np.array([[model(view, rng) for model in _MODELS] * len(_MANNERS) for view in views])
    misses = (bids - aims[:, :, None]) / max(full[-1] - full[0], 1)
    near = np.exp(-0.5 * (misses / _BLUR[:-1, None]) ** 2)
    expected: Floats = np.tile(_SLIPS[:, None] * copies / copies.sum(), (len(views), 1, 1))
    expected[:, :-1] += (1 - _SLIPS[:-1, None]) * near / near.sum(2, keepdims=True)
    return expected
