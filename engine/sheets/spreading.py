"""A table with every player's bid in one cell, spread out as if each player had columns of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.sheets.columns import shared_cells
from engine.sheets.columns.meanings import Column
from engine.sheets.columns.shared_cells import BIDS
from engine.sheets.layouts.game_keys import Lines
from engine.sheets.layouts.picking import column_at
from engine.sheets.tables.clutter import Aside
from engine.sheets.tables.finding import Table
from engine.table.log import DATED, UNPARTED
from engine.table.spelling import may_be_a_date

_SPREAD = {BIDS: "bid", Column("power"): "power", Column("score"): "score"}


def bids_share_a_cell(table: Table) -> bool:
    return table.layout == "wide" and BIDS in table.columns


def _written(table: Table, at: int) -> list[str]:
    return [cells[at] for cells in table.sample if cells[at]]


def bidders(table: Table) -> list[str]:
    """As the column's header names them, or else in the order of their other columns."""
    at = table.columns.index(BIDS)
    seats = shared_cells.seats_in(_written(table, at)) or 2
    owners = list(dict.fromkeys(column.owner for column in table.columns if column.owner))
    spelt = {owner.casefold(): owner for owner in owners}
    if names := shared_cells.names_in(table.header[at], seats):
        return [spelt.get(name.casefold(), name) for name in names]
    return owners if len(owners) == seats else [f"Player {seat + 1}" for seat in range(seats)]


def spread(table: Table, lines: Lines) -> tuple[Table, Lines]:
    """Powers and scores are spread too, if they are written in the same way. The new columns come last."""
    names = bidders(table)
    joined = {
        at: _SPREAD[column]
        for at, column in enumerate(table.columns)
        if column == BIDS
        or (column in _SPREAD and any(shared_cells.parted(text, len(names)) for text in _written(table, at)))
    }
    kept = [Column() if column.meaning == "status" else column for column in table.columns]
    status_at, bids_at = column_at(table, "status"), table.columns.index(BIDS)
    added = [Column(meaning, name) for meaning in joined.values() for name in names]

    def widened(cells: Sequence[str]) -> list[str]:
        parts = [shared_cells.parted(cells[at], len(names)) for at in joined]
        values = [value for found in parts for value in found or [""] * len(names)]
        status = DATED if may_be_a_date(cells[bids_at]) else UNPARTED if None in parts else cells[status_at]
        return [*cells[: len(kept)], *values, status]

    def rows() -> Iterator[tuple[int, list[str] | Aside]]:
        for line, cells in lines:
            if not isinstance(cells, Aside):
                yield line, [*widened(cells), ""]
            elif cells.kind in ("scores", "powers"):
                yield line, cells._replace(cells=widened([*cells.cells, ""]))
            else:
                yield line, cells

    return replace(table, columns=(*kept, *added, Column("status"))), rows()
