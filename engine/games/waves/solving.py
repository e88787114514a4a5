"""Waves has no solver."""

from engine.games.waves.rules.keys import WavesRules


def obstacle(rules: WavesRules) -> str | None:
    return (
        "There is no exact answer for The Waves of Fight: each hand is hidden, and there are too many deals to try. "
        "The solver takes two-player auctions."
    )
