"""The headline figures that only Waves has."""

from engine.games.waves.rules.keys import WavesRules
from engine.stats.measures import Measure

TIES = Measure("ties", "Waves tied", "tied", "waves", "wave")
VOID = Measure("void_rounds", "Rounds void", "void_rounds", "rounds", "round", better=-1)
PLAYED = Measure("modifiers", "Modifiers a game", "modifiers", "turns > 0", share=False)
EFFECTIVE = Measure("effective", "Modifiers that took effect", "effective", "modifiers", "modifier", better=1)
FIRST_ROUNDS = Measure(
    "first_rounds", "Rounds won by their first player", "first_won_rounds", "rounds - void_rounds", "round"
)


def measures(rules: WavesRules) -> list[Measure]:
    modifiers = [PLAYED, EFFECTIVE] if any(rules.modifier_cards.values()) else []
    return [TIES, VOID, *modifiers, FIRST_ROUNDS]
