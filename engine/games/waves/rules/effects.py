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
    """For the story of a turn, with the {wave} after it, and the other player's latest {card} before it."""
    wants: ClassVar[str] = ""
    """What must be supplied as it resolves: a "wave" is turned, or its player names one of `options`."""
    options: ClassVar[tuple[Any, ...]] = ()
    unblocks: ClassVar[bool] = False
    """Whether a card that begins with it gets past a prevent."""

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
    sign, did, wants = "↻", "turns “{wave}”", "wave"
    does = "Discard the wave, with any changes to it, and turn a new one. Cards on the table stay, and so does a stop."

    def apply(self, board: Board, seat: Seat, given: Wave) -> Board:
        return board._replace(card=given, wave=given)


class ChangeValue(CardEffect):
    sign, did, wants, options = "#", "makes it “{wave}”", "number", NUMBERS
    does = "Name a number from 1 to 10: a number wave now asks for that one. It does nothing to other waves."

    def text(self, wide: bool) -> str:
        names = "On a number wave, name the number from 1 to 10 that it now asks for."
        return f"{names} On any other, swap highest and lowest." if wide else self.does

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if wide or board.wave.number else f"“{board.wave}” has no number"

    def asks(self, board: Board) -> bool:
        return board.wave.number is not None

    def apply(self, board: Board, seat: Seat, given: int | None) -> Board:
        return board._replace(wave=board.wave._replace(number=given) if self.asks(board) else board.wave.flipped)


class ChangeSuit(CardEffect):
    sign, did, wants, options = "⇄", "makes it “{wave}”", "suit", SUITS
    does = "Name a suit: a wave with a suit now asks for that one. It does nothing to other waves."

    def text(self, wide: bool) -> str:
        return "Name a suit: the wave now asks for that one, even if it had none." if wide else self.does

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if wide or board.wave.suit else f"“{board.wave}” has no suit"

    def apply(self, board: Board, seat: Seat, given: str) -> Board:
        return board._replace(wave=board.wave._replace(suit=given))


class Prevent(CardEffect):
    sign, did = "⊘", "locks the wave"
    does = "Leave this by the wave: it blocks later modifiers, yours too, until the round ends or is replayed."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "the wave is locked already" if board.prevented else ""

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(prevented=True)


class Flip(CardEffect):
    sign, did = "⇅", "makes it “{wave}”"
    does = "Swap highest and lowest. It does nothing to a number wave."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return f"“{board.wave}” has no highest or lowest" if board.wave.goal == "number" else ""

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(wave=board.wave.flipped)


class Lift(CardEffect):
    sign, did, unblocks = "○", "unlocks the wave", True
    does = "Discard any prevent that lies by the wave."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if board.prevented else "the wave is not locked"

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(prevented=False)


class KnockOut(CardEffect):
    sign, did = "×", "knocks out the {card}"
    does = "Discard the other player's latest number card from the table."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if board.tables[1 - seat] else "there is no card to knock out"

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(tables=tuple(t if at == seat else t[:-1] for at, t in enumerate(board.tables)))


class Swap(CardEffect):
    sign, did = "∞", "swaps the cards on the table"
    does = "Swap your number cards on the table for the other player's."

    def idle(self, board: Board, seat: Seat, wide: bool) -> str:
        return "" if any(board.tables) else "there are no cards to swap"

    def apply(self, board: Board, seat: Seat, given: None) -> Board:
        return board._replace(tables=board.tables[::-1])


EFFECTS: dict[str, CardEffect] = {
    "redraw": Redraw(),
    "change-value": ChangeValue(),
    "change-suit": ChangeSuit(),
    "prevent": Prevent(),
    "flip": Flip(),
    "lift": Lift(),
    "knock-out": KnockOut(),
    "swap": Swap(),
}
