"""What random play gives, to set people's figures beside."""

from collections.abc import Iterator
from random import Random

from engine.core.referee import State, play_out
from engine.core.rules import Rules
from engine.games.game import AnyGame


def random_games(game: AnyGame, rules: Rules, steps: int) -> Iterator[State]:
    """The ends of seeded games between random bots, until about so many steps have been played."""
    rng, bots = Random(0), [game.bot("random")] * rules.seats
    while steps > 0:
        taken, state = play_out(game.start(rules), bots, rng)
        steps -= len(taken)
        yield state
