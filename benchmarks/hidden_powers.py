"""Is the model that reads hidden powers as often right as it is sure, in games that it was not fitted to?

A guess is an opponent's likeliest power for one player after one turn. Guesses are put in bands by how sure they were.
"""

import argparse
import tempfile
from pathlib import Path
from random import Random

import numpy as np

from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.games.auction import AUCTION
from engine.games.auction.analysis.hidden import model, plays, readings
from engine.games.auction.analysis.hidden.plays import Array, Plays
from engine.games.auction.rules.keys import AuctionRules
from engine.rulesets.catalogue import built_in
from engine.store.database import Store
from engine.store.saving import add_games
from engine.store.selection import Filter, Selection

EVENING = 8
MIXED = ("random", "matcher", "raiser", "blocker", "reader", "bluffer")
TABLES = (("mana", MIXED), ("mana-3p", MIXED), ("mana-air", MIXED), *(("mana", (bot,)) for bot in MIXED))


def played(rules: AuctionRules, bots: tuple[str, ...], games: int, rng: Random) -> Plays:
    """Each seat's bot is drawn from `bots`."""
    players, records = tuple(Player(f"Seat {seat}") for seat in range(rules.seats)), []
    for number in range(games):
        seated = [AUCTION.bot(kind) for kind in rng.choices(bots, k=rules.seats)]
        records.append(Record(str(number), players, *play_out(AUCTION.start(rules), seated, rng)))
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "games.duckdb")
        with store.write() as con:
            ids = add_games(con, records)
        with store.read() as con:
            return plays.load(Selection(con, Filter(rules)), rules, ids)


def read_in_lots(rules: AuctionRules, games: Plays, size: int) -> Array:
    """As the Powers page would read them if it had only `size` games at a time."""
    lots = (games.only(slice(at, at + size)) for at in range(0, len(games.ids), size))
    return np.concatenate([model.held_out(rules, lot) for lot in lots])


def show(name: str, believed: Array, powers: Array) -> None:
    bands = readings.calibration(believed, powers)
    said, right = model.guesses(believed, powers)
    gap = sum(abs(sure - tally.value) * tally.n for sure, tally in bands) / said.size
    each = "  ".join(f"{sure:.0%}→{tally.value:.0%} ({tally.n / said.size:.0%})" for sure, tally in bands)
    print(f"{name:34}{said.mean():6.1%}{right.mean():7.1%}{100 * gap:6.1f}   {each}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="at each mixed table; a quarter at the others")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"{'':34}{'sure':>6}{'right':>7}{'gap':>6}   each band: sure→right (share of the guesses)")
    for name, bots in TABLES:
        rules = built_in()[name]
        assert isinstance(rules, AuctionRules)
        number = options.games if len(bots) > 1 else max(options.games // 4, 1)
        games = played(rules, bots, number, Random(f"{name} {bots} {options.seed}"))
        for size in (EVENING, plays.MOST_GAMES):
            table = f"{name}, {'mixed' if len(bots) > 1 else bots[0]}, {size} at a time"
            show(table, read_in_lots(rules, games, size), games.powers)


if __name__ == "__main__":
    main()
