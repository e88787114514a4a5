"""Some games' pots and bids as arrays, straight from the fact tables. No game is replayed."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.rules.keys import AuctionRules
from engine.stats.source import Source

Array = NDArray[Any]
MOST_GAMES = 300
_MOST_CELLS = 8_000_000
"""Of the largest array that reading them needs, which grows with the deck, the bids and the powers."""


class Plays(NamedTuple):
    """Axes are game, turn of the game, seat, and then power or bid, as far as each has them.

    A power is its place in the rules' `powers`, and a bid its place among the distinct bids, lowest first.
    """

    ids: Array
    powers: Array
    worths: Array
    """Of the pot to each power."""
    cards: Array
    """The place in the deck of the card turned; -1 after an unfinished game's last turn."""
    bids: Array
    """-1 where the seat sat out, or its bid is not known."""
    hands: Array
    """Whether each bid was still held."""

    def only(self, games: Array | slice) -> "Plays":
        return Plays(*(array[games] for array in self))


def distinct_bids(rules: AuctionRules) -> Array:
    return np.unique(rules.bids)


def most_games(rules: AuctionRules) -> int:
    deals, powers = math.perm(len(rules.powers), rules.players), len(rules.powers)
    cells = rules.turns * max(10 * powers * len(rules.bids), deals * rules.players)
    return min(max(_MOST_CELLS // cells, 4), MOST_GAMES)


def latest_whole(source: Source, most: int) -> list[int]:
    """The ids of the latest games that are known to the end, with every power."""
    sql = f"SELECT game_id FROM chosen WHERE decided_turn IS NOT NULL ORDER BY game_id DESC LIMIT {most:d}"
    return source.query(sql)["game_id"].reverse().to_list()


def load(source: Source, rules: AuctionRules, game_ids: list[int]) -> Plays:
    """Every power of these games must be known."""
    ids, values = np.array(sorted(game_ids), int), distinct_bids(rules)
    games, turns, seats = len(ids), rules.turns, rules.players
    span = (ids[0], ids[-1]) if games else (0, 0)
    wanted = f"game_id BETWEEN {span[0]} AND {span[1]} AND game_id IN ({', '.join(map(str, ids)) or 0})"
    moment = f"(round - 1) * {rules.pile_size} + turn - 1"

    def rows(sql: str, *values: object) -> list[Array]:
        found = source.query(f"SELECT game_id, {sql} WHERE {wanted}", *values)
        game_id, *rest = (column.to_numpy().astype(int) for column in found)
        return [np.searchsorted(ids, game_id), *rest]

    powers, bids = np.zeros((games, seats), int), np.full((games, turns, seats), -1)
    cards, pot_sizes = np.full((games, turns), -1), np.zeros((games, turns), int)
    game, seat, power = rows("seat, list_position(?, power) - 1 FROM seats", list(rules.powers))
    powers[game, seat] = power
    game, turn, seat, bid, refunded = rows(f"{moment}, seat, bid, refunded FROM bids")
    back = np.zeros(bids.shape, bool)
    bids[game, turn, seat], back[game, turn, seat] = np.searchsorted(values, bid), refunded
    game, turn, card, size = rows(f"{moment}, list_position(?, card) - 1, cards FROM turns", [*map(str, rules.deck)])
    cards[game, turn], pot_sizes[game, turn] = card, size
    hands = _hands(rules, np.where(back, -1, bids))
    return Plays(ids, powers, _worths(rules, cards, pot_sizes), cards, bids, hands)


def _worths(rules: AuctionRules, cards: Array, pot_sizes: Array) -> Array:
    each = np.array([[rules.worth([card], power) for power in rules.powers] for card in rules.deck])
    turned = np.pad(each[cards].cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
    before_pot = np.arange(1, cards.shape[1] + 1) - pot_sizes
    worths: Array = turned[:, 1:] - np.take_along_axis(turned, before_pot[..., None], axis=1)
    return worths


def _hands(rules: AuctionRules, bids: Array) -> Array:
    _, copies = np.unique(rules.bids, return_counts=True)
    played = bids[..., None] == np.arange(len(copies))
    by_round = played.reshape(len(bids), rules.rounds, rules.pile_size, rules.players, len(copies))
    held: Array = by_round.cumsum(axis=2, dtype=np.int8) - by_round < copies
    return held.reshape(played.shape)
