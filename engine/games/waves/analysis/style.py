"""How a player uses their hand."""

from engine.games.waves.rules.keys import WavesRules
from engine.stats.measures import Measure
from engine.stats.traits import Style, Trait

_ROWS = """
    WITH hands AS (
        SELECT game_id, round, seat, count(*) FILTER (value <> 'stop') AS cards
        FROM events WHERE game_id >= {first} AND kind = 'play' GROUP BY ALL
    ),
    against AS (SELECT *, 2 * cards > sum(cards) OVER (PARTITION BY game_id, round) AS outlasted FROM hands),
    played AS (
        SELECT game_id, seat, count(*) AS rounds, sum(cards) AS cards, count(*) FILTER (outlasted) AS outlasted
        FROM against GROUP BY ALL
    ),
    modified AS (
        SELECT game_id, seat, count(*) AS modifiers, count(*) FILTER (effect = 'effective') AS effective
        FROM modifiers WHERE game_id >= {first} GROUP BY ALL
    )
    SELECT * FROM played LEFT JOIN modified USING (game_id, seat)
"""

_CARDS = Trait(
    "How many cards do they play in a round?",
    Measure("cards", "Cards a round", "cards", "rounds", "round", share=False),
    "plays more cards",
)
_LAST = Trait(
    "How often do they have the last word?",
    Measure("outlasted", "Rounds in which they played more cards", "outlasted", "rounds", "round"),
    "has the last word more often",
)
_MODIFIERS = Trait(
    "How many modifiers do they play?",
    Measure("modifiers", "Modifiers a round", "coalesce(modifiers, 0)", "rounds", "round", share=False),
    "plays more modifiers",
)
_EFFECTIVE = Trait(
    "Do their modifiers work?",
    Measure("effective", "Modifiers that took effect", "effective", "modifiers", "modifier"),
    "makes modifiers work more often",
)


def style(rules: WavesRules) -> Style:
    modifiers = [_MODIFIERS, _EFFECTIVE] if any(rules.modifier_cards.values()) else []
    return Style("How does each player use their hand?", _ROWS, [_CARDS, _LAST, *modifiers])
