"""A freeform rule set in plain words."""

from engine.core.rules import Clause
from engine.core.words import count
from engine.games.freeform.rules.keys import PLAYERS, FreeformRules
from engine.table.teaching import COMPONENTS, RECORDS, under


def explain(rules: FreeformRules) -> list[Clause]:
    return [
        *under(COMPONENTS, f"{count(len(rules.cards), 'card')}." * bool(rules.cards)),
        *under("The rules", *map(str.strip, rules.text.splitlines())),
        *under("Winning", f"Unless a rule says otherwise, the {rules.wins} score wins."),
        *under(RECORDS, f"{PLAYERS[0]} to {PLAYERS[-1]} play. No move is checked, and a stated winner stands."),
    ]
