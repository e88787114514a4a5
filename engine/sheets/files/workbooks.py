"""From Excel, OpenDocument and Parquet files to rows of text."""

import datetime as dt
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import fastexcel
import polars as pl

from engine.core.errors import FacedownError, Place
from engine.sheets.files import limits, workbook_size

_LENGTH = r"^(1899-12-31|1900-01-0[1-3]|1904-01-0[1-4]) \d\d:\d\d:\d\d"


@contextmanager
def _readable(place: Place) -> Iterator[None]:
    try:
        yield
    except (FacedownError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # The readers are written in Rust, and their panics are no `Exception`.
        raise limits.damaged(place) from None


def sheets(content: bytes, place: Place) -> dict[str, Callable[[], Iterator[tuple[int, list[str]]]]]:
    """By its name, the rows of each sheet that is not hidden or empty."""
    frames = {"": _parquet(content, place)} if content.startswith(b"PAR1") else _workbook(content, place)
    return {name: partial(_lines, frame) for name, frame in frames.items() if frame.height}


def _lines(frame: pl.DataFrame) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(frame.iter_rows(), 1):
        yield number, [cell or "" for cell in row]


def _workbook(content: bytes, place: Place) -> dict[str, pl.DataFrame]:
    if content.startswith(b"PK"):
        content = workbook_size.checked(content, place)
    frames, open_document = {}, b"opendocument" in content[:200]
    with _readable(place):
        book = fastexcel.read_excel(content)
        for at in range(len(book.sheet_names)):
            sheet = book.load_sheet(at, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width * sheet.height > limits.MOST_CELLS:
                raise limits.too_spread_out(place)
            if sheet.visible == "visible":
                frames[sheet.name] = sheet.to_polars()
    return {name: frame.with_columns(_as_typed(open_document)) for name, frame in frames.items()}


def _as_typed(open_document: bool) -> pl.Expr:
    """A small number in a cell formatted as a date is that number again, and a time in no year is a length."""
    cell = pl.col(pl.String)
    day, from_1904 = cell.str.head(10).str.to_date("%Y-%m-%d", strict=False), cell >= "1904"
    days = (day - pl.when(from_1904).then(dt.date(1903, 12, 31)).otherwise(dt.date(1899, 12, 30))).dt.total_days()
    # Excel starts a day later than LibreOffice, and catches up with a 29th of February 1900.
    number = days if open_document else days - (from_1904 | (days <= 60))
    hours = 24 * (days - 1) + cell.str.slice(11, 2).cast(pl.Int32, strict=False)
    of_lengths = (cell.str.contains(_LENGTH) & ~cell.str.ends_with("00:00:00")).any()
    return (
        pl.when(of_lengths & cell.str.contains(_LENGTH))
        .then(hours.cast(pl.String) + cell.str.slice(13))
        .when(cell.str.contains(r"^(1899-12|190[0-6]-\d\d)-\d\d( 00:00:00)?$"))
        .then(number.cast(pl.String))
        .otherwise(cell.str.replace(r"^1899-12-3[01] ", "").str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "${1}"))
        .name.keep()
    )


def _parquet(content: bytes, place: Place) -> pl.DataFrame:
    """The table with its column names as the first row."""
    import pyarrow.parquet

    with _readable(place):
        about = pyarrow.parquet.read_metadata(io.BytesIO(content))
        if about.num_columns > limits.MOST_COLUMNS:
            raise limits.too_wide(place)
        if about.num_rows > limits.MOST_ROWS:
            raise limits.too_many_rows(place)
        if sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups)) > limits.MOST_BYTES:
            raise limits.too_large(place, unpacked=True)
        table = pl.scan_parquet(io.BytesIO(content))
        names = [name for name, kind in table.collect_schema().items() if not kind.is_nested()]
        columns, size = [], about.num_rows * len(names)
        for name in names:
            if size > limits.MOST_BYTES:
                raise limits.too_large(place, unpacked=True)
            # Repeated text is stored once, so only the column itself shows how long it is.
            column = (
                table.select(pl.nth(table.collect_schema().names().index(name)).cast(pl.String)).collect().to_series()
            )
            size += int(column.str.len_bytes().cast(pl.Int64).sum())
            columns.append(pl.Series(name, [name]).append(column))
        if size > limits.MOST_BYTES:
            raise limits.too_large(place, unpacked=True)
        return pl.DataFrame(columns)
