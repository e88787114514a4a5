"""What the form for a Waves of Fight rule set says."""

from collections.abc import Mapping
from typing import Any

from engine.games.waves.rules.keys import WavesRules

LABELS = {
    "rounds": "Rounds",
    "hand_size": "Cards in a hand",
    "modifier_cards": "Modifiers in the deck",
    "reshuffle": "Shuffle all the cards before each deal",
    "counts": "A player's entry",
    "after_stop": "When one player stops",
    "modifiers": "Change-suit and change-value",
    "clash": "Two modifiers on one turn",
    "nobody": "If nobody qualifies",
    "win": "To win the game",
}
HINTS = {"reshuffle": "Without this, the deck must be large enough for every deal."}
CHOICES = {
    "counts": {"last": "is their latest number card", "all": "is their best number card"},
    "after_stop": {"unlimited": "the other may go on", "one_card": "the wave is scored after that turn"},
    "modifiers": {"matching": "work only on a wave with a suit or a number", "wide": "work on every wave"},
    "clash": {
        "second_last": "the second player's resolves last",
        "first_last": "the first player's resolves last",
        "cancel": "they block each other",
    },
    "nobody": {"void": "the round is void", "replay": "the wave is replayed"},
    "win": {"majority": "win more than half of the rounds", "most": "have the most markers"},
}


def completed(base: WavesRules, keys: Mapping[str, Any]) -> dict[str, Any]:
    """No key of these rules follows from another."""
    return dict(keys)
