"""What the form for a freeform rule set says."""

from collections.abc import Mapping
from typing import Any

from engine.games.freeform.rules.keys import FreeformRules

LABELS = {"wins": "The winner has", "text": "The rules, in your words"}
HINTS = {"wins": "A stated winner always stands."}
CHOICES = {"wins": {"highest": "the highest score", "lowest": "the lowest score"}}


def completed(base: FreeformRules, keys: Mapping[str, Any]) -> dict[str, Any]:
    return dict(keys)
