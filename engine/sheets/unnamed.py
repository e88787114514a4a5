"""Columns whose header says nothing to us, known by what they hold."""

from collections.abc import Sequence
from functools import lru_cache

from engine.core.errors import FacedownError
from engine.games.register import game_of
from engine.games.rulebook import built_in
from engine.sheets.columns import Column, are_plays, mostly
from engine.sheets.vocabulary import known
from engine.table.spelling import rank, whole

Values = Sequence[Sequence[str]]


@lru_cache(maxsize=4096)
def _reads_as(kind: str, text: str) -> bool:
    """Under any built-in rule set that has powers."""
    for rules in built_in().values():
        if rules.settings().get("powers"):
            try:
                game_of(rules).sheet.spelled(rules, kind, text)
            except FacedownError:
                continue
            return True
    return False


def _all_are(kind: str, texts: Sequence[str], before: str = "") -> bool:
    return bool(texts) and all(whole(text) is None and _reads_as(kind, before + text) for text in texts)


def guess(header: Sequence[str], columns: list[Column], values: Values) -> None:
    """Only a meaning that the table still lacks is given, and only where one column fits it."""

    def free() -> list[int]:
        return [at for at, column in enumerate(columns) if column == Column() and header[at]]

    def give(meaning: str, fitting: Sequence[int]) -> None:
        unknown = [at for at in fitting if not known(header[at])]
        if len(unknown) == 1 and not any(column.meaning == meaning for column in columns):
            columns[unknown[0]] = Column(meaning)

    if Column("wave") not in columns:
        give("card", [at for at in free() if len(values[at]) > 1 and _all_are("card", values[at])])
    _find_symbols(header, columns, values)
    if not any(column.owner and column.meaning != "symbols" for column in columns):
        powers = [at for at in free() if _all_are("power", values[at]) and max(map(len, values[at])) > 2]
        if Column("card") in columns and Column("bid") in columns:
            give("player", [at for at in free() if at not in powers and _are_names(values[at])])
        if Column("player") in columns:
            give("power", powers)
            _find_bids(header, columns, values, [at for at in free() if _are_bids(values[at])])


def _are_names(texts: Sequence[str]) -> bool:
    return len(texts) > 3 and not mostly(texts) and texts[0] != texts[1] and 1 < len(set(map(str.lower, texts[:8]))) < 5


def _are_bids(texts: Sequence[str]) -> bool:
    return len(texts) > 1 and all(rank(text) is not None for text in texts) and len(set(texts)) > len(texts[:10]) // 4


def _find_bids(header: Sequence[str], columns: list[Column], values: Values, numbers: Sequence[int]) -> None:
    """Beside "Card", one more column of numbers is the bids. If it is the same for both players, they are reversed."""
    numbers = [at for at in numbers if not known(header[at])]
    if len(numbers) != 1 or any(column.meaning in ("bid", "wave") for column in columns):
        return
    if Column("card") in columns:
        cards, own = columns.index(Column("card")), values[numbers[0]]
        if mostly(values[cards]) and own[0] == own[1] and values[cards][:1] != values[cards][1:2]:
            columns[cards], columns[numbers[0]] = Column("bid"), Column("card")
        elif are_plays(own) and (mostly(values[cards]) or _all_are("card", values[cards][:4])):
            columns[numbers[0]] = Column("bid")


def _find_symbols(header: Sequence[str], columns: list[Column], values: Values) -> None:
    """Beside cards that are bare numbers, symbols may be in columns of their own, or be ticked under their names."""
    if Column("card") not in columns or not mostly(values[columns.index(Column("card"))]):
        return
    for at, column in enumerate(columns):
        if column == Column() or (column == Column("power") and header[at].lower() == "element"):
            if _all_are("card", values[at], "1 ") and max(map(len, values[at])) > 2:
                columns[at] = Column("symbols")
            elif len(header[at]) > 2 and _reads_as("power", header[at]) and all(len(v) < 5 for v in values[at]):
                columns[at] = Column("symbols", header[at])
