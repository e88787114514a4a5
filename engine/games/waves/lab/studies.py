"""The questions that The Waves of Fight leaves open."""

from collections import Counter
from contextlib import suppress
from functools import partial

from engine.core.errors import RulesError
from engine.core.referee import Step
from engine.games.experiments.study import Compared, Edge, Mastered, Priced, Study, renamed
from engine.games.waves.rules.editing import KEYS
from engine.games.waves.rules.history import Resolved
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState
from engine.stats.measures import Measure
from engine.stats.simulation import Match, Pairs


def _other_ways(rules: WavesRules) -> dict[str, WavesRules]:
    found = {"the rules as they are": rules}
    for key, wording in KEYS.items():
        for value in (value for value in wording.choices if wording.ruling and value != getattr(rules, key)):
            with suppress(RulesError):
                found[f"“{wording.chosen(value)}”"] = renamed(rules, f"{key}-{value}".lower(), {key: value})
    return found


def studies(rules: WavesRules) -> list[Study]:
    first = Edge(
        "Does going first matter?",
        partial(Match.among, rules),
        "Between masters, whoever starts wins {} of the games that have a winner.",
        Measure("first_seat", "Games won by the first player"),
        either_way=True,
    )
    deal = Edge(
        "Do decisions count, and not only the deal?",
        lambda bot: Match.against(rules, bot, "greedy"),
        "A master wins {} of games against a player who lays their best card and stops.",
    )
    waiting = Edge(
        "Is stalling alone enough?",
        partial(Match.against, rules, "staller"),
        "A player who always throws spare cards away first wins {} of games against a master.",
    )
    cards = Study.of("cards", Priced("Is every modifier worth a card?", rules.in_deck))
    return [
        Study.of("first", first),
        Study.of("deal", deal),
        Study.of("stalling", Priced("Is stalling the way to win?", ["stalling"]), waiting),
        *[cards] * bool(rules.in_deck),
        Study.of("rulings", Compared("What if a gap in the rules were filled another way?", _other_ways(rules))),
        Study.of("mastery", Mastered()),
    ]


def habits(rules: WavesRules) -> list[Measure]:
    played = "SELECT count(*) FROM modifiers m WHERE m.game_id = chosen.game_id AND kind = '{}'"
    return [
        Measure(
            f"played:{kind}",
            f"Plays of {kind} a game",
            played.format(kind.replace("'", "''")),
            "finished AND turns > 0",
            share=False,
        )
        for kind in rules.in_deck
    ]


def count_habits(steps: list[Step], state: WavesState) -> Pairs:
    played = Counter(past.kind for past in state.history if type(past) is Resolved)
    return {f"played:{kind}": (played[kind], 1) for kind in state.rules.kinds}
