"""What opponents could believe in stored games, and its tallies."""

from typing import NamedTuple

import numpy as np

from engine.games.auction.analysis.hidden import model, plays
from engine.games.auction.analysis.hidden.plays import Array, Plays
from engine.games.auction.analysis.measures import rules_of
from engine.games.auction.rules.keys import AuctionRules
from engine.stats.intervals import Tally
from engine.stats.rates import own_rows
from engine.stats.source import Source

SURE = 0.8
"""A power is readable from the turn after which its opponents stay at least so sure of it."""
BANDS = (0.6, 0.7, 0.8, 0.9)


class Beliefs(NamedTuple):
    """`said` ends a sentence about these games, where they are not all that were chosen.

    `counted` is by game and seat: whether its moves count.
    """

    plays: Plays
    believed: Array
    sure: Array
    said: str
    counted: Array

    @property
    def readable_from(self) -> Array:
        """By game and seat: the turn, from 1. It is past the last where the power never became readable."""
        stays = np.logical_and.accumulate(self.sure[:, ::-1] >= SURE, axis=1)
        turn: Array = self.sure.shape[1] + 1 - stays.sum(axis=1)
        return turn


def hidden(rules: AuctionRules) -> bool:
    """With two powers at a table of two, each player knows the other's."""
    return len(rules.powers) > 2 and not rules.powers_public


def early(rules: AuctionRules) -> int:
    return max(rules.turns // 3, 1)


def read(source: Source) -> Beliefs | None:
    rules = rules_of(source)
    most = plays.most_games(rules)
    if not (ids := plays.latest_whole(source, most + 1)):
        return None
    games = plays.load(source, rules, ids[-most:])
    believed = model.held_out(rules, games)
    said = f" in the latest {most:,} games" if len(ids) > most else ""
    own = f"SELECT game_id, seat FROM {own_rows(source, 'seats')} WHERE game_id >= ? AND list_contains(?, game_id)"
    counted, seats = np.zeros(games.powers.shape, bool), source.query(own, int(games.ids[0]), games.ids.tolist())
    counted[np.searchsorted(games.ids, seats["game_id"]), seats["seat"]] = True
    return Beliefs(games, believed, model.sureness(believed, games.powers), said, counted)


def tally(x: Array, n: Array) -> Tally:
    """From each game's count and what it is out of."""
    x, n = x[n > 0].astype(float), n[n > 0].astype(float)
    return Tally(len(n), *(float(part.sum()) for part in (x, n, x * x, x * n, n * n)))


def read_by(reading: Beliefs, turn: int) -> Tally:
    return tally(((reading.readable_from <= turn) & reading.counted).sum(axis=1), reading.counted.sum(axis=1))


def calibration(believed: Array, powers: Array) -> list[tuple[float, Tally]]:
    """For each band of sureness that occurs: how sure the guesses in it were on average, and how many were right."""
    said, right = model.guesses(believed, powers)
    bands = np.digitize(said, BANDS)
    within = (bands == band for band in np.unique(bands))
    return [(float(said[one].mean()), tally((right & one).sum(axis=1), one.sum(axis=1))) for one in within]
