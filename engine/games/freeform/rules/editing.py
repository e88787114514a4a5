"""The keys of a freeform rule set in the table's words."""

from engine.games.form import Face, Keys, Wording
from engine.games.freeform.rules.keys import FreeformRules

KEYS = {
    "wins": Wording(
        "Rules",
        "The winner has",
        hint="A stated winner always stands.",
        choices={"highest": "the highest score", "lowest": "the lowest score"},
    ),
    "text": Wording("Rules", "The rules, in your words", "The rules are reworded", unset="The rules text is taken out"),
}


def completed(before: Keys, changed: Keys) -> Keys:
    return changed


def faces(rules: FreeformRules) -> list[Face]:
    """Facedown does not know this game's cards."""
    return []
