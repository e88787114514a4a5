"""A large sheet as one table in the standard log's columns, if it is so regular that it need not be read cell by cell.

What its columns hold is learnt from its first rows, which are read the ordinary way.
"""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import polars as pl

from engine.intake.checking.records import NOT_BOTS
from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import DITTOS
from engine.sheets.files import limits
from engine.sheets.files.cells import Line, Sheet
from engine.sheets.reading import Key, Table
from engine.sheets.tables import clutter
from engine.store.editing.remarks import LONGEST_NAME
from engine.table.spelling import FORGOTTEN, NOTHING

KEY = ("game", "session", "date", "rules", "version")
_SHARED = (*KEY, "round", "turn", "card", "minutes", "note")
_OWN = ("player", "bot", "power", "bid")
_SPOTLESS = r"^[\p{L}\p{N}]( ?[\p{L}\p{N}_.#@/-])*$"
_SEPARATORS = (",", ";", "\t")


class Tidy(NamedTuple):
    """`log` has a row for each bid, with its `game` and `seat` counted from 0. `cells` are the sheet's own rows.

    Both have each row's `line`.
    """

    log: pl.DataFrame
    cells: pl.DataFrame
    table: Table
    whole: Sheet

    def sheet(self, games: pl.Expr) -> Sheet:
        """The sheet with only some games' rows under its header."""
        rows = self.cells.filter(games)

        def lines() -> Iterator[Line]:
            yield from takewhile(lambda line: line[0] <= self.table.place.line, self.whole.lines())
            yield from zip(rows["line"], map(list, rows.drop("game", "line").fill_null("").iter_rows()), strict=True)

        return Sheet(self.whole.place, lines, self.whole.separator)


def tidied(sheet: Sheet, table: Table, first: Key, content: bytes) -> Tidy | None:
    """`content` is in UTF-8. `first` is the first game's key, which has whatever stands above the header."""
    cells = _cells(sheet, table, content) if table.layout in ("long", "wide") else None
    if cells is None:
        return None
    used = {
        column: name
        for column, name in zip(table.columns, cells.columns, strict=False)
        if column.meaning != "ignore" and cells[name].null_count() < cells.height
    }
    owners = list(dict.fromkeys(column.owner for column in table.columns if column.meaning == "bid"))
    plain = {*map(Column, _SHARED), *(Column(meaning, owner) for meaning in _OWN for owner in owners)}
    if not used.keys() <= plain or Column("game") not in used or len(used) > len(set(used.values())):
        return None
    keys = [used[Column(name)] for name in KEY if Column(name) in used]
    filled = cells.with_columns(pl.col(keys).forward_fill())
    filled = filled.with_columns(game=pl.struct(keys).rle_id().cast(pl.Int32))
    # A key is written on every row, or else only on a game's first.
    later = cells.filter(filled["game"] == filled["game"].shift())
    if any(cells[name].null_count() and later[name].null_count() < later.height for name in keys):
        return None

    def source(meaning: str, owner: str = "") -> pl.Expr:
        above = owner if meaning == "player" else first._asdict().get(meaning)
        name = used.get(Column(meaning, owner))
        return (pl.col(name) if name else pl.lit(above or None, pl.String)).alias(meaning.replace("game", "label"))

    if table.layout == "wide" and Column("turn") not in used:
        used[Column("turn")], rounds = "turn", source("round").forward_fill()
        filled = filled.with_columns(turn=pl.int_range(pl.len()).over("game", rounds).cast(pl.String))
    shared = [pl.col("game", "line"), *map(source, _SHARED)]
    log = pl.concat([filled.select(*shared, *(source(meaning, owner) for meaning in _OWN)) for owner in owners])
    if table.layout == "wide":
        if any(Column("player", owner) in used for owner in owners):
            return None
        log = log.sort("line", maintain_order=True)
    if not _is_regular(log, filled.select(name for name in cells.columns[:-1] if name != used.get(Column("note")))):
        return None
    if table.layout == "wide":
        log = log.with_columns(pl.col("power", "bot").forward_fill().over("game", "player"))
        out = pl.col("bid").fill_null("").is_in(list(NOTHING)) & pl.col("note").is_null()
        if log.select(out.any()).item():
            log = log.filter(~out | out.all().over("line"))
    log = log.with_row_index("seat").with_columns(pl.col("seat").min().over("game", "player"))
    return Tidy(
        log.with_columns(pl.col("seat").rank("dense").over("game") - 1), filled.drop("turn", strict=False), table, sheet
    )


