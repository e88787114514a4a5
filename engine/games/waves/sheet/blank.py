"""An empty sheet for a game of Waves."""

from engine.games.waves.rules.cards import NUMBERS, STOP, SUITS
from engine.games.waves.rules.keys import WavesRules
from engine.table.blank import Blank

_MOST_ROWS = 42


def _rows(rules: WavesRules) -> int:
    """A row for each card in a hand, and as many again for stops and later waves. Replays can bring many more."""
    return min((rules.hand_size + rules.loser_draws) * (3 if rules.nobody == "replay" else 2) + 4, _MOST_ROWS)


def blank(rules: WavesRules) -> Blank:
    cards, choices = (["Player 1 card", "Player 2 card"], ["Player 1 choice", "Player 2 choice"])
    return Blank(
        columns=["Round", "Wave", *cards, *choices],
        ruled=[{"Round": r + 1} for r in range(rules.rounds) for _ in range(_rows(rules))],
        lists={
            "Wave": list(dict.fromkeys(rules.waves)),
            **{key: [STOP, *dict.fromkeys(rules.deck)] for key in cards},
            **{key: [*SUITS, *NUMBERS] for key in choices},
        },
        once=["Player 1 name", "Player 2 name", "First player"],
        how='Write each wave on a row of its own when it is turned. On each turn, write both cards, like "7H", '
        '"stop" or "change-suit spades". Leave spare rows empty. Hands are optional.',
        screen_only=choices,
        each_round=["Player 1 hand", "Player 2 hand"],
    )
