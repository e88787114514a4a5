"""A row of the standard log, and a reader's way of putting rows before the referee."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from engine.core.errors import Ambiguous, FacedownError, Illegal, Place, Unreadable
from engine.core.record import Mark, Moment
from engine.core.referee import Outcome, Seat, State, Step
from engine.core.rules import Rules
from engine.core.words import listed

UNWRITTEN = -1
"""A round or turn that the sheet leaves to the order of its rows."""
ASIDE = -2
"""The round of a row that is about the whole game, such as a final score."""
TOTAL = "total"
"""The status of a score that is only a figure under a game: it may as well be a sum of the bids."""
UNPARTED = "\0unparted"
"""The status of a row on which a cell that is meant for all the players does not hold a value for each.

No sheet can give it by chance, since NUL is taken out of every cell.
"""
DATED = "\0dated"
"""The status of a row on which a spreadsheet has turned such a cell into a date."""
UNNAMED = "\0unnamed"
"""The status of a result whose player is not named."""
UNCOUNTED = "\0uncounted"
"""The status of a game that the sheet keeps out of its statistics."""


class Row(NamedTuple):
    """One row's part in its game. Empty cells are empty text.

    `wave` is a card of the table's that is written beside the plays, with no row of its own.
    """

    sheet: Place
    line: int
    round: int
    turn: int
    player: str = ""
    card: str = ""
    bid: str = ""
    power: str = ""
    choice: str = ""
    first: str = ""
    hand: str = ""
    status: str = ""
    note: str = ""
    bot: str = ""
    wave: str = ""
    score: str = ""
    winner: str = ""
    minutes: str = ""
    origin: str = ""
    details: str = ""
    fun: str = ""
    clarity: str = ""
    fairness: str = ""
    rank: str = ""
    seat: str = ""
    team: str = ""
    wins: str = ""
    """It is "lowest" where the sheet says that the lowest score wins."""

    @property
    def place(self) -> Place:
        return self.sheet._replace(line=self.line)


class Remark(NamedTuple):
    """Something to know about a game that was read. A `doubt` asks the user to look."""

    place: Place
    text: str
    doubt: bool = False
    of_column: bool = False
    """Whether it is about a whole column, and so comes again for game after game."""
    other_line: int = 0
    kind: str = ""
    """For one of many alike, what they are, in the plural: "bids that are worked out"."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def lines_listed(lines: Iterable[int]) -> str:
    """Such as "line 4", "lines 4, 7 and 9", or "lines 4 to 90" for many."""
    first, *later = sorted(set(lines))
    if not later:
        return f"line {first}"
    return f"lines {first} to {later[-1]}" if len(later) > 5 else f"lines {listed([first, *later])}"


@lru_cache(maxsize=64)
def _spellings(rules: Rules) -> dict[tuple[str, str], Any]:
    return {}


class Replay:
    """Feeds one game's steps to the referee, and words a refusal with the sheet's names and lines.

    After a refusal, `steps` and `state` are the game up to it. `result` stands in for the referee's where gaps in
    the sheet leave that open, and `doubt` says why.
    """

    def __init__(self, state: State, read: Callable[[Any, str, str], Any], label: str, rows: Sequence[Row]) -> None:
        self.state, self.label, self.rows = state, label, rows
        self.steps: list[Step] = []
        self.marks: dict[Moment, Mark] = {}
        self.remarks: list[Remark] = []
        self.result: Outcome | None = None
        self.doubt: str | None = None
        self.names = [name for name in dict.fromkeys([row.player for row in rows if row.status != TOTAL]) if name]
        self.seats = {name: seat for seat, name in enumerate(self.names)}
        self._read, self._known = read, _spellings(state.rules)
        self.check_players()

    def check_players(self) -> None:
        rows, label, state = self.rows, self.label, self.state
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
            return self._known[kind, text]
        except KeyError:
            if len(self._known) > 10_000:
                self._known.clear()
        try:
            value = self._known[kind, text] = self._read(self.state.rules, kind, text)
        except (Unreadable, Ambiguous) as error:
            raise type(error)(error.message, row.place) from None
        return value

    def unreadable(self, cells: Sequence[tuple[str, str, Row]]) -> list[FacedownError]:
        """The refusal of each cell, given as its kind, text and row, that means nothing."""
        faults: dict[tuple[int, str], FacedownError] = {}
        for kind, text, row in cells:
            try:
                self.value(kind, text, row)
            except FacedownError as error:
                faults.setdefault((row.line, text), error)
        return list(faults.values())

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
            when, line = self._earlier(error, who, at)
            told = Illegal.at(at.place, error.told(who, self.where(at), when))
            told.other_line = line
            told.seat, told.earlier = seat, error.earlier
            raise told from None
        self.steps.append(step)

    def _earlier(self, error: Illegal, who: str, at: Row) -> tuple[str, int]:
        then = [row for row in self.rows if (row.round, row.turn) == error.earlier and row is not at]
        same = [row for row in then if row.player == who] if at.bid and who else []
        found = same or [row for row in then if row.card == at.card] or then
        if found and found[0].line == at.line:
            return f"on turn {found[0].turn}", 0
        return (f"on line {found[0].line}", found[0].line) if found else ("earlier", 0)
