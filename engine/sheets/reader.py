"""From a file's sheets to its reading."""

from collections.abc import Sequence

from engine.sheets.files.cells import Sheet
from engine.sheets.hints import Hints
from engine.sheets.layouts.drafts import gather, no_games
from engine.sheets.questions import ColumnQuestion
from engine.sheets.reading import Doubt, Reading


def read(sheets: Sequence[Sheet], hints: Hints) -> Reading:
    found = gather(sheets, hints.meanings, hints)
    found.left_out = [remark for remark in found.remarks if remark.text.startswith("Passed over")]
    unsettled = [table for table in found.tables if table.layout and not table.settled]
    found.doubts = [Doubt("columns", table.place, ColumnQuestion(table).message) for table in unsettled]
    found.refusal = None if found.drafts else no_games(sheets[0].place.file, found)
    return found
