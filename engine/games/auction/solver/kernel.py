"""The compiled inner loop: some tens of millions of small matrix games for a round of Mana.

It is written in plain loops over arrays, which Numba compiles in a few seconds and then keeps on disk.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from engine.games.compiling import entry

Array = NDArray[Any]

_TINY = 1e-11
_SMALLEST_PIVOT = 1e-9
_PATIENCE = 40
_FAST = {"contract", "nsz"}


@njit(error_model="numpy", fastmath=_FAST)  # type: ignore[untyped-decorator]
def matrix_value(table: Array, rows: int, columns: int, labels: Array) -> float:
    """The value to the row player of the game in the top left of `table`, which it overwrites.

    `table` needs a spare row and column, and `labels` a place for each row and column.
    """
    floor, ceiling, least, most, first = -np.inf, np.inf, np.inf, -np.inf, 0
    for i in range(rows):
        worst = table[i, 0]
        for j in range(1, columns):
            worst = table[i, j] if table[i, j] < worst else worst
        floor = worst if worst > floor else floor
        least = worst if worst < least else least
    for j in range(columns):
        best = table[0, j]
        for i in range(1, rows):
            best = table[i, j] if table[i, j] > best else best
        first = j if best < ceiling else first
        ceiling = best if best < ceiling else ceiling
        most = best if best > most else most
    span = most - least
    if ceiling - floor <= _TINY * span:
        return floor
    if rows == 2 and columns == 2:
        a, b, c = table[0, 1] - table[0, 0], table[1, 0] - table[0, 0], table[1, 1] - table[0, 0]
        return float(table[0, 0] + a * b / (a + b - c))

    # With payoffs scaled to lie from 1 to 2, the most that y can sum to under (table)y <= 1 is 1 / value.
    scale = 1.0 / span
    for i in range(rows):
        for j in range(columns):
            table[i, j] = (table[i, j] - least) * scale + 1.0
        table[i, columns] = 1.0
        labels[columns + i] = columns + i
    for j in range(columns):
        table[rows, j] = -1.0
        labels[j] = j
    table[rows, columns] = 0.0
    column, pivots = first, 0
    while column >= 0:
        # The steepest column is quickest but can cycle. Bland's rule, lowest labels first, cannot.
        careful = pivots > _PATIENCE
        row, tightest = -1, np.inf
        for i in range(rows):
            ratio = table[i, columns] / table[i, column] if table[i, column] > _SMALLEST_PIVOT else np.inf
            if careful and row >= 0 and abs(ratio - tightest) <= _TINY:
                row = i if labels[columns + i] < labels[columns + row] else row
            else:
                row = i if ratio < tightest else row
                tightest = ratio if ratio < tightest else tightest
        if row < 0:
            break
        inverse = 1.0 / table[row, column]
        table[row, column] = 1.0
        for j in range(columns + 1):
            table[row, j] *= inverse
        for i in range(rows + 1):
            if i != row:
                factor = table[i, column]
                table[i, column] = 0.0
                for j in range(columns + 1):
                    table[i, j] -= factor * table[row, j]
        labels[column], labels[columns + row] = labels[columns + row], labels[column]
        column, steepest, pivots = -1, -_TINY, pivots + 1
        for j in range(columns):
            if not careful:
                column = j if table[rows, j] < steepest else column
                steepest = table[rows, j] if table[rows, j] < steepest else steepest
            elif table[rows, j] < -_TINY and (column < 0 or labels[j] < labels[column]):
                column = j
    return float((1.0 / table[rows, columns] - 1.0) * span + least)


@entry(fastmath=_FAST)
def fill(
    chosen: Array,
    patterns: tuple[Array, Array, Array],
    piles: tuple[Array, Array, Array, Array, Array],
    later: tuple[Array, Array, Array],
    now: tuple[Array, Array, Array],
    scratch: tuple[Array, Array, Array, Array, Array, Array],
) -> None:
    """Work out `now`'s values for the `chosen` patterns, on every pile that each can meet, from the turn `later`."""
    signs, children, chains = patterns
    contests, gains, leaves, pile_counts, contest_counts = piles
    later_values, later_starts, later_sides = later
    values, starts, _ = now
    table, labels, results, places, sides, solved = scratch
    size = signs.shape[1]
    for at in range(len(chosen)):
        pattern = chosen[at]
        # Neighbouring bids that meet the other hand alike are one choice.
        rows = columns = cells = 0
        for i in range(size):
            new_row = i == 0
            for j in range(size):
                new_row = new_row or signs[pattern, i, j] != signs[pattern, i - 1, j]
            if not new_row:
                continue
            rows, columns = rows + 1, 0
            for j in range(size):
                new_column = j == 0
                for other in range(size):
                    new_column = new_column or signs[pattern, other, j] != signs[pattern, other, j - 1]
                if new_column:
                    child = children[pattern, i, j]
                    results[cells], places[cells] = signs[pattern, i, j], later_starts[child]
                    sides[cells] = later_sides[child]
                    cells, columns = cells + 1, columns + 1
        for contest in range(contest_counts[chains[pattern]]):
            shared, higher, lower = gains[contest, 0], gains[contest, 1], gains[contest, 2]
            won, tied = leaves[contest, 0], leaves[contest, 1]
            cell = np.uint64(0)
            for i in range(rows):
                for j in range(columns):
                    result = results[cell]
                    gain = higher if result > 0 else lower if result < 0 else shared
                    place = np.uint64(places[cell] + (tied if result == 0 else won))
                    table[i, j] = gain + sides[cell] * later_values[place]
                    cell += np.uint64(1)
            solved[contest] = matrix_value(table, rows, columns, labels)
        for pile in range(pile_counts[chains[pattern]]):
            total = 0.0
            for card in range(contests.shape[1]):
                total += solved[contests[pile, card]]
            values[starts[pattern] + pile] = total / contests.shape[1]
