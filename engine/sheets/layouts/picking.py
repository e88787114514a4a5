"""Picking a row's values out of a table's cells."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from engine.sheets.columns import shared_cells
from engine.sheets.columns.meanings import Column, placed
from engine.sheets.columns.vocabulary import OF_A_PLAYER, RATINGS
from engine.sheets.reading import Table
from engine.table.log import UNCOUNTED, Row
from engine.table.spelling import is_nothing, is_ticked

_FIELDS = Row._fields[4:]
_CARD, _WAVE, _STATUS, _NOTE = map(_FIELDS.index, ("card", "wave", "status", "note"))
_FLAGS = {"uncounted": (True, UNCOUNTED), "unfinished": (True, "unfinished"), "finished": (False, "unfinished")}
"""Whether it is a tick or its absence that gives a game the status."""
_STANDS_IN = {"player": "players", "minutes": "hours"}
_UNTICKED = ("0", "n", "no", "false")


def column_at(table: Table, meaning: str, owner: str = "") -> int:
    """A column's index. One that the table lacks is the empty cell at the end of each row."""
    wanted = Column(meaning, owner)
    return table.columns.index(wanted) if wanted in table.columns else len(table.columns)


def picker(table: Table, owner: str = "", first: bool = True) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Picks a `Row`'s text out of the cells. What is nobody's goes on the `first` player's row."""

    def source(meaning: str) -> int:
        meaning = _STANDS_IN[meaning] if Column(_STANDS_IN.get(meaning, "")) in table.columns else meaning
        own = column_at(table, meaning, owner)
        shared = (
            meaning not in (*OF_A_PLAYER, "players")
            or meaning == "choice"
            or (first and meaning in ("note", "winner", *RATINGS))
        )
        return column_at(table, meaning) if own == len(table.columns) and shared else own

    get, next_wave = itemgetter(*map(source, _FIELDS)), column_at(table, "next_wave")
    symbols = [(at, column.owner) for at, column in enumerate(table.columns) if column.meaning == "symbols"]
    flags = [(at, *_FLAGS[table.columns[at].meaning]) for meaning in _FLAGS for at in placed(table.columns, meaning)]
    notes = [at for at in placed(table.columns, "note") if table.columns[at].owner in (owner, "" if first else owner)]
    if not (symbols or flags or notes[1:]) and next_wave == len(table.columns):
        return get

    def joined(cells: Sequence[str]) -> tuple[str, ...]:
        """A column of symbols with an owner is ticked for the symbol of that name."""
        fields = list(get(cells))
        shown = [
            name or cells[at]
            for at, name in symbols
            if not is_nothing(cells[at]) and cells[at].lower() not in _UNTICKED
        ]
        fields[_CARD] = " ".join([fields[_CARD], *shown]).strip()
        fields[_WAVE] = "; ".join(filter(None, (fields[_WAVE], cells[next_wave])))
        for at, ticked, status in flags:
            fields[_STATUS] = status if is_ticked(cells[at]) is ticked else fields[_STATUS]
        if notes[1:]:
            fields[_NOTE] = "\n".join(f"{table.header[at].rstrip(':')}: {cells[at]}" for at in notes if cells[at])
        return tuple(fields)

    return joined


def shared_out(rows: list[Row], meaning: str, cell: str) -> list[Row]:
    """A cell may hold everybody's bid, power or score, in order."""
    parts = shared_cells.scores_in(cell) if meaning == "score" else shared_cells.parted(cell, len(rows)) or []
    if len(parts) != len(rows) or not cell:
        return rows
    return [row._replace(**{meaning: part}) for row, part in zip(rows, parts, strict=True)]  # type: ignore[arg-type]
