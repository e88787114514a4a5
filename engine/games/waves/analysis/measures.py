"""The register's entries as a rule set of Waves has them, and the measures that only Waves has."""

from collections import Counter
from functools import cache
from typing import cast

from engine.core.words import percent
from engine.games.waves.rules.keys import WavesRules
from engine.stats import measures as shared
from engine.stats import rates
from engine.stats.measures import Certainty, Measure, Words
from engine.stats.source import Source

TIES = shared.TIES._replace(
    label="Waves tied", n="waves", unit="wave", meaning="the share of wave cards turned that tied", line=(0, 0.1),
    keys=("tie_break", "waves"), trials=2,
    words=Words(
        "ties", "ties", "ties", 45, "{} ended in a tie", "ties are no nuisance",
        "waves are often tied", "too few waves tie",
    ),
)  # fmt: skip
VOID = shared.VOID_ROUNDS._replace(keys=("nobody", "waves", "hand_size"))
DEAD = shared.DEAD_MODIFIERS._replace(
    keys=("modifiers", "modifier_cards"), own=("modifiers", "count(*) FILTER (effect = 'no_effect')", "count(kind)")
)
PLAYED = Measure(
    "modifiers", "Modifiers a game", "modifiers", "turns > 0", share=False, own=("modifiers", "count(kind)", "1")
)
EFFECTIVE = Measure(
    "effective", "Modifiers that took effect", "effective", "modifiers", "modifier", better=1,
    own=("modifiers", "count(*) FILTER (effect = 'effective')", "count(kind)"),
)  # fmt: skip
FIRST_ROUNDS = Measure(
    "first_rounds", "Rounds won by their first player", "first_won_rounds", "rounds - void_rounds", "round"
)
SCORED = "result IN ('won', 'tied', 'nobody')"
IS_DUD = "(result <> 'won' OR coalesce(by_deal, false))"
"""SQL on the rows of `waves` that are `SCORED`."""


def rules_of(source: Source) -> WavesRules:
    return cast(WavesRules, source.rules)


def dealt_more(source: Source) -> str:
    """SQL for each game's markers taken by whoever was dealt more of a kind."""
    return f"""
        SELECT game_id, name, count(*) FILTER (won) AS x, count(*) AS n FROM (
            SELECT game_id, round, kind AS name, arg_max(won_round, dealt) AS won
            FROM {rates.chosen_rows("modifiers_dealt")}
            WHERE {rates.latest(source)[0]} GROUP BY ALL HAVING max(dealt) > min(dealt) AND bool_or(won_round)
        ) GROUP BY ALL
    """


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


def _sweeps(rules: WavesRules) -> Measure:
    """They may be a little more common than a coin makes them. A game of one round is always swept."""
    coin = chance_of_a_sweep(rules)
    return shared.RUNAWAYS._replace(
        meaning="the share of games won by as many markers as make a majority",
        line=(0, round(0.8 * coin + 0.2, 2)) if rules.rounds > 1 else None, keys=("rounds",),
        words=Words(
            "runaways", "games", "closeness", 70, "{} were a sweep", "runaways are no problem",
            "one player often runs away with the game", "too few games are swept",
            aside=f"Tossing a coin for each round would give {percent(coin)}.",
        ),
    )  # fmt: skip


def entries(rules: WavesRules) -> dict[str, Measure]:
    """Waves' designer names no length."""
    length, cards = ("after_stop", "hand_size", "rounds"), len(rules.deck) + len(rules.wave_deck)
    broken = Certainty(0, "the first player takes a tie that nothing else breaks")
    no_modifiers = [one.ruled_out("the deck has no modifiers") for one in (PLAYED, DEAD)]
    return shared.fitted(
        "waves_games",
        TIES._replace(certain=broken) if "first" in rules.tie_break else TIES,
        VOID,
        *([PLAYED, EFFECTIVE, DEAD] if rules.in_deck else no_modifiers),
        FIRST_ROUNDS,
        _sweeps(rules),
        shared.DRAWS._replace(keys=("win", "nobody")),
        shared.TURNS._replace(keys=length),
        shared.MINUTES._replace(keys=length),
        shared.SEAT_GAP._replace(keys=("clash", "rounds")),
        shared.CARDS._replace(
            keys=("waves", "modifier_cards"), certain=Certainty(cards, "that counts the deck and the waves")
        ),
        *shared.skill_and_depth(rules.seats),
    )
