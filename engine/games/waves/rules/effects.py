"""What modifiers do. An effect applies itself and describes itself."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from engine.core.referee import Seat
from engine.games.waves.rules.cards import NUMBERS, SUITS, Wave

Tables = tuple[tuple[str, ...], ...]
"""Each seat's number cards on the table, in the order played."""


class Board(NamedTuple):
    """All that an effect can change. `wave` is the `card` last turned, as it has been changed since."""

    card: Wave
    wave: Wave
    tables: Tables = ((), ())
    prevented: bool = False


class CardEffect(ABC):
    """Throughout, `wide` is whether the rule set has `modifiers = "wide"`."""

    sign: ClassVar[str]
    does: ClassVar[str]
    did: ClassVar[str]
    """For the story of a turn, with the wave after it in place of {}."""
    wants: ClassVar[str] = ""
    """What must be supplied as it resolves: a "wave" is turned, or its player names one of `options`."""
    options: ClassVar[tuple[Any, ...]] = ()

    def text(self, wide: bool) -> str:
        return self.does

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        """Why it can change nothing here, if that is so."""
        return ""

    def asks(self, board: Board) -> bool:
        return bool(self.wants)

    @abstractmethod
    def apply(self, board: Board, seat: Seat, given: Any) -> Board: ...


class Redraw(CardEffect):
    sign, did, wants = "↻", "turns “{}”", "wave"
    does = "Turn a new wave. Entries and stops stay; earlier changes go."

    def apply(self, board: Board, seat: Seat, given: Wave) -> Board:
        return board._replace(card=given, wave=given)


class ChangeValue(CardEffect):
    sign, did, wants, options = "#", "makes it “{}”", "number", NUMBERS
    does = "Name a number. It does nothing to a wave without a number."

    def text(self, wide: bool) -> str:
        return "Name a number, or on a wave without one, swap highest and lowest." if wide else self.does

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if wide or board.wave.number else f"“{board.wave}” has no number"

    def asks(self, board: Board) -> bool:
        return board.wave.number is not None

    def apply(self, board: Board, seat: Seat, given: int | None) -> Board:
        return board._replace(wave=board.wave._replace(number=given) if self.asks(board) else board.wave.flipped)


class ChangeSuit(CardEffect):
    sign, did, wants, options = "⇄", "makes it “{}”", "suit", SUITS
    does = "Name a suit. It does nothing to a wave without a suit."

    def text(self, wide: bool) -> str:
        return "Name a suit. A wave without a suit gains it." if wide else self.does

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if wide or board.wave.suit else f"“{board.wave}” has no suit"

    def apply(self, board: Board, seat: Seat, given: str) -> Board:
        return board._replace(wave=board.wave._replace(suit=given))


class Prevent(CardEffect):
    sign, did = "⊘", "locks the wave"
    does = "Block other modifiers until the round ends or is replayed."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "the wave is locked already" if board.prevented else ""

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(prevented=True)


EFFECTS: dict[str, CardEffect] = {
    "redraw": Redraw(),
    "change-value": ChangeValue(),
    "change-suit": ChangeSuit(),
    "prevent": Prevent(),
}
