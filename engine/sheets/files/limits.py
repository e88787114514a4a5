"""Bounds on what is read, far above real use. They keep time and memory bounded whatever a file holds."""

from engine.core.errors import Place, Unreadable

MOST_BYTES = 100 * 2**20
MOST_COLUMNS = 500
MOST_LETTERS = 32_767
"""In one cell: as many as Excel allows."""
MOST_ROWS = 4_000_000
"""Lines in a file, and rows once it is laid out as the standard log."""
MOST_CELLS = 5_000_000
"""In the rectangle that a workbook's sheet takes up, which is held in memory whole."""

ACCEPTED = "Use a spreadsheet (.xlsx, .xlsb, .xls or .ods), a CSV or text file, or a Parquet export."
_SPLIT = "Split it into several files."


def too_large(place: Place, unpacked: bool = False) -> Unreadable:
    state = "unpacks to" if unpacked else "is"
    return Unreadable(f"This file {state} more than {MOST_BYTES >> 20} MB, which is the limit. {_SPLIT}", place)


def too_many_rows(place: Place) -> Unreadable:
    return Unreadable(f"This file has more than {MOST_ROWS:,} rows or plays, which is the limit. {_SPLIT}", place)


def too_wide(place: Place) -> Unreadable:
    reason = f"This sheet has more than {MOST_COLUMNS} columns, which is the limit."
    return Unreadable(f"{reason} Delete those that are not part of the log.", place)


def too_long(place: Place) -> Unreadable:
    return Unreadable(f"A cell has more than {MOST_LETTERS:,} characters, which is the limit. Shorten it.", place)


def damaged(place: Place) -> Unreadable:
    reason = "This file is damaged, locked with a password, or not a spreadsheet."
    return Unreadable(f"{reason} Open it in your spreadsheet program, and save it again as .xlsx or CSV.", place)


def too_spread_out(place: Place) -> Unreadable:
    reason = f"This workbook spreads over more than {MOST_CELLS:,} cells, which is the limit."
    return Unreadable(f"{reason} Delete any stray cell far from the log, or save the sheet as CSV.", place)
