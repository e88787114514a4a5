"""The headline figures that only Waves has, Facedown's lines for them, and what the rules settle."""

from engine.games.waves.rules.keys import WavesRules
from engine.stats.aims import Certainty
from engine.stats.measures import Measure

TIES = Measure("ties", "Waves tied", "tied", "waves", "wave", meaning="the share of wave cards turned that tied")
VOID = Measure(
    "void_rounds", "Rounds void", "void_rounds", "rounds", "round", better=-1,
    meaning="the share of rounds that gave nobody a marker",
)  # fmt: skip
PLAYED = Measure("modifiers", "Modifiers a game", "modifiers", "turns > 0", share=False)
EFFECTIVE = Measure("effective", "Modifiers that took effect", "effective", "modifiers", "modifier", better=1)
DEAD = Measure(
    "dead_modifiers", "Modifiers with no effect",
    "(SELECT count(*) FROM modifiers m WHERE m.game_id = chosen.game_id AND effect = 'no_effect')", "modifiers",
    "modifier", better=-1, meaning="the share of modifiers played that were not blocked, yet changed nothing",
)  # fmt: skip
FIRST_ROUNDS = Measure(
    "first_rounds", "Rounds won by their first player", "first_won_rounds", "rounds - void_rounds", "round"
)


def runaways(rules: WavesRules) -> Measure:
    return Measure(
        "runaways", "Runaway games", f"margin >= {rules.majority}", better=-1,
        meaning="the share of games won by as many markers as make a majority",
    )  # fmt: skip


def _has_modifiers(rules: WavesRules) -> bool:
    return any(rules.modifier_cards.values())


def measures(rules: WavesRules) -> list[Measure]:
    modifiers = [PLAYED, EFFECTIVE, DEAD] if _has_modifiers(rules) else []
    return [TIES, VOID, *modifiers, FIRST_ROUNDS, runaways(rules)]


def chance_of_a_sweep(rules: WavesRules) -> float:
    """Of a runaway, if a coin settles every round."""
    return 2 * 0.5**rules.majority


def lines(rules: WavesRules) -> dict[str, tuple[float, float]]:
    """Waves' designer names no length. Runaways may be a little more common than a coin makes them."""
    sweeps = round(0.8 * chance_of_a_sweep(rules) + 0.2, 2)
    return {TIES.key: (0, 0.1), VOID.key: (0, 0.1), DEAD.key: (0, 0.25), "runaways": (0, sweeps)}


def certainties(rules: WavesRules) -> list[Certainty]:
    if _has_modifiers(rules):
        return []
    return [Certainty(measure, 0, "the deck has no modifiers") for measure in (PLAYED, DEAD)]
