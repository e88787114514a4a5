"""From Excel, OpenDocument and Parquet files to frames of text."""

import datetime as dt
import io
from collections.abc import Iterator
from contextlib import contextmanager

import fastexcel
import polars as pl

from engine.core.errors import FacedownError, Place
from engine.sheets.files import limits, unpacking

_LENGTH = r"^(1899-12-31|1900-01-0[1-3]) \d\d:\d\d:\d\d"


@contextmanager
def _readable(place: Place) -> Iterator[None]:
    try:
        yield
    except (FacedownError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # The readers are written in Rust, and their panics are no `Exception`.
        raise unpacking.damaged(place) from None


def workbook(content: bytes, place: Place) -> dict[str, pl.DataFrame]:
    """Each sheet that is not hidden, from its first line on."""
    if content.startswith(b"PK"):
        content = unpacking.checked(content, place)
    with _readable(place):
        book = fastexcel.read_excel(content)
        sheets = [
            book.load_sheet(at, header_row=None, skip_rows=0, dtypes="string") for at in range(len(book.sheet_names))
        ]
        frames = {sheet.name: sheet.to_polars() for sheet in sheets if sheet.visible == "visible"}
    open_document = b"opendocument" in content[:200]
    return {name: frame.with_columns(_as_typed(frame, open_document)) for name, frame in frames.items()}


def _as_typed(frame: pl.DataFrame, open_document: bool) -> pl.Expr:
    """A small number in a cell formatted as a date is that number again, and a time in no year is a length."""
    cell = pl.col(pl.String)
    days = (cell.str.head(10).str.to_date("%Y-%m-%d", strict=False) - dt.date(1899, 12, 30)).dt.total_days()
    # Excel starts a day later than LibreOffice, and catches up with a 29th of February 1900.
    number = days if open_document else days - (days <= 60)
    hours = 24 * (days - 1) + cell.str.slice(11, 2).cast(pl.Int32, strict=False)
    of_lengths = (cell.str.contains(_LENGTH) & ~cell.str.ends_with("00:00:00")).any()
    return (
        pl.when(of_lengths & cell.str.contains(_LENGTH))
        .then(hours.cast(pl.String) + cell.str.slice(13))
        .when(cell.str.contains(r"^(1899-12|190[0-2]-\d\d)-\d\d( 00:00:00)?$"))
        .then(number.cast(pl.String))
        .otherwise(cell.str.replace(r"^1899-12-3[01] ", "").str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "${1}"))
        .name.keep()
    )


def parquet(content: bytes, place: Place) -> pl.DataFrame:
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
