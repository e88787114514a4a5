"""How often random players tie a wave."""

from functools import lru_cache
from typing import cast

from engine.core.chance import random_games
from engine.waves import WAVES
from engine.waves.history import Scored, Turned
from engine.waves.referee import State
from engine.waves.rules import WavesRules


@lru_cache(maxsize=64)
def random_tie_rate(rules: WavesRules) -> float:
    """Of the wave cards turned in some hundreds of seeded games, the share that tied."""
    history = [past for end in random_games(WAVES, rules, 15_000) for past in cast(State, end).history]
    tied = sum(isinstance(past, Scored) and past.verdict == "tied" for past in history)
    return tied / sum(isinstance(past, Turned) for past in history)
