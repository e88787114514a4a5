"""How a player uses their hand."""

from engine.games.waves.rules.keys import WavesRules
from engine.stats.rates import mean, share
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

_TRAITS = (
    Trait(
        "How many cards do they play in a round?", mean("Cards a round", "round", "cards", "rounds"), "plays more cards"
    ),
    Trait(
        "How often do they have the last word?",
        share("Rounds in which they played more cards", "round", "outlasted", "rounds"), "has the last word more often",
    ),
    Trait(
        "How many modifiers do they play?", mean("Modifiers a round", "round", "coalesce(modifiers, 0)", "rounds"),
        "plays more modifiers",
    ),
    Trait(
        "Do their modifiers work?", share("Modifiers that took effect", "modifier", "effective", "modifiers"),
        "makes modifiers work more often",
    ),
)  # fmt: skip


def style(rules: WavesRules) -> Style:
    return Style("How does each player use their hand?", _ROWS, [*_TRAITS[: 4 if rules.in_deck else 2]])
