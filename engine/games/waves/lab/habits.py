"""Which modifiers players reach for: in SQL for stored games, and counted for simulated ones."""

from collections import Counter

from engine.core.referee import Step
from engine.games.waves.rules.history import Resolved
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState
from engine.stats.measures import Measure
from engine.stats.simulation import Pairs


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
