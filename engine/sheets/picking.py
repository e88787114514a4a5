"""Picking a row's values out of a table's cells."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from engine.core.log import Row
from engine.core.spelling import is_nothing
from engine.sheets.headers import Column
from engine.sheets.tables import Table

_FIELDS = Row._fields[4:]


def column_at(table: Table, meaning: str, owner: str = "") -> int:
    """A column's index. One that the table lacks is the empty cell at the end of each row."""
    wanted = Column(meaning, owner)
    return table.columns.index(wanted) if wanted in table.columns else len(table.columns)


def owners_of(table: Table, *meanings: str) -> list[str]:
    return list(dict.fromkeys(column.owner for column in table.columns if column.meaning in meanings and column.owner))


def picker(table: Table, owner: str = "", first: bool = True) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Picks a `Row`'s text out of the cells. A note that is nobody's goes on the `first` player's row."""

    def source(meaning: str) -> int:
        own = column_at(table, meaning, owner)
        shared = meaning not in ("player", "bid", "power", "hand", "score", "bot") and (first or meaning != "note")
        return column_at(table, meaning) if own == len(table.columns) and shared else own

    get, symbols_at = itemgetter(*map(source, _FIELDS)), column_at(table, "symbols")
    if symbols_at == len(table.columns):
        return get

    def with_symbols(cells: Sequence[str]) -> tuple[str, ...]:
        player, card, *rest = get(cells)
        return player, card if is_nothing(cells[symbols_at]) else f"{card} {cells[symbols_at]}".strip(), *rest

    return with_symbols
