"""The rules that need no history: who meets a wave, and who wins."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from engine.core.referee import Outcome, Score, Seat
from engine.games.waves.rules.cards import FACES, Wave
from engine.games.waves.rules.effects import Board
from engine.games.waves.rules.keys import WavesRules

Verdict = Literal["won", "tied", "nobody"]


@cache
def strengths(wave: Wave) -> dict[str, int]:
    """The cards that qualify for a wave, each with a strength above 0. The higher one wins."""
    return {
        card: number if wave.goal == "highest" else 11 - number if wave.goal == "lowest" else 1
        for card, (number, suit) in FACES.items()
        if wave.suit in (None, suit) and wave.number in (None, number)
    }


def entry(table: Sequence[str], wave: Wave, counts: str) -> str | None:
    """The card that stands for a player, out of the number cards that they have played."""
    if not table:
        return None
    if counts == "last":
        return table[-1]
    strength = strengths(wave)
    return max(reversed(table), key=lambda card: strength.get(card, 0))


def entry_strengths(board: Board, counts: str) -> list[int]:
    """The strength of each seat's entry; 0 for one that does not qualify."""
    return [strengths(board.wave).get(entry(table, board.wave, counts) or "", 0) for table in board.tables]


def compare(board: Board, counts: str) -> tuple[Verdict, Seat | None]:
    """How the wave would be scored now, and for whom."""
    a, b = entry_strengths(board, counts)
    if a == b:
        return ("tied" if a else "nobody"), None
    return "won", int(b > a)


def can_change(kind: str, wave: Wave, rules: WavesRules) -> bool:
    """Whether a modifier that is not blocked can have an effect on this wave."""
    return not all(effect.idle(Board(wave, wave), 0, rules.wide) for effect in rules.kinds[kind].effects)


def judge(rules: WavesRules, markers: Sequence[Score]) -> Outcome:
    top = max(markers)
    won = markers[0] != markers[1] and (top >= rules.majority or rules.win == "most")
    return Outcome(True, tuple(markers), (markers.index(top),) if won else (0, 1))
