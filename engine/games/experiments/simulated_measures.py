"""Measures of simulated games. There are so many that whole percentages would hide their intervals."""

from engine.core.rules import Rules
from engine.core.words import number, signed
from engine.games.game import AnyGame
from engine.stats.measures import Measure


class Precise(Measure):
    def shown(self, value: float) -> str:
        if self.share:
            return f"{value:.2%}" if 0 < value < 0.01 or 0.99 < value < 1 else f"{value:.1%}"
        return signed(value, 2) if self.signed else number(value, 2)


def simulated_measures(game: AnyGame, rules: Rules) -> list[Measure]:
    """The measures of people's games, but for the time that they take."""
    return [Precise(*measure) for measure in game.measures(rules) if measure.key != "minutes"]


def rate(key: str, label: str, unit: str = "game") -> Measure:
    """A share that only the lab counts, and that so has no SQL."""
    return Precise(key, label, "", unit=unit)


def gap(key: str, label: str) -> Measure:
    """The same for a mean that can be below 0."""
    return Precise(key, label, "", share=False, signed=True)
