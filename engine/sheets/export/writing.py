"""A log as a CSV, Excel or Parquet file, in which users' text is never a formula."""

import datetime as dt
import io
import uuid
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

import polars as pl
import xlsxwriter

from engine.core.errors import FacedownError, Place
from engine.sheets.export.csv_safety import defused, safe_csv

_SHEET_ROWS = 1_000_000
"""Excel's own limit is a little higher, which leaves room to end each sheet with a whole game."""
_WIDTHS = {"card": 16, "player": 14, "session": 16, "date": 11, "note": 30, "hand": 20}


def csv(log: pl.DataFrame) -> bytes:
    return defused(log).write_csv().encode()


def parquet(log: pl.DataFrame) -> bytes:
    log.write_parquet(file := io.BytesIO())
    return file.getvalue()


def excel(log: pl.DataFrame) -> bytes:
    """Text is written as text, in cells formatted so that it stays text when it is edited."""
    part = (pl.int_range(pl.len()).first().over("game_id") // _SHEET_ROWS).alias("part")
    with xlsxwriter.Workbook(
        file := io.BytesIO(), {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        book.set_properties({"created": dt.datetime(2000, 1, 1)})  # So that the same games make the same file.
        bold, text = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "@"})
        for number, rows in enumerate(log.with_columns(part).partition_by("part", include_key=False) or [log], 1):
            sheet = book.add_worksheet("Games" if number == 1 else f"Games {number}")
            sheet.freeze_panes(1, 0)
            for at, (name, kind) in enumerate(log.schema.items()):
                sheet.set_column(at, at, _WIDTHS.get(name, 9), text if kind == pl.String else None)
            sheet.write_row(0, 0, log.columns, bold)
            for line, row in enumerate(rows.iter_rows(), 1):
                for at, value in enumerate(row):
                    if isinstance(value, str):
                        sheet.write_string(line, at, value)
                    elif value is not None:
                        sheet.write(line, at, value)
    return file.getvalue()


def save(path: Path, content: bytes, tell: Callable[[str], object]) -> None:
    """A different file that is there may be the only record of a game, so it is kept under another name."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if path.exists() and path.read_bytes() != content:
            names = (path.with_stem(f"{path.stem}-before{f'-{n}' * (n > 1)}") for n in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            tell(f"The {path.name} that was there is kept as {kept}.")
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        fix = "Close the file in other programs, or choose another place."
        raise FacedownError(f"The file cannot be written here ({error.strerror}). {fix}", Place(str(path))) from None


class Format(NamedTuple):
    title: str
    mime: str
    write: Callable[[pl.DataFrame], bytes]


FORMATS = {
    "csv": Format("CSV", "text/csv", safe_csv),
    "xlsx": Format("Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", excel),
    "parquet": Format("Parquet", "application/vnd.apache.parquet", parquet),
}
"""As the pages offer them."""
