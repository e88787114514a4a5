"""Sample games for a first run. Bots play them afresh, into a database of their own."""

import atexit
import math
import shutil
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.rulesets.catalogue import built_in
from engine.store.database import Store
from engine.store.saving import add_games

SAMPLE_GAMES = 24


def bot_games(rules: Rules, games: int, seed: int = 1, bots: tuple[str, ...] = ()) -> list[Record]:
    """Games between bots drawn from `bots`, or from the game's sensible ones. Kinds repeat only if they must."""
    game, rng, records = game_of(rules), Random(seed), []
    for number in range(1, games + 1):
        choices = bots or game.sample_bots
        kinds = rng.sample(choices * math.ceil(rules.seats / len(choices)), rules.seats)
        steps, state = play_out(game.start(rules), [game.bot(kind) for kind in kinds], rng)
        twins = [f" {kinds[:seat].count(kind) + 1}" if kind in kinds[:seat] else "" for seat, kind in enumerate(kinds)]
        players = tuple(Player(f"{kind.capitalize()} bot{twin}", kind) for kind, twin in zip(kinds, twins, strict=True))
        records.append(Record(str(number), players, steps, state, session="Sample games", origin="sample"))
    return records


@cache
def sample_store() -> Store:
    folder = tempfile.mkdtemp(prefix="facedown-samples-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    store = Store(Path(folder) / "samples.duckdb")
    played = [rules for rules in built_in().values() if game_of(rules).refereed]
    with store.write() as con:
        add_games(con, [game for rules in reversed(played) for game in bot_games(rules, SAMPLE_GAMES)])
    return store
