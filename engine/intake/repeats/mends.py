"""Mends made on the page. Each is kept by what its row says, so that it finds the row again in a sheet that grew."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import Place
from engine.intake.choices import TablesWord
from engine.sheets.files.cells import Sheet
from engine.store import remembered

Kind = Literal["fix", "slip"]
Spot = tuple[str, int]
"""A sheet's name and a line."""
Cells = tuple[str, ...]


class Anchor(NamedTuple):
    """A row and its neighbours, without which the same bids on the same card in another game would pass for it.

    A row that is a whole game is known `alone`, so that its sheet may be sorted anew.
    """

    before: Cells
    cells: Cells
    after: Cells
    alone: bool = False

    @property
    def key(self) -> str:
        return json.dumps(self, ensure_ascii=False)


class Mends(NamedTuple):
    fixes: Mapping[Spot, Sequence[Sequence[str]]] = {}
    slips: Mapping[Place, TablesWord] = {}
    keys: Mapping[tuple[Kind, Spot], str] = {}
    """What each is kept under."""


def anchors(sheet: Sheet) -> Iterator[tuple[int, Anchor]]:
    """For each row that is not empty."""
    rows = (row for row in ((line, _trimmed(raw)) for line, raw in sheet.lines()) if row[1])
    before: Cells = ()
    line, cells = next(rows, (0, ()))
    for next_line, after in chain(rows, [(0, ())]) if cells else ():
        yield line, Anchor(before, cells, after)
        before, cells, line = cells, after, next_line


def _trimmed(raw: Sequence[str]) -> Cells:
    cells = [cell.strip() for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def find(con: Connection, sheets: Sequence[Sheet]) -> Mends:
    """The mends that belong to rows of these sheets."""
    kept = defaultdict(list)
    for kind, key, mend in remembered.mends(con):
        before, cells, after, alone = json.loads(key)
        kept[tuple(cells)].append((kind, key, Anchor(tuple(before), tuple(cells), tuple(after), alone), mend))
    fixes, slips, keys = {}, {}, dict[tuple[Kind, Spot], str]()
    for sheet in sheets if kept else ():
        rows = [(line, row) for line, row in anchors(sheet) if row.cells in kept]
        times = Counter(row.cells for _, row in rows)
        for line, row in rows:
            for kind, key, old, mend in kept[row.cells]:
                if (old.alone and times[row.cells] == 1) or (old.before == row.before and old.after in ((), row.after)):
                    spot = sheet.place.sheet, line
                    if kind == "fix":
                        fixes[spot], keys["fix", spot] = json.loads(mend), key
                    else:
                        slips[sheet.place._replace(line=line)], keys["slip", spot] = TablesWord(*json.loads(mend)), key
    return Mends(fixes, slips, keys)


def keep(con: Connection, kind: Kind, key: str, mend: Sequence[Sequence[str]] | TablesWord | None) -> None:
    """None takes a mend back."""
    remembered.keep_mend(con, kind, key, None if mend is None else json.dumps(mend, ensure_ascii=False))
