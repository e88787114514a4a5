"""A row of the standard log, and a reader's way of putting rows before the referee."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.core.errors import Illegal, Place, Unreadable
from engine.core.referee import Seat, State, Step


class Row(NamedTuple):
    """One row's part in its game. Empty cells are empty text."""

    place: Place
    round: int
    turn: int
    player: str = ""
    card: str = ""
    power: str = ""
    bid: str = ""
    choice: str = ""
    first: str = ""
    hand: str = ""
    status: str = ""
    note: str = ""
    bot: str = ""


class Replay:
    """Feeds one game's steps to the referee, and words a refusal with the sheet's names and lines."""

    def __init__(self, state: State, read: Callable[[Any, str, str], Any], label: str, rows: Sequence[Row]) -> None:
        self.state, self.label, self.rows = state, label, rows
        self.steps: list[Step] = []
        self.names = list(dict.fromkeys(row.player for row in rows if row.player))
        self.seats = {name: seat for seat, name in enumerate(self.names)}
        self._read = read
        wanted = state.rules.seats
        if len(self.names) != wanted:
            extra = next((row for row in rows if self.seats.get(row.player) == wanted), rows[0])
            raise Illegal.at(
                extra.place,
                f"Game {label} has the players {', '.join(self.names[:6]) or '(none)'}, but {state.rules.name} is "
                f"for {wanted}. Check the spelling of the names, and the rule set.",
            )

    def value(self, kind: str, text: str, row: Row) -> Any:
        try:
            return self._read(self.state.rules, kind, text)
        except Unreadable as error:
            raise Unreadable(error.message, row.place) from None

    def where(self, row: Row) -> str:
        return f" in game {self.label}, round {row.round}"

    def take(self, step: Step, rows: Mapping[Seat, Row], row: Row) -> None:
        """Apply a step. A refusal is placed on the row of the seat at fault, or else on `row`."""
        try:
            self.state = self.state.apply(step)
        except Illegal as error:
            seat = error.seat
            at = row if seat is None else rows.get(seat, row)
            who = "" if seat is None else self.names[seat]
            raise Illegal.at(at.place, error.told(who, self.where(at), self._earlier(error, who, at))) from None
        self.steps.append(step)

    def _earlier(self, error: Illegal, who: str, at: Row) -> str:
        then = [row for row in self.rows if (row.round, row.turn) == error.earlier and row is not at]
        same = [row for row in then if row.bid == at.bid and row.player == who] if at.bid and who else []
        found = same or [row for row in then if row.card == at.card] or then
        return f"on line {found[0].place.line}" if found else "earlier"
