"""From a file's bytes to sheets of text cells, in which every row knows its line."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import Place, Unreadable
from engine.sheets.files import delimited, limits
from engine.sheets.files.text_files import text_of

if TYPE_CHECKING:
    import polars as pl

Line = tuple[int, list[str]]
Fixes = Mapping[tuple[str, int], Sequence[Sequence[str]]]
"""For a sheet's name and a line, the rows that stand in its place: none, a corrected one, or several."""

_WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    """`lines` reads the rows afresh each time, so that a large file is never held as cells."""

    place: Place
    lines: Callable[[], Iterator[Line]]
    separator: str = ""
    """What parted the cells, if they came from text."""
    encoding: str = ""

    def fixed(self, fixes: Fixes) -> "Sheet":
        own = {line: rows for (sheet, line), rows in fixes.items() if sheet == self.place.sheet}

        def lines() -> Iterator[Line]:
            for number, cells in self.lines():
                yield from ((number, list(row)) for row in own.get(number, [cells]))

        return replace(self, lines=lines) if own else self


def read_sheets(file: str, content: bytes, encoding: str | None = None) -> list[Sheet]:
    """What a file is shows in its first bytes: its ending may be missing or wrong."""
    place = Place(file)
    if len(content) > limits.MOST_BYTES:
        raise limits.too_large(place)
    if content.startswith((*_WORKBOOKS, b"PAR1")):
        from engine.sheets.files import workbooks

        if content.startswith(b"PAR1"):
            return [Sheet(place, partial(_frame_lines, workbooks.parquet(content, place)))]
        frames = workbooks.workbook(content, place)
        sheets = [
            Sheet(Place(file, 0, name if len(frames) > 1 else ""), partial(_frame_lines, frame))
            for name, frame in frames.items()
            if frame.height
        ]
    else:
        text = text_of(content, place, encoding)
        if max(text.count("\n"), text.count("\r")) > limits.MOST_ROWS:
            raise limits.too_many_rows(place)
        if re.match(r'\s*\{\s*"', text[:1000]):
            from engine.sheets.files import bg_stats

            return [Sheet(place, partial(enumerate, bg_stats.rows(text, place), 1))]
        mark, width = delimited.separator(text)
        sheets = (
            [Sheet(place, partial(delimited.rows, text, mark, width, place), mark)]
            if text and not text.isspace()
            else []
        )
    if not sheets:
        raise Unreadable("This file is empty. Save the sheet again, and check that it is the right file.", place)
    return sheets


def _frame_lines(frame: "pl.DataFrame") -> Iterator[Line]:
    for number, row in enumerate(frame.iter_rows(), 1):
        yield number, [cell or "" for cell in row]
