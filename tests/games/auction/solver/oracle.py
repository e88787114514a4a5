"""Best play the slow way: the referee makes every move, and SciPy solves every matrix."""

from statistics import fmean

import numpy as np
from scipy.optimize import linprog

from engine.core.referee import TABLE
from engine.games.auction.rules import scoring
from engine.games.auction.solver.position import Position
from tests.playing import rules_like

TIES = ("carry", "discard", "split")


def scipy_value(game):
    rows, columns = game.shape
    if rows == 1 or columns == 1:
        return game.min(1).max()
    found = linprog(
        [0] * rows + [-1],
        np.c_[-game.T, np.ones(columns)],
        np.zeros(columns),
        [[1] * rows + [0]],
        [1],
        [(0, None)] * rows + [(None, None)],
    )
    return -found.fun


def most_often(game, row):
    """The highest chance that any best mix gives a row."""
    rows, columns = game.shape
    floor = np.full(columns, 1e-11 - scipy_value(game))
    return -linprog(-np.eye(rows)[row], -game.T, floor, [[1] * rows], [1]).fun


def one_round(cards, bids, tie="carry", **keys):
    return rules_like("mana", cards=list(cards), bids=list(bids), rounds=1, tie=tie, **keys)


def position_of(state):
    return Position.of(state.rules, state.powers, state.hands, state.unseen, state.pot)


class Oracle:
    """For one game of one round."""

    def __init__(self):
        self.values, self.games = {}, {}

    def value(self, state):
        """Before a card is turned."""
        if not state.need():
            return 0
        key = state.hands, state.unseen, tuple(sorted(state.pot))
        if key not in self.values:
            self.values[key] = fmean(self._solved(self.matrix(state, card)) for card in state.unseen)
        return self.values[key]

    def matrix(self, state, card):
        state = state.apply(state.need().met({TABLE: card}))
        first, second = (sorted(set(state.options(seat))) for seat in range(2))
        return np.array([[self._after(state, mine, theirs) for theirs in second] for mine in first])

    def _after(self, state, mine, theirs):
        state = state.apply(state.need().met({0: mine, 1: theirs}))
        won, lost = scoring.score(state.rules, state.history[-1:], state.powers)
        return float(won - lost) + self.value(state)

    def _solved(self, game):
        key = game.shape, game.tobytes()
        if key not in self.games:
            self.games[key] = scipy_value(game)
        return self.games[key]
