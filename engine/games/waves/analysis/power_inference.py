"""What can be read from an opponent's play. Waves deals nobody a hidden power, so a replay has nothing to add."""

from engine.answers.sections import Section
from engine.stats.source import Source


def in_game(source: Source, game_id: int, turn: int) -> Section | None:
    return None
