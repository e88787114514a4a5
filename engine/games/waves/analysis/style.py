"""How a player uses their hand."""

from engine.answers import playing_style
from engine.answers.playing_style import Trait
from engine.answers.views import View
from engine.games.waves.rules.keys import WavesRules
from engine.stats.rates import Rows, chosen_rows, latest, mean, share
from engine.stats.source import Source

_TRAITS = (
    Trait(
        "How many cards do they play in a round?", mean("Cards a round", "round", "sum(cards)"), "plays more cards",
    ),
    Trait(
        "How often do they have the last word?",
        share("Rounds in which they played more cards", "round", "count_if(outlasted)"), "has the last word more often",
    ),
    Trait(
        "How many modifiers do they play?", mean("Modifiers a round", "round", "coalesce(sum(modifiers), 0)"),
        "plays more modifiers",
    ),
    Trait(
        "Do their modifiers work?", share("Modifiers that took effect", "modifier", "sum(effective)", "sum(modifiers)"),
        "makes modifiers work more often",
    ),
)  # fmt: skip


def _hands(source: Source) -> str:
    recent = latest(source)[0]
    return f"""(
        SELECT *, 2 * cards > sum(cards) OVER (PARTITION BY game_id, round) AS outlasted FROM (
            SELECT game_id, round, seat, count_if(value <> 'stop') AS cards
            FROM {chosen_rows("events")} WHERE kind = 'play' AND {recent} GROUP BY ALL
        ) LEFT JOIN (
            SELECT game_id, round, seat, count(*) AS modifiers, count_if(effect = 'effective') AS effective
            FROM {chosen_rows("modifiers")} WHERE {recent} GROUP BY ALL
        ) USING (game_id, round, seat)
    )"""


def style(rules: WavesRules) -> View:
    traits = list(_TRAITS[: 4 if rules.in_deck else 2])
    return playing_style.style("How does each player use their hand?", Rows(_hands), traits)
