"""A standard log as one table, if it is so tidy that it need not be read cell by cell."""

import codecs
import re

import polars as pl

from engine.intake.records import NOT_BOTS
from engine.sheets import delimited, limits
from engine.sheets.vocabulary import DITTOS
from engine.store.remarks import LONGEST_NAME
from engine.table.spelling import FORGOTTEN

_KEY = ("game", "session", "date")
TEXTS = (*_KEY, "player", "bot")
_SPOTLESS = r"^[\p{L}\p{N}]( ?[\p{L}\p{N}_.#-])*$"
_SEPARATORS = (",", ";", "\t")


def header(content: bytes) -> tuple[list[str], str]:
    """The columns' names, and what parts them."""
    beginning = content[:100_000].removeprefix(codecs.BOM_UTF8).decode("latin-1")
    mark, line = delimited.separator(beginning)[0], beginning.partition("\n")[0].rstrip("\r")
    return [name.strip('"').lower() for name in line.split(mark)], mark


def _quotes_are_plain(content: bytes, mark: str) -> bool:
    """Whether each pair holds a whole cell on one line, and none could be taken for two ditto marks."""
    quoted = rf'(?<![^{mark}\n])"(?:[^"{mark}\s](?:[^"\r\n]|"")*+)?"(?![^{mark}\r\n])'
    whole = rf'(?:[^"]++|{quoted})*+'.encode()
    return b'"' not in content or bool(re.fullmatch(whole, content.removeprefix(codecs.BOM_UTF8)))


def log(content: bytes) -> pl.DataFrame | None:
    """The rows with their game and seat counted from 0, if no text in them would be read as anything but itself."""
    names, mark = header(content)
    if not {"game", "turn", "player"} <= set(names) or len(set(names)) < len(names):
        return None
    if mark not in _SEPARATORS or not _quotes_are_plain(content, mark):
        return None
    try:
        rows = pl.read_csv(content, infer_schema=False, separator=mark, null_values="").rename(str.lower)
    except pl.exceptions.PolarsError:
        return None
    rows = rows.select(name for name in rows.columns if rows[name].null_count() < rows.height)
    rows = rows.with_columns(
        pl.lit(None, pl.String).alias(name) for name in (*TEXTS, "rules", "minutes", "note") if name not in rows
    )
    if not 0 < rows.height <= limits.MOST_ROWS or not all(_is_spotless(rows[name].unique()) for name in TEXTS):
        return None
    row = pl.int_range(pl.len())
    rows = rows.with_columns(label="game", game=pl.struct(*_KEY, "rules").rle_id().cast(pl.Int32), line=row + 2)
    rows = rows.with_columns(seat=pl.col("line").min().over("game", "player"))
    rows = rows.with_columns(seat=pl.col("seat").rank("dense").over("game") - 1)
    games = rows["game"][-1] + 1
    if 0 < rows["rules"].null_count() < rows.height:
        return None
    one_bot_each = rows.select("game", "seat", "bot").n_unique() == rows.select("game", "seat").n_unique()
    return rows if one_bot_each and rows.select("label", "session", "date").n_unique() == games else None


def _is_spotless(texts: pl.Series) -> bool:
    written = texts.drop_nulls()
    if written.is_empty():
        return texts.name not in ("game", "player")
    if texts.name == "date":
        days = written.str.extract(r"^(20[0-9]{2}-[0-9]{2}-[0-9]{2})$").str.to_date("%Y-%m-%d", strict=False)
        return days.null_count() == texts.null_count() == 0
    folded = {text.casefold() for text in written}
    odd = (
        ~written.str.contains(_SPOTLESS)
        | written.str.contains(r"^[0-9]+\.0+$")
        | (written.str.len_chars() > LONGEST_NAME)
    )
    signs = DITTOS | FORGOTTEN | (NOT_BOTS if texts.name != "game" else set())
    whole = texts.name == "bot" or not texts.null_count()
    return whole and not odd.any() and len(folded) == len(written) and folded.isdisjoint(signs)
