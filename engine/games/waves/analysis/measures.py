"""The headline figures that only Waves has, Facedown's lines for them, and what the rules settle."""

from collections import Counter
from functools import cache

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
    "dead_modifiers", "Modifiers with no effect", "no_effect", "modifiers", "modifier", better=-1,
    meaning="the share of modifiers played that were not blocked, yet changed nothing",
)  # fmt: skip
FIRST_ROUNDS = Measure(
    "first_rounds", "Rounds won by their first player", "first_won_rounds", "rounds - void_rounds", "round"
)
DUD = Measure("duds", "Duds", "x", "n", "wave")
SCORED = "result IN ('won', 'tied', 'nobody')"
IS_DUD = "(result <> 'won' OR coalesce(by_deal, false))"
"""SQL on the rows of `waves` that are `SCORED`."""


def runaways(rules: WavesRules) -> Measure:
    return Measure(
        "runaways", "Runaway games", f"margin >= {rules.majority}", better=-1,
        meaning="the share of games won by as many markers as make a majority",
    )  # fmt: skip


def dealt_more(test: str) -> str:
    """SQL for each game's markers taken by whoever was dealt more of a kind, in the games that pass `test`."""
    return f"""
        SELECT game_id, name, count(*) FILTER (won) AS x, count(*) AS n FROM (
            SELECT game_id, round, kind AS name, arg_max(won_round, dealt) AS won FROM modifiers_dealt
            WHERE {test} GROUP BY ALL HAVING max(dealt) > min(dealt) AND bool_or(won_round)
        ) GROUP BY ALL
    """


def measures(rules: WavesRules) -> list[Measure]:
    modifiers = [PLAYED, EFFECTIVE, DEAD] if rules.in_deck else []
    return [TIES, VOID, *modifiers, FIRST_ROUNDS, runaways(rules)]


def chance_of_a_sweep(rules: WavesRules) -> float:
    """Of a runaway, if a coin settles every round."""
    prizes = Counter(map(rules.prize, rules.wave_deck))

    @cache
    def onward(ours: int, theirs: int, rounds: int) -> float:
        if not rounds or max(ours, theirs) >= rules.majority:
            return abs(ours - theirs) >= rules.majority
        return sum(
            cards * (onward(ours + prize, theirs, rounds - 1) + onward(ours, theirs + prize, rounds - 1))
            for prize, cards in prizes.items()
        ) / (2 * prizes.total())

    return onward(0, 0, rules.rounds)


def lines(rules: WavesRules) -> dict[str, tuple[float, float]]:
    """Waves' designer names no length. Runaways may be a little more common than a coin makes them."""
    sweeps = round(0.8 * chance_of_a_sweep(rules) + 0.2, 2)
    return {TIES.key: (0, 0.1), VOID.key: (0, 0.1), DEAD.key: (0, 0.15), "runaways": (0, sweeps)}


def certainties(rules: WavesRules) -> list[Certainty]:
    found = [] if rules.in_deck else [Certainty(measure, 0, "the deck has no modifiers") for measure in (PLAYED, DEAD)]
    if "first" in rules.tie_break:
        found.append(Certainty(TIES, 0, "the first player takes a tie that nothing else breaks"))
    return found
