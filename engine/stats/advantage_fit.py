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

from engine.stats.intervals import Tally
from engine.stats.rates import CONTESTS, latest
from engine.stats.source import Source

Grid = NDArray[Any]
"""A row for each line-up and a column for each seat."""

MOST_PLAYERS = 100
"""The busiest so many get a strength of their own. The others' skill counts as luck."""


class Lineups(NamedTuple):
    """Scored games, summed wherever the same players sat in the same order with the same powers.

    `players` and `powers` are codes, and -1 is an unknown power or an empty seat. `first` is -1 where nobody went
    first. With `by_wins`, a seat's part of the win stands in for its score. With `teams`, each game has its own row.
    """

    games: NDArray[Any]
    first: NDArray[Any]
    players: Grid
    powers: Grid
    leads: Grid
    squares: Grid
    wins: Grid
    ids: NDArray[Any] = np.empty(0)
    """The games' ids, where each has its own row."""
    by_wins: bool = False
    teams: bool = False

    def only(self, rows: NDArray[Any]) -> "Lineups":
        return self._replace(**{name: getattr(self, name)[rows] for name in self._fields[:7]}, ids=np.empty(0))

    @property
    def seats(self) -> int:
        return int(self.players.shape[1])

    @property
    def taken(self) -> Grid:
        return self.players >= 0

    @property
    def sizes(self) -> NDArray[Any]:
        sizes: NDArray[Any] = self.taken.sum(axis=1)
        return sizes

    @property
    def places(self) -> Grid:
        """Each seat's place in the order of play, from 0."""
        places: Grid = (np.arange(self.seats) - np.maximum(self.first, 0)[:, None]) % self.sizes[:, None]
        return places

    def centred(self, values: Grid) -> Grid:
        """Less each table's mean, and 0 at its empty seats."""
        centred: Grid = (values - ((values * self.taken).sum(axis=1) / self.sizes)[:, None]) * self.taken
        return centred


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
    least_chance: float = 0
    """Where only wins are known, their exact tail."""

    def chance(self) -> float:
        """Of an edge as large as this, and the same way, if there were none."""
        from scipy.special import stdtr  # Slow to import, and most commands never need it.

        fitted = float(stdtr(self.freedom, -abs(self.points) / self.error)) if self.freedom else 0.5
        return max(fitted, self.least_chance)


def lineups(source: Source, powers: Sequence[str], apart: bool = False, by_wins: bool | None = None) -> Lineups:
    """A power's code is its place in `powers`. With `apart`, each of the latest games has its own row.

    Unless it is said, all go by wins where over a quarter of the results have a winner but no scores.
    """
    [(last, unscored, teams)] = source.query(
        f"SELECT max(seat), avg((lead IS NULL)::INTEGER), bool_or(together) FROM {CONTESTS} JOIN chosen USING (game_id)"
    ).rows()
    seats, by_wins = range((last or 1) + 1), (unscored or 0) > 0.25 if by_wins is None else by_wins
    results, teams = "(SELECT * FROM chosen_seats WHERE lead IS NOT NULL)", bool(teams and by_wins)
    apart, recent = (True, latest(source)[0]) if apart or teams else (False, "true")
    if by_wins:
        results = f"""(
            SELECT * REPLACE ((part - avg(part) OVER game) / (1 - 1 / count(*) OVER game) AS lead) FROM (
                SELECT one.*, (result <> 'loss')::INTEGER / CASE WHEN drawn THEN count_if(result = 'draw') OVER game
                    ELSE 1 END AS part
                FROM {CONTESTS} one JOIN chosen USING (game_id) WINDOW game AS (PARTITION BY game_id)
            ) WINDOW game AS (PARTITION BY game_id)
        )"""
    fields = ("who", "held", "lead", "won")
    columns = ", ".join(f"any_value({name}) FILTER (seat = {s}) AS {name}{s}" for name in fields for s in seats)
    sums = ", ".join(
        f"who{s}, held{s}, sum(lead{s}) AS leads{s}, sum(lead{s} ** 2) AS squares{s}, "
        f"count(*) FILTER (won{s}) AS wins{s}"
        for s in seats
    )
    found = source.query(
        f"""
        WITH seated AS (
            SELECT game_id, seat, lead, result = 'win' AS won, (hash(player_id, bot) >> 1)::BIGINT AS who,
                   coalesce(list_position(?::VARCHAR[], power), 0) - 1 AS held
            FROM {results} WHERE isfinite(lead) AND {recent}
        ),
        tables AS (SELECT game_id, {columns} FROM seated GROUP BY game_id)
        SELECT {"game_id," if apart else ""} coalesce(first, -1) AS opener, count(*) AS games, {sums}
        FROM tables JOIN chosen USING (game_id) GROUP BY ALL ORDER BY ALL
        """,
        list(powers),
    )

    def grid(name: str, empty: int = 0) -> Grid:
        return found.select(pl.col(f"{name}{seat}").fill_null(empty) for seat in seats).to_numpy()

    who = grid("who", -1)
    players = np.where(who < 0, -1, np.unique(who, return_inverse=True)[1].reshape(who.shape))
    games, first = found["games"].to_numpy(), found["opener"].to_numpy()
    sums_by_seat = grid("leads"), grid("squares"), grid("wins")
    ids = found["game_id"].to_numpy() if apart else np.empty(0)
    return Lineups(games, first, players, grid("held", -1), *sums_by_seat, ids, by_wins, teams)


