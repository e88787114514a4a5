"""The verdict on a rate of ties, which is the same in any game."""

from engine.core.words import count, percent
from engine.stats import rates
from engine.stats.intervals import Tally

QUESTION = "Are ties a spice or a nuisance?"


def against_chance(tied: Tally, unit: str, by_chance: float, why_more: str) -> str:
    """`why_more` says why people who try to win would tie more often than chance."""
    seen = f"{round(tied.x):,} of {count(round(tied.n), unit)} tied ({percent(tied.value)})"
    chance = percent(by_chance)
    if few := rates.too_few(tied.games):
        return f"{seen}; random play ties on {chance}. {few}"
    match rates.side(tied.share(), by_chance):
        case 1 if tied.value < 1.25 * by_chance:
            return f"{seen}, a little more than the {chance} of random play."
        case 1:
            return f"{seen}, more than the {chance} of random play: {why_more}."
        case -1:
            return f"{seen}, fewer than the {chance} of random play."
    return f"{seen}, which chance alone could give: random play ties on {chance}."
