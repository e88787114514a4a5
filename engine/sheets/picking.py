"""Picking a row's values out of a table's cells."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from engine.sheets.columns import Column
from engine.sheets.tables import Table
from engine.table.log import Row
from engine.table.spelling import is_nothing

_FIELDS = Row._fields[4:]
_CARD, _WAVE = _FIELDS.index("card"), _FIELDS.index("wave")
_UNTICKED = ("0", "n", "no", "false")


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

    get, next_wave = itemgetter(*map(source, _FIELDS)), column_at(table, "next_wave")
    symbols = [(at, column.owner) for at, column in enumerate(table.columns) if column.meaning == "symbols"]
    if not symbols and next_wave == len(table.columns):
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
        return tuple(fields)

    return joined
