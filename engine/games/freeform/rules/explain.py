"""A freeform rule set in plain words."""

from engine.core.rules import Clause
from engine.games.freeform.rules.keys import PLAYERS, FreeformRules


def explain(rules: FreeformRules) -> list[Clause]:
    return [
        *(Clause("The rules", line.strip()) for line in rules.text.splitlines() if line.strip()),
        Clause("Playing", f"{PLAYERS[0]} to {PLAYERS[-1]} play. Facedown keeps what is written, and checks nothing."),
        Clause("Winning", f"A stated winner stands. Without one, the {rules.wins} score wins."),
    ]
