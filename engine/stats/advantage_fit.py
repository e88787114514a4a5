"""How many points a power or a seat is worth, once the strength of each player is allowed for.

A seat's score, less the mean at its table, is fitted by least squares as the sum of what its player, its power
and its place in the order are worth. So an edge counts only as far as the same players did better with a thing
than without it.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from engine.stats.source import Source

Grid = NDArray[Any]
"""A row for each line-up and a column for each seat."""

MOST_PLAYERS = 100
"""The busiest so many get a strength of their own. The others' skill counts as luck."""


class Lineups(NamedTuple):
    """Scored games, summed wherever the same players sat in the same order with the same powers.

    `players` and `powers` are codes, and -1 is an unknown power. `first` is -1 where nobody went first.
    """

    games: NDArray[Any]
    first: NDArray[Any]
    players: Grid
    powers: Grid
    leads: Grid
    squares: Grid
    wins: Grid

    def only(self, rows: NDArray[Any]) -> "Lineups":
        return Lineups(*(column[rows] for column in self))

    @property
    def seats(self) -> int:
        return int(self.players.shape[1])

    @property
    def places(self) -> Grid:
        """Each seat's place in the order of play, from 0."""
        places: Grid = (np.arange(self.seats) - np.maximum(self.first, 0)[:, None]) % self.seats
        return places


class Edge(NamedTuple):
    """`points` is the margin that one power or place adds, with its standard `error`.

    Where it cannot be told from who played, the error is infinite. `swapped` is the share of its games that tell.
    """

    code: int
    games: int
    wins: int
    mean_lead: float
    points: float = 0
    error: float = math.inf
    freedom: int = 0
    swapped: float = 0

    def chance(self) -> float:
        """Of an edge as large as this, and the same way, if there were none."""
        from scipy.special import stdtr  # Slow to import, and most commands never need it.

        return float(stdtr(self.freedom, -abs(self.points) / self.error)) if self.freedom else 0.5


def lineups(source: Source, powers: Sequence[str], apart: bool = False) -> Lineups:
    """A power's code is its place in `powers`. With `apart`, each game has its own row."""
    seats = range(source.rules.seats)
    columns = ", ".join(
        f"any_value({name}) FILTER (seat = {seat}) AS {name}{seat}"
        for name in ("who", "held", "lead")
        for seat in seats
    )
    sums = ", ".join(
        f"who{s}, held{s}, sum(lead{s}) AS leads{s}, sum(lead{s} ** 2) AS squares{s}, "
        f"count(*) FILTER (winner = {s}) AS wins{s}"
        for s in seats
    )
    found = source.query(
        f"""
        WITH seated AS (
            SELECT game_id, seat, lead, hash(player_id, bot) AS who,
                   coalesce(list_position(?::VARCHAR[], power), 0) - 1 AS held
            FROM chosen_seats WHERE lead IS NOT NULL
        ),
        tables AS (SELECT game_id, {columns} FROM seated GROUP BY game_id)
        SELECT {"game_id," if apart else ""} coalesce(first, -1) AS opener, count(*) AS games, {sums}
        FROM tables JOIN chosen USING (game_id) GROUP BY ALL ORDER BY ALL
        """,
        list(powers),
    )

    def grid(name: str) -> Grid:
        return found.select(pl.col(f"{name}{seat}") for seat in seats).to_numpy()

    players = np.unique(grid("who"), return_inverse=True)[1].reshape(-1, len(seats))
    games, first = found["games"].to_numpy(), found["opener"].to_numpy()
    return Lineups(games, first, players, grid("held"), grid("leads"), grid("squares"), grid("wins"))


def _regulars(table: Lineups) -> Grid:
    """Codes from 1 for the players who get a strength, and 0 for the rest. One game cannot skew the others."""
    played = np.bincount(table.players.ravel(), np.repeat(table.games, table.seats))
    busiest = np.argsort(-played, kind="stable")[:MOST_PLAYERS]
    regulars = busiest[played[busiest] > 1]
    codes = np.zeros(len(played), int)
    codes[regulars] = np.arange(1, len(regulars) + 1)
    return codes[table.players]


def _centred(values: Grid) -> Grid:
    centred: Grid = values - values.mean(axis=1, keepdims=True)
    return centred


class _Allowance:
    """Takes out of any values the part that some factors, such as who played, can explain."""

    def __init__(self, table: Lineups, factors: Sequence[Grid]) -> None:
        self.games, self.columns, self.size = table.games, [], 0
        for codes in factors:
            self.columns.append(codes + self.size)
            self.size += int(codes.max()) + 1
        cells = [(seat, columns[:, seat]) for columns in self.columns for seat in range(table.seats)]
        products = sum(
            ((seat == other) - 1 / table.seats) * np.bincount(a * self.size + b, self.games, self.size**2)
            for seat, a in cells
            for other, b in cells
        )
        scales, axes = np.linalg.eigh(np.reshape(products, (self.size, self.size)))
        real = scales > 1e-10 * self.games.sum()
        self.rank, self.inverse = int(real.sum()), axes[:, real] / scales[real] @ axes[:, real].T

    def rest(self, values: Grid) -> Grid:
        weighted = (values * self.games[:, None]).ravel()
        worth = self.inverse @ sum(np.bincount(columns.ravel(), weighted, self.size) for columns in self.columns)
        rest: Grid = values - _centred(np.sum([worth[columns] for columns in self.columns], axis=0))
        return rest


def edges(table: Lineups, held: Grid, others: Sequence[Grid] = ()) -> list[Edge]:
    """An edge for each code in `held`, allowing for the players and for `others`, which are codes from 0."""
    if not len(table.games):
        return []
    games, seats = table.games, table.seats
    allowance = _Allowance(table, [_regulars(table), *others])
    scale = (seats - 1) / seats
    means = table.leads / games[:, None] * scale
    within = (table.squares.sum(axis=1) * scale**2 - games * (means**2).sum(axis=1)).clip(0)
    unexplained = allowance.rest(means)
    contrasts = int(games.sum()) * (seats - 1)
    freedom = contrasts - allowance.rank - 1
    found = []
    for code in np.unique(held):
        holds = held == code
        times = int(games @ holds.sum(axis=1))
        edge = Edge(int(code), times, int(table.wins[holds].sum()), float(table.leads[holds].sum() / times))
        varied = allowance.rest(_centred(holds))
        says = (varied**2).sum(axis=1)
        if (told := float(games @ says)) > 1e-6:
            edge = edge._replace(swapped=told / (times * scale))
        if edge.swapped and freedom > 0:
            points = float(games @ (varied * unexplained).sum(axis=1)) / told
            misses = within + games * ((unexplained - points * varied) ** 2).sum(axis=1)
            # The games that tell may swing more than the rest, so the larger of the two estimates is taken.
            scatter = max(misses.sum(), misses @ says / told * games.sum())
            # Scores are coarse: a few games with the very same margin must not pass for certainty.
            error = math.sqrt((scatter + 1) / freedom / told)
            edge = edge._replace(points=points, error=error, freedom=freedom)
        found.append(edge)
    return found
