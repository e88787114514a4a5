"""An empty sheet for a game of Waves."""

from engine.games.waves.rules.cards import NUMBERS, STOP, SUITS, WAVES
from engine.games.waves.rules.keys import WavesRules
from engine.table.blank import Blank

_SPARE = 4
"""Rows in a round beyond one for each card: for the last stop, and for waves that are turned later."""


def blank(rules: WavesRules) -> Blank:
    cards, choices = (["Player 1 card", "Player 2 card"], ["Player 1 choice", "Player 2 choice"])
    return Blank(
        columns=["Round", "Wave", *cards, *choices],
        ruled=[{"Round": r + 1} for r in range(rules.rounds) for _ in range(rules.hand_size + _SPARE)],
        lists={
            "Wave": [str(wave) for wave in WAVES],
            **{key: [STOP, *dict.fromkeys(rules.deck)] for key in cards},
            **{key: [*SUITS, *NUMBERS] for key in choices},
        },
        once=["Player 1 name", "Player 2 name", "First player"],
        how='Write each wave on a row of its own when it is turned. On each turn, write both cards, like "7H", '
        '"redraw" or "stop", and any suit or number that is named. Leave spare rows empty.',
    )
