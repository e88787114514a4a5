"""Which game and round each row belongs to, where the sheet says so only when they change."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from engine.sheets.layouts.picking import column_at
from engine.sheets.reading import Key, Table
from engine.sheets.tables.clutter import Aside, Lines
from engine.sheets.tables.margins import OPENING
from engine.table.log import ASIDE, UNWRITTEN, Row
from engine.table.spelling import folded, is_forgotten, is_nothing, whole

UNREADABLE = -3
"""A round or turn that is no number."""


Entry = tuple[Key, Row]
Keyed = Iterator[tuple[Key, int, int, list[str] | Aside]]


@lru_cache(maxsize=4096)
def plain_label(text: str) -> str:
    """ "1.", "１" and "1" are one game's label, but "01" is another's."""
    number = re.fullmatch(r"#?([0-9]+)(?:[.,]0{0,2}|[:)])?", unicodedata.normalize("NFKC", text))
    return number[1] if number else text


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
        self._waiting: list[Aside] = []
        """What is written above a game, until its first row shows which game that is."""
        self._opening = True

    def announce(self, heading: Aside) -> None:
        self._opening |= heading.kind in ("game", "key") or (heading.kind == "fact" and heading.cells[0] in OPENING)
        if heading.kind == "game":
            self.key, self.round = self.key._replace(game=heading.text), UNWRITTEN
        elif heading.kind == "key":
            self.key = self.key._replace(**{heading.cells[0]: heading.text})
        elif heading.kind == "round":
            self.round = self.numbers[heading.text]
        elif heading.kind != "nothing":
            self._waiting.append(heading)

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
                    self._waiting.append(cells)
                elif cells.kind in ("game", "round", "key") or (
                    cells.kind == "fact" and (self._opening or cells.cells[0] in OPENING)
                ):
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
            if self._waiting:
                yield from self._with_facts(table, line, cells)
            else:
                yield self.key, self.round, line, cells
            self._opening = False

    def _with_facts(self, table: Table, line: int, cells: list[str]) -> Keyed:
        """Names are needed for the first row. The rest follows it, since that row may be what begins a new game."""
        waiting, self._waiting = self._waiting, []
        early = [aside for aside in waiting if table.layout == "across" or aside.cells[0] in ("player", "hand")]
        yield from ((self.key, ASIDE, line, aside) for aside in early)
        yield self.key, self.round, line, cells
        yield from ((self.key, ASIDE, line, aside) for aside in waiting if aside not in early)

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
        new_game = plain_label(typed.game) not in ("", plain_label(self.key.game)) and on_every_row[:1] != ("",)
        dropped = [new_game and bool(text) for text in on_every_row] or [False] * len(typed)
        key = Key._make(text or ("" if drop else was) for text, was, drop in zip(typed, self.key, dropped, strict=True))
        key = typed if exported else key._replace(game_id=typed.game_id) if new_game else key
        same = key._replace(game=plain_label(key.game)) == self.key._replace(game=plain_label(self.key.game))
        if not same and (self.key.game or key.game == typed.game == ""):
            self.round = UNWRITTEN
        self.key = key
