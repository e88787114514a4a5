"""A block of rows whose turns run across the page, read a column at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.sheets.columns.vocabulary import TABLE_LABELS, by_words, known, plain
from engine.sheets.reading import Table
from engine.table.log import Row
from engine.table.spelling import is_nothing, whole


def down_the_columns(table: Table, block: Sequence[tuple[Row, list[str]]]) -> Iterator[Row]:
    def is_table(label: str) -> bool:
        return not label or plain(label) in TABLE_LABELS or (known(label) or ("",))[0] in ("card", "wave")

    turns = [
        (at, column) for at, column in enumerate(table.columns) if column.turn is not None and column.meaning == "bid"
    ]
    turned = [(row, cells) for row, cells in block if is_table(row.player)][:1]
    # Under a label of their own, the cards still come first.
    turned = turned or list(block[:1] if len(block) > 2 and whole(block[0][1][turns[0][0]]) is None else ())
    powers = {
        column.owner: next(filter(None, cells[turns[0][0] :]), "")
        for row, cells in block
        if (column := by_words(row.player)).meaning == "power"
    }
    block = [
        (_as_player(row, powers), cells)
        for row, cells in block
        if by_words(row.player).meaning != "power" and (row, cells) not in turned
    ]
    players = [line for line in block if not is_table(line[0].player) and not _is_label(line[0].player)]
    written = [at for at, _ in turns if any(not is_nothing(cells[at]) for _, cells in (*turned, *players))]
    for at, column in turns:
        if not written or at > written[-1]:
            break
        moment: dict[str, Any] = {"turn": column.turn} | ({"round": column.round} if column.round else {})
        again: dict[str, Any] = {} if at == turns[0][0] else {"note": "", "score": "", "hand": ""}
        for row, cells in turned:
            yield row._replace(player="", card=cells[at], **moment, **again)
        for row, cells in players:
            yield row._replace(bid=cells[at], **moment, **again)


def _as_player(row: Row, powers: Mapping[str, str]) -> Row:
    """A row may be labelled "Red bid", with "Red power" as another."""
    column = by_words(row.player)
    name = column.owner if column.meaning == "bid" and column.owner else row.player
    return row._replace(player=name, power=powers.get(name, row.power))


def _is_label(text: str) -> bool:
    return (known(text) or ("",))[0] in ("winner", "note", "score", "turn", "ignore") and len(text) > 2
