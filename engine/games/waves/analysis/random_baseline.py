"""How often random players tie a wave."""

from functools import lru_cache
from typing import cast

from engine.games.experiments.random_baseline import random_games
from engine.games.waves import WAVES
from engine.games.waves.rules.history import Scored, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState


@lru_cache(maxsize=64)
def random_tie_rate(rules: WavesRules) -> float:
    """Of the wave cards turned in some hundreds of seeded games, the share that tied."""
    history = [past for end in random_games(WAVES, rules, 15_000) for past in cast(WavesState, end).history]
    tied = sum(isinstance(past, Scored) and past.verdict == "tied" for past in history)
    return tied / sum(isinstance(past, Turned) for past in history)
