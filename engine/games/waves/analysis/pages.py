"""Which questions each page answers for a Waves rule set."""

from engine.answers.seats import seats
from engine.answers.sections import Question
from engine.games.waves.analysis.style import style as style
from engine.games.waves.analysis.views import modifiers, ties, waves
from engine.games.waves.rules.keys import WavesRules


def applies(page: str, rules: WavesRules) -> bool:
    return page in ("ties", "modifiers")


def questions(page: str, rules: WavesRules) -> list[Question]:
    pages: dict[str, list[Question]] = {
        "ties": [ties.ties],
        "powers": [seats],
        "modifiers": [modifiers.use, modifiers.effect, waves.duds, waves.first_player],
    }
    return pages.get(page, [])
