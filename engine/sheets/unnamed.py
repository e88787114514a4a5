"""Cards, symbols and the columns of a log with a row for each player, known by what they hold."""

from collections.abc import Sequence
from itertools import pairwise

from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import Column, are_plays, mostly, placed
from engine.table.spelling import rank


def guess(seen: Evidence, columns: list[Column]) -> None:
    """Only a meaning that the table still lacks is given, and only where one column fits it."""

    def give(meaning: str, fitting: Sequence[int]) -> None:
        if len(fitting) == 1 and not placed(columns, meaning):
            columns[fitting[0]] = Column(meaning)

    if Column("wave") not in columns:
        prizes = [at for at in seen.free(columns) if len(seen.values[at]) > 1 and seen.are("card", at)]
        # Beside whole cards, bare numbers are no prizes, whatever word stands over them.
        for at in placed(columns, "card") if len(prizes) == 1 else ():
            columns[at] = Column() if seen.is_hand(at) and seen.are_numbers(at) else columns[at]
        give("card", prizes)
    if Column("card") not in columns:
        give("wave", [at for at in seen.free(columns) if seen.are("wave", at) and not are_plays(seen.values[at])])
    _find_symbols(seen, columns)
    if any(column.owner and column.meaning in ("player", "bid") for column in columns):
        return
    powers = [at for at in seen.free(columns) if seen.are("power", at)]
    numbers = [at for at in seen.free(columns) if _are_bids(seen.values[at]) and not seen.steps(at)]
    if Column("bid") in columns or len(numbers) == 1 or (len(numbers) == 2 and Column("card") not in columns):
        prizes = [*placed(columns, "card"), *numbers]
        names = [at for at in seen.free(columns) if at not in powers and _are_names(seen.values[at])]
        if (Column("card") in columns and Column("bid") in columns) or any(_stays(seen, at) for at in prizes):
            give("player", names)
    if Column("player") in columns:
        give("power", powers)
        if len(numbers) + len(placed(columns, "bid")) == 2 and Column("wave") not in columns:
            give("card", [at for at in numbers if _stays(seen, at)])
        _find_bids(seen, columns, [at for at in numbers if columns[at] == Column()])


def _are_names(texts: Sequence[str]) -> bool:
    return len(texts) > 3 and not mostly(texts) and texts[0] != texts[1] and 1 < len(set(map(str.lower, texts[:8]))) < 7


def _are_bids(texts: Sequence[str]) -> bool:
    return len(texts) > 1 and all(rank(text) is not None for text in texts) and len(set(texts)) > len(texts[:10]) // 4


def _stays(seen: Evidence, at: int) -> bool:
    """Whether a cell holds for several rows, as a turn's prize does where each player has a row."""
    cells = [row[at] for row in seen.sample[:12]]
    return len(cells) > 5 and 2 * sum(now in ("", was) for was, now in pairwise(cells)) >= len(cells) - 1


def _find_bids(seen: Evidence, columns: list[Column], numbers: Sequence[int]) -> None:
    """Beside "Card", one more column of numbers is the bids. If it is the same for both players, they are reversed."""
    if len(numbers) != 1 or placed(columns, "bid", "wave") or Column("card") not in columns:
        return
    cards, own, values = columns.index(Column("card")), seen.values[numbers[0]], seen.values
    if mostly(values[cards]) and own[0] == own[1] and values[cards][:1] != values[cards][1:2]:
        columns[cards], columns[numbers[0]] = Column("bid"), Column("card")
    elif (are_plays(own) or len(own) > 9) and (mostly(values[cards]) or seen.are("card", cards)):
        columns[numbers[0]] = Column("bid")


def _find_symbols(seen: Evidence, columns: list[Column]) -> None:
    """Beside cards that are bare numbers, symbols may be in columns of their own, or be ticked under their names."""
    if Column("card") not in columns or not mostly(seen.values[columns.index(Column("card"))]):
        return
    for at, column in enumerate(columns):
        heading, texts = seen.header[at], seen.values[at]
        if column == Column() or (column == Column("power") and heading.lower() == "element"):
            if seen.are("card", at, "1 ") and max(map(len, texts)) > 2:
                columns[at] = Column("symbols")
            elif len(heading) > 2 and seen.hints.reads_as("power", heading) and all(len(text) < 5 for text in texts):
                columns[at] = Column("symbols", heading)
