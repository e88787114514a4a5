"""Keeping users' text from becoming a formula or a date when a CSV file is opened in a spreadsheet."""

import re

import polars as pl

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july|august|sept"
_MONTH += r"|september|october|november|december)"
_DATE = (
    r"[0-9]{1,4} ?[-/:] ?[0-9]{1,4}|[0-9]{1,2}[-/:.][0-9]{1,2}[-/:.][0-9]{1,2}|[0-9]{1,2} [ap]m?"
    rf"|[0-9]{{1,4}}[-/ ]?{_MONTH}|{_MONTH}[-/ ]?[0-9]{{1,4}}"
)
_AT_RISK = rf"(?i)^'*(?:[=+\-@\t\r]|(?:{_DATE})$)"
_NEGATIVE = r"^-[0-9]+(\.[0-9]+)?$"


def defused(frame: pl.DataFrame) -> pl.DataFrame:
    """Text that a spreadsheet would run, or take for a date, gets an apostrophe before it."""
    text = pl.col(pl.String)
    at_risk = text.str.contains(_AT_RISK) & ~text.str.contains(_NEGATIVE)
    return frame.with_columns(pl.when(at_risk).then(text.str.replace("^", "'")).otherwise(text))


def restored(cell: str) -> str:
    """A cell as it was before it was `defused`."""
    return cell[1:] if cell[:1] == "'" and re.match(_AT_RISK, cell) else cell


def safe_csv(frame: pl.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    headers = defused(pl.DataFrame({"name": frame.columns}, schema={"name": pl.String}))["name"]
    return defused(frame).rename(dict(zip(frame.columns, headers, strict=True))).write_csv().encode("utf-8-sig")
