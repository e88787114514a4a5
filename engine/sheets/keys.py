"""Which game and round each row belongs to, where the sheet says so only when they change."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from engine.sheets.clutter import Aside
from engine.sheets.picking import column_at
from engine.sheets.tables import Table
from engine.table.log import ASIDE, UNWRITTEN
from engine.table.spelling import folded, is_forgotten, is_nothing, whole

UNREADABLE = -3
"""A round or turn that is no number."""


class Key(NamedTuple):
    """What a game's rows share, as it was typed."""

    game: str = ""
    session: str = ""
    date: str = ""
    rules: str = ""
    game_id: str = ""


Lines = Iterable[tuple[int, list[str] | Aside]]
Keyed = Iterator[tuple[Key, int, int, list[str] | Aside]]


class _Numbers(dict[str, int]):
    """Rounds and turns as typed: 3, 3.0, "R3", "3rd", "III"."""

    def __missing__(self, text: str) -> int:
        number = whole(text)
        if number is None and (
            match := re.fullmatch(r"(?:[a-z]+[ .]*)?#? ?(\d{1,4})(?:st|nd|rd|th|[.):])?", folded(text))
        ):
            number = int(match[1])
        if number is None:
            number = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}.get(folded(text))
        unwritten = is_nothing(text) or is_forgotten(text)
        self[text] = UNWRITTEN if unwritten else UNREADABLE if number is None or number > 9999 else number
        return self[text]


class Keys:
    """Follows one sheet from table to table."""

    def __init__(self) -> None:
        self.key, self.round, self.numbers = Key(), UNWRITTEN, _Numbers()
        self._powers: list[Aside] = []
        """Those written above a game, until its first row shows which game that is."""

    def announce(self, heading: Aside) -> None:
        if heading.kind == "game":
            self.key, self.round = self.key._replace(game=heading.text), UNWRITTEN
        elif heading.kind == "key":
            self.key = self.key._replace(**{heading.cells[0]: heading.text})
        elif heading.kind == "round":
            self.round = self.numbers[heading.text]
        else:
            self._powers.append(heading)

    def keyed(self, table: Table, lines: Lines) -> Keyed:
        """Each row with its game, round and line."""
        typed_key, round_at = (
            itemgetter(*(column_at(table, meaning) for meaning in Key._fields)),
            column_at(table, "round"),
        )
        numbers, repeats = self.numbers, False
        last: tuple[str, ...] = Key()
        pending: dict[str, str] = {}
        for line, cells in lines:
            if isinstance(cells, Aside):
                if cells.kind == "powers" and self.round == UNWRITTEN:
                    self._powers.append(cells)
                elif cells.kind in ("game", "round", "key", "power"):
                    self.announce(cells)
                    last = ()
                elif (
                    cells.kind == "lone" and (meaning := table.columns[cells.cells.index(cells.text)].meaning) != "note"
                ):
                    pending[meaning] = cells.text
                elif cells.kind != "nothing":
                    yield self.key, ASIDE, line, cells
                continue
            if pending:
                self._take_lone_cells(table, pending, cells)
            typed = typed_key(cells)
            if typed != last:
                if any(typed):
                    self._change_key(Key._make(typed), last if repeats or table.exported else (), table.exported)
                last, repeats = typed, False
            else:
                repeats = True
            if cells[round_at] or table.exported:
                self.round = numbers[cells[round_at]]
            while self._powers:
                yield self.key, ASIDE, line, self._powers.pop(0)
            yield self.key, self.round, line, cells

    def _take_lone_cells(self, table: Table, pending: dict[str, str], cells: list[str]) -> None:
        """A game's number or date may have a row to itself. Other words alone on a row are a remark in the margin."""
        starts = (
            self.numbers[cells[column_at(table, "turn")]] in (0, 1)
            and self.numbers[cells[column_at(table, "round")]] < 2
        )
        for meaning, text in pending.items():
            at = column_at(table, meaning)
            fits = whole(text) is not None or (meaning != "round" and (starts or self.key == Key()))
            if meaning in (*Key._fields, "round", "turn") and fits and not cells[at]:
                cells[at] = text
        pending.clear()

    def _change_key(self, typed: Key, on_every_row: Sequence[str], exported: bool) -> None:
        """A blank repeats what is above it, unless the game before had that value written on every row."""
        new_game = typed.game not in ("", self.key.game) and on_every_row[:1] != ("",)
        dropped = [new_game and bool(text) for text in on_every_row] or [False] * 5
        key = Key._make(text or ("" if drop else was) for text, was, drop in zip(typed, self.key, dropped, strict=True))
        key = typed if exported else key._replace(game_id=typed.game_id) if new_game else key
        if key != self.key and (self.key.game or key.game == typed.game == ""):
            self.round = UNWRITTEN
        self.key = key