def _cells(sheet: Sheet, table: Table, content: bytes) -> pl.DataFrame | None:
    """The rows under the header, without empty ones and the header's repeats."""
    mark, top, names = sheet.separator, table.place.line, list(map(str, range(len(table.header))))
    if mark not in _SEPARATORS or not _quotes_are_plain(content, mark):
        return None
    try:
        schema = dict.fromkeys(names, pl.String)
        rows = pl.read_csv(content, has_header=False, skip_lines=top, schema=schema, separator=mark, null_values="")
    except pl.exceptions.PolarsError:
        return None
    if not 0 < rows.height <= limits.MOST_ROWS or top + rows.height != content.count(b"\n") + (content[-1] != 10):
        return None
    again = pl.all_horizontal(pl.col(n).eq_missing(text or None) for n, text in zip(names, table.header, strict=True))
    empty = pl.all_horizontal(pl.col(names).is_null())
    return rows.with_columns(line=pl.int_range(top + 1, top + 1 + pl.len(), dtype=pl.Int32)).filter(~(again | empty))


def _quotes_are_plain(content: bytes, mark: str) -> bool:
    """Whether each pair holds a whole cell on one line, and none could be taken for two ditto marks."""
    quoted = rf'(?<![^{mark}\n])"(?:[^"{mark}\s](?:[^"\r\n]|"")*+)?"(?![^{mark}\r\n])'
    whole = rf'(?:[^"]++|{quoted})*+'.encode()
    return b'"' not in content or bool(re.fullmatch(whole, content.removeprefix(codecs.BOM_UTF8)))


def _is_regular(log: pl.DataFrame, cells: pl.DataFrame) -> bool:
    """Whether every row is a play, and no text would be read as anything but itself."""
    games = log.select(pl.col("game").last() + 1, pl.col("card").is_null().and_(pl.col("bid").is_null()).any()).row(0)
    heads = log.filter(pl.col("game") != pl.col("game").shift(fill_value=-1))
    texts = (text for column in cells for text in column.unique().drop_nulls() if not text.isdigit())
    texts = (text for text in texts if text not in NOTHING)
    return (
        not games[1]
        and heads.select("label", "session", "date").n_unique() == games[0]
        and all(_is_spotless(heads[name].unique()) for name in ("label", "session", "version"))
        and all(_is_spotless(log[name].unique()) for name in ("player", "bot"))
        and heads["rules"].null_count() in (0, heads.height)
        and not any(text.casefold() in DITTOS or clutter.could_be_clutter(text) for text in texts)
    )


def _is_spotless(texts: pl.Series) -> bool:
    written = texts.drop_nulls()
    if written.is_empty():
        return texts.name not in ("label", "player")
    folded: Sequence[str] = list({re.sub(r"\W+$", "", text.casefold()) for text in written})
    odd = (
        ~written.str.contains(_SPOTLESS)
        | (written.str.contains(r"^[0-9]+\.0*$") & (texts.name != "version"))
        | (written.str.len_chars() > LONGEST_NAME)
        | (written != written.str.normalize("NFKC"))
    )
    signs = FORGOTTEN | (NOT_BOTS if texts.name != "label" else set())
    whole = texts.name == "bot" or not texts.null_count()
    return whole and not odd.any() and len(folded) == len(written) and signs.isdisjoint(folded)
