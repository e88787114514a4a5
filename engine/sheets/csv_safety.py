"""Keeping users' text from becoming a formula when a CSV file is opened in a spreadsheet."""

import polars as pl

_FORMULA = r"^('*[=+\-@\t\r])"


def defused(frame: pl.DataFrame) -> pl.DataFrame:
    """Text that a spreadsheet would run gets an apostrophe before it, which a reader can take off again."""
    return frame.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'${1}"))


def safe_csv(frame: pl.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    headers = defused(pl.DataFrame({"name": frame.columns}, schema={"name": pl.String}))["name"]
    return defused(frame).rename(dict(zip(frame.columns, headers, strict=True))).write_csv().encode("utf-8-sig")
