"""Bids that fitted another power far better than the bidder's own, and what came of them."""

import numpy as np
import polars as pl

from engine.games.auction.analysis.hidden.model import BiddingStyle, aims, heights
from engine.games.auction.analysis.hidden.plays import Array, Plays, distinct_bids
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.settling import best_bids

FAR, NEAR = 0.25, 0.12
"""A bluff is so far from the honest bid and so near to another power's, as shares of the highest bid."""
MEANING = (
    "A bluff is a bid far from the honest one, which is in proportion to the pot's worth to the bidder, and close "
    "to what another power would bid. Nobody can see intent: a slip or a block looks the same. Its points are those "
    "of that pot alone, against what the honest bid would have won outright. Careless players seem to bluff most."
)


def _of_seat(by_power: Array, powers: Array) -> Array:
    """From an array by game, turn, seat and power, each seat's own."""
    return np.take_along_axis(by_power, powers[:, None, :, None], axis=3)[..., 0]


def _misleading(rules: AuctionRules, powers: Array) -> Array:
    """By game, seat and power: whether some opponent could believe it. A lone opponent rules their own out."""
    holds = powers[..., None] == np.arange(len(rules.powers))
    wrong: Array = ~(holds | holds[:, ::-1]) if rules.players == 2 else ~holds
    return wrong


def bluffs(rules: AuctionRules, plays: Plays, sure: Array) -> pl.DataFrame:
    """A row for each. `points` is what it won less what the honest bid would have, against the same other bids.

    `doubt` is how much less sure of the truth it left the opponents. `sure` is the model's `sureness`.
    """
    steps, values = heights(rules), distinct_bids(rules)
    gaps = np.abs(steps - aims(rules, plays, BiddingStyle(0))[:, :, None, :, None])
    honest_by_power = np.where(plays.hands[:, :, :, None], gaps, np.inf).argmin(axis=-1)
    off = np.abs(steps[honest_by_power] - steps[plays.bids][..., None])
    as_decoy = np.where(_misleading(rules, plays.powers)[:, None], off, np.inf)
    found = (plays.bids >= 0) & (_of_seat(off, plays.powers) >= FAR) & (as_decoy.min(axis=-1) <= NEAR)
    game, turn, seat = at = np.nonzero(found)
    power, bid, honest = plays.powers[game, seat], plays.bids[at], _of_seat(honest_by_power, plays.powers)[at]
    instead = np.where(np.arange(rules.players) == seat[:, None], honest[:, None], plays.bids[game, turn])
    honest_wins = [
        best_bids(rules, face, {other: place for other, place in enumerate(bids) if place >= 0}).leaders == (own,)
        for face, bids, own in zip(plays.faces[game, turn].tolist(), instead.tolist(), seat.tolist(), strict=True)
    ]
    before = np.where(turn > 0, sure[game, turn - 1, seat], 1 / (len(rules.powers) - 1))
    return pl.DataFrame({
        "game_id": plays.ids[game], "game": game, "turn": turn, "seat": seat, "power": power,
        "decoy": as_decoy.argmin(axis=-1)[at], "bid": values[bid], "honest": values[honest],
        "points": plays.worths[game, turn, power] * (plays.won[at] - np.array(honest_wins, int)),
        "doubt": before - sure[at],
    })  # fmt: skip


def listing(rules: AuctionRules, plays: Plays, found: pl.DataFrame) -> pl.DataFrame:
    """Bluffs as a table for people. They need a `player`."""
    rows = []
    for row in found.iter_rows(named=True):
        game, turn = row["game"], row["turn"]
        pot = plays.cards[game, turn + 1 - plays.pot_sizes[game, turn] : turn + 1]
        rows.append((
            turn // rules.pile_size + 1, turn % rules.pile_size + 1, row["player"], rules.powers[row["power"]],
            " + ".join(str(rules.deck[card]) for card in pot), row["bid"], row["honest"], rules.powers[row["decoy"]],
            row["points"],
        ))  # fmt: skip
    names = ["Round", "Turn", "Player", "Power", "Pot", "Bid", "Honest bid", "Looked like", "Points won or lost"]
    return pl.DataFrame(rows, names, orient="row")
