"""Which questions each page answers for a Waves rule set."""

from engine.answers import seats
from engine.answers.sections import Miniature, Tab
from engine.games.waves.analysis.style import style as style
from engine.games.waves.analysis.views import modifier_play, modifiers, ties, waves
from engine.games.waves.rules.keys import WavesRules


def applies(page: str, rules: WavesRules) -> bool:
    return page in ("ties", "modifiers")


def tabs(page: str, rules: WavesRules) -> list[Tab]:
    if page == "modifiers":
        return (
            [*modifiers.TABS, *modifier_play.TABS, *waves.TABS] if rules.in_deck else [*waves.TABS, modifiers.TABS[0]]
        )
    return {"ties": ties.tabs(rules), "powers": [seats.TAB]}.get(page, [])


def miniatures(rules: WavesRules) -> list[Miniature]:
    return [ties.MINIATURE, waves.MINIATURE, modifiers.MINIATURE]
