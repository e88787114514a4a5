"""Playing a chunk of games on the referee. It imports little, since every worker process loads it."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from random import Random
from typing import TYPE_CHECKING

from engine.core.referee import State, Step, play_out
from engine.games.register import game_of, simulator_of
from engine.stats.simulation import Match, Totals

if TYPE_CHECKING:
    from engine.games.game_interface import CompiledGames


def chunk_size(match: Match) -> int:
    """A number of games that takes a small part of a second, so that a run can be stopped."""
    slow = simulator_of(match.rules).slow_bots()
    large = len(game_of(match.rules).form.faces(match.rules)) > 120
    return 2 if large or set(slow) & set(match.bots) else 100


def referee_games(match: Match, stream: str, games: int) -> Iterator[tuple[list[Step], State]]:
    game, rng = game_of(match.rules), Random(stream)
    start, bots = (
        game.start(match.rules),
        [game.bot(name, match.weights_of(seat)) for seat, name in enumerate(match.bots)],
    )
    for _ in range(games):
        yield play_out(start, bots, rng)


def kernel_games(match: Match, kernel: "CompiledGames", stream: str, games: int) -> Iterator[tuple[list[Step], State]]:
    """The kernel's games as the referee sees them, which is quicker than letting the plain bots think."""
    game = game_of(match.rules)
    return ((steps, game.replay(match.rules, steps)) for steps, _ in kernel.trace(stream, games))


def counted(match: Match, games: Iterable[tuple[list[Step], State]]) -> Totals:
    return Totals.of(starmap(match.observe or simulator_of(match.rules).pairs, games))


def play_chunk(match: Match, stream: str, games: int) -> Totals:
    return counted(match, referee_games(match, stream, games))
