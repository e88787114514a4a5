"""The first games of a simulation, in a database of their own, so that the pages' questions can be asked of them."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.core.record import Player, Record
from engine.core.referee import State, Step
from engine.games.register import simulator_of
from engine.lab.chunks import chunk_size, kernel_games, referee_games
from engine.stats.simulation import Match
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.saving import add_games
from engine.store.selection import Filter, Selection


def _first_games(match: Match, games: int, seed: int) -> Iterator[tuple[list[Step], State]]:
    """The very games that a run with this seed starts with."""
    kernel = simulator_of(match.rules).kernel(match)
    size = kernel.chunk if kernel else chunk_size(match)
    for chunk, done in enumerate(range(0, games, size)):
        stream, wanted = match.stream(seed, chunk), min(size, games - done)
        yield from kernel_games(match, kernel, stream, wanted) if kernel else referee_games(match, stream, wanted)


def sample_sources(matches: Sequence[Match], games: int, seed: int) -> Iterator[Selection]:
    """One for each match, good until the next is taken. Their rule sets must differ. The database is then deleted."""
    with (
        tempfile.TemporaryDirectory(prefix="facedown-lab-", ignore_cleanup_errors=True) as folder,
        Store(Path(folder) / "sample.duckdb").write() as con,
    ):
        for match in matches:
            match = match._replace(rules=rule_sets.keep(con, match.rules)[1])
            players = tuple(Player(f"{bot} in seat {seat}", bot) for seat, bot in enumerate(match.bots, 1))
            played = enumerate(_first_games(match, games, seed), 1)
            add_games(con, [Record(str(label), players, *game, origin="sample") for label, game in played])
            yield Selection(con, Filter(match.rules))