def _regulars(table: Lineups) -> Grid:
    """Codes from 1 for the players who get a strength, and 0 for the rest. One game cannot skew the others."""
    played = np.bincount(table.players[table.taken], np.repeat(table.games, table.sizes))
    busiest = np.argsort(-played, kind="stable")[:MOST_PLAYERS]
    regulars = busiest[played[busiest] > 1]
    codes = np.zeros(len(played), int)
    codes[regulars] = np.arange(1, len(regulars) + 1)
    return codes[table.players]


class _Allowance:
    """Takes out of any values the part that some factors, such as who played, can explain."""

    def __init__(self, table: Lineups, factors: Sequence[Grid]) -> None:
        self.table, self.games, self.columns, self.size = table, table.games, [], 0
        for codes in factors:
            self.columns.append(codes + self.size)
            self.size += int(codes.max()) + 1
        cells = [(seat, columns[:, seat]) for columns in self.columns for seat in range(table.seats)]
        taken, part = table.taken, 1 / table.sizes
        products = sum(
            np.bincount(
                a * self.size + b,
                self.games * ((seat == other) - part) * (taken[:, seat] & taken[:, other]),
                self.size**2,
            )
            for seat, a in cells
            for other, b in cells
        )
        scales, axes = np.linalg.eigh(np.reshape(products, (self.size, self.size)))
        real = scales > 1e-10 * self.games.sum()
        self.rank, self.inverse = int(real.sum()), axes[:, real] / scales[real] @ axes[:, real].T

    def rest(self, values: Grid) -> Grid:
        weighted = (values * self.games[:, None]).ravel()
        worth = self.inverse @ sum(np.bincount(columns.ravel(), weighted, self.size) for columns in self.columns)
        rest: Grid = values - self.table.centred(np.sum([worth[columns] for columns in self.columns], axis=0))
        return rest


def _by_game(table: Lineups, edge: Edge, holds: Grid, pulls: NDArray[Any]) -> Edge:
    """Team-mates share one result, so a game is one trial however many play. `pulls` is each one's on the edge."""
    ahead = (table.leads * holds).sum(axis=1)
    told = np.abs(ahead) > 1e-9
    if (games := int(told.sum())) < 2:
        return edge._replace(freedom=0)
    even = float(np.minimum(table.wins.sum(axis=1) / table.sizes, 0.5)[told].mean())
    least = Tally.counted(int((ahead[told] > 0).sum()), games).chance_of_share(even, edge.points > 0)
    error = max(edge.error, math.sqrt(pulls @ pulls * games / (games - 1)))
    return edge._replace(error=error, freedom=min(edge.freedom, games - 1), least_chance=least)


def edges(table: Lineups, held: Grid, others: Sequence[Grid] = ()) -> list[Edge]:
    """An edge for each code in `held`, allowing for the players and for `others`, which are codes from 0."""
    if not len(table.games):
        return []
    games, sizes = table.games, table.sizes
    allowance = _Allowance(table, [_regulars(table), *others])
    scale = (sizes - 1) / sizes
    means = table.leads / games[:, None] * scale[:, None]
    within = (table.squares.sum(axis=1) * scale**2 - games * (means**2).sum(axis=1)).clip(0)
    unexplained = allowance.rest(means)
    contrasts = int(games @ (sizes - 1))
    freedom = contrasts - allowance.rank - 1
    found = []
    for code in np.unique(held[table.taken]):
        holds = (held == code) & table.taken
        seated = games * holds.sum(axis=1)
        times = int(seated.sum())
        edge = Edge(int(code), times, int(table.wins[holds].sum()), float(table.leads[holds].sum() / times))
        varied = allowance.rest(table.centred(holds))
        says = (varied**2).sum(axis=1)
        if (told := float(games @ says)) > 1e-6:
            edge = edge._replace(swapped=told / float(seated @ scale))
        if edge.swapped and freedom > 0:
            points = float(games @ (varied * unexplained).sum(axis=1)) / told
            misses = within + games * ((unexplained - points * varied) ** 2).sum(axis=1)
            # The games that tell may swing more than the rest, so the larger of the two estimates is taken.
            scatter = max(misses.sum(), misses @ says / told * games.sum())
            # Scores are coarse: a few games with the very same margin must not pass for certainty.
            error = math.sqrt((scatter + 1) / freedom / told)
            edge = edge._replace(points=points, error=error, freedom=freedom)
            if table.teams:
                edge = _by_game(table, edge, holds, (varied * (unexplained - points * varied)).sum(axis=1) / told)
            elif table.by_wins:
                parts = float(((table.leads * scale[:, None]) + (games / sizes)[:, None])[holds].sum())
                tally = Tally(times, min(max(parts, 0), times), times)
                even = float(seated @ (1 / sizes)) / times
                edge = edge._replace(least_chance=tally.chance_of_share(even, points > 0))
        if table.teams:
            edge = edge._replace(games=int(holds.any(axis=1).sum()), wins=int((table.wins * holds).any(axis=1).sum()))
        found.append(edge)
    return found
