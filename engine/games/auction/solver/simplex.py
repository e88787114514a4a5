"""Matrix games in NumPy, many at a time: for best mixes, and for values where nothing may wait for a compiler."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.solver.position import Floats

_TINY = 1e-9
_NO_COST = 1e-7
"""Of the span of a game's payoffs. Anything smaller is rounding."""
_PATIENCE = 40


class Equilibrium(NamedTuple):
    """`mixes` and `costs` have the row player's choices, then the column player's.

    A choice's cost is how much worse it does than `value` against the other's mix. It is 0 exactly where some best
    play makes that choice, and then the choice is in the mix.
    """

    value: float
    mixes: tuple[Floats, Floats]
    costs: tuple[Floats, Floats]


def _tableaux(games: Floats) -> tuple[Floats, NDArray[np.int64], Floats, Floats]:
    """The column player's linear programs, their first bases, and how the payoffs were shifted and scaled."""
    count, rows, columns = games.shape
    least = games.min((1, 2))
    span = games.max((1, 2)) - least
    span[span < _TINY] = 1
    table = np.zeros((count, rows + 1, columns + rows + 1))
    table[:, :rows, :columns] = (games - least[:, None, None]) / span[:, None, None] + 1
    table[:, :rows, columns:-1] = np.eye(rows)
    table[:, :rows, -1] = 1
    table[:, rows, :columns] = -1
    return table, np.tile(np.arange(columns, columns + rows), (count, 1)), least, span


def _climb(tables: Floats, bases: NDArray[np.int64]) -> None:
    """Pivot each table to its optimum: by the steepest column, then by Bland's rule, which cannot cycle."""
    live, table, pivots = np.arange(len(tables)), tables, 0
    while True:
        slopes = table[:, -1, :-1]
        rising = slopes.min(1) < -_TINY
        if not rising.all():
            tables[live[~rising]] = table[~rising]
            live, table, slopes = live[rising], table[rising], slopes[rising]
            if not len(live):
                return
        each, careful = np.arange(len(live)), pivots > _PATIENCE
        column = (slopes < -_TINY).argmax(1) if careful else slopes.argmin(1)
        entries = table[each, :, column]
        usable = entries[:, :-1] > _TINY
        ratios = np.divide(table[:, :-1, -1], entries[:, :-1], out=np.full(usable.shape, np.inf), where=usable)
        tightest = ratios <= ratios.min(1, keepdims=True) + _TINY / 1000
        row = np.where(tightest, -bases[live] if careful else entries[:, :-1], -np.inf).argmax(1)
        pivot_row = table[each, row] / entries[each, row, None]
        table -= entries[:, :, None] * pivot_row[:, None, :]
        table[each, row] = pivot_row
        bases[live, row] = column
        pivots += 1


def values(games: Floats) -> Floats:
    """Each game's value to the row player."""
    found: Floats = games.min(2).max(1)
    mixed = np.flatnonzero(games.max(1).min(1) - found > _TINY)
    if len(mixed):
        tables, bases, least, span = _tableaux(games[mixed])
        _climb(tables, bases)
        found[mixed] = (1 / tables[:, -1, -1] - 1) * span + least
    return found


def best_mix(game: Floats) -> Floats:
    """The row player's best mix. Where there are several, it is one that holds every row that any of them holds."""
    columns, rows = game.shape
    tables, bases, _, _ = _tableaux(-game.T[None])
    _climb(tables, bases)
    table, basis = tables[0], bases[0]
    free = table[-1, :-1] <= _TINY
    if free.sum() > rows:
        # Stay among the best mixes, push each chance and each of the opponent's costs in turn as high as it goes,
        # and take the mean. By Goldman and Tucker's theorem every choice then has either a chance or a cost.
        table[:, :-1] *= free
        goals = -np.eye(rows + columns, rows + columns + 1)
        goals[basis] += table[:-1]
        tables, bases = np.tile(table, (free.sum(), 1, 1)), np.tile(basis, (free.sum(), 1))
        tables[:, -1] = goals[free]
        _climb(tables, bases)
    weights = np.bincount(bases.ravel(), tables[:, :-1, -1].ravel(), rows + columns)[:columns]
    weights[weights < _TINY * weights.sum()] = 0
    mix: Floats = weights / weights.sum()
    return mix


def equilibrium(game: Floats) -> Equilibrium:
    first, second = best_mix(game), best_mix(-game.T)
    value, rounding = float(first @ game @ second), _NO_COST * max(float(np.ptp(game)), 0.01)
    lost, conceded = value - game @ second, first @ game - value
    costs = (
        np.where((first > 0) | (lost < rounding), 0, lost),
        np.where((second > 0) | (conceded < rounding), 0, conceded),
    )
    return Equilibrium(value, (first, second), costs)
