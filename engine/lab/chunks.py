"""Playing a chunk of games on the referee. It imports little, since every worker process loads it."""

from collections.abc import Iterator
from random import Random

from engine.core.referee import State, Step, play_out
from engine.core.simulation import Match, Totals
from engine.games import game_of


def chunk_size(match: Match) -> int:
    """A number of games that takes a small part of a second, so that a run can be stopped."""
    slow = game_of(match.rules).part("simulation").slow_bots()
    return 2 if set(slow) & set(match.bots) else 100


def referee_games(match: Match, stream: str, games: int) -> Iterator[tuple[list[Step], State]]:
    game, rng = game_of(match.rules), Random(stream)
    start, bots = game.start(match.rules), [game.bot(name) for name in match.bots]
    for _ in range(games):
        yield play_out(start, bots, rng)


def play_chunk(match: Match, stream: str, games: int) -> Totals:
    pairs, observe = game_of(match.rules).part("simulation").pairs, match.observe
    played = referee_games(match, stream, games)
    return Totals.of(pairs(*game) | observe(*game) if observe else pairs(*game) for game in played)
