"""Which questions each page answers for a Waves rule set."""

from engine.core.answers import Question
from engine.core.seats import seats
from engine.waves.rules import WavesRules
from engine.waves.views import modifiers, ties, waves


def applies(page: str, rules: WavesRules) -> bool:
    return page in ("ties", "modifiers")


def questions(page: str, rules: WavesRules) -> list[Question]:
    pages: dict[str, list[Question]] = {
        "ties": [ties.ties],
        "powers": [seats],
        "modifiers": [modifiers.use, modifiers.effect, waves.duds, waves.first_player],
    }
    return pages.get(page, [])
