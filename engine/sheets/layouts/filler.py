"""The rows at the foot of a list of results that are no games: zeros from formulas, sums and means."""

from collections.abc import Sequence

from engine.sheets.columns.meanings import placed
from engine.sheets.columns.vocabulary import LOWEST
from engine.sheets.reading import Reading, Table
from engine.sheets.tables.clutter import Aside, Lines
from engine.table.spelling import amount, is_nothing, whole

_MORE_THAN_A_GAME = 20
"""A sum as small as this may be one more game's result."""


_ZEROS, _SUM = "as zeros, and no game", "as a sum or a mean, and no game"


def without_filler(table: Table, lines: Lines, reading: Reading) -> Lines:
    scores, names = placed(table.columns, "score"), placed(table.columns, "player", "players")
    labels, said = placed(table.columns, "game", "game_id", "date", "title"), names + placed(table.columns, "winner")
    held: list[tuple[int, list[str], str]] = []
    sums, counts = [0.0] * len(scores), [0] * len(scores)
    labelled = numbered = True
    for line, cells in lines:
        if isinstance(cells, Aside):
            _account_for(table, line, cells, reading)
            yield line, cells
            continue
        own, kind = [_number(cells[at]) for at in scores], ""
        label = next((cells[at] for at in labels if cells[at]), "")
        apart = (labelled and not label) or (numbered and bool(label) and not any(map(str.isdigit, label)))
        apart = (apart and bool(labels)) or (bool(names) and all(_says_nothing(cells[at]) for at in names))
        if 0 in own and not any(own) and all(_says_nothing(cells[at]) for at in said):
            kind = _ZEROS
        elif sum(value is not None for value in own) > 1 and min(counts) > 1 - apart:
            kind = _summary(own, sums, counts, apart, bool(held) and held[-1][2] == _SUM)
            kind = kind or (_summary(own, sums, [n + len(held) for n in counts], apart, False) if apart else "")
        if kind:
            held.append((line, cells, kind))
            continue
        sums = [total + (value or 0) for total, value in zip(sums, own, strict=True)]
        counts = [n + (value is not None) for n, value in zip(counts, own, strict=True)]
        labelled, numbered = labelled and bool(label), numbered and any(map(str.isdigit, label))
        for number, row, kind in held:
            # A game below shows that rows of zeros were games too.
            if kind == _ZEROS:
                yield number, row
            else:
                reading.pass_over(table.place._replace(line=number), kind)
        yield line, cells
        held = []
    for line, _, kind in held:
        reading.pass_over(table.place._replace(line=line), kind)


def _number(text: str) -> float | None:
    return None if (number := amount(text)) is None else float(number)


def _account_for(table: Table, line: int, aside: Aside, reading: Reading) -> None:
    place = table.place._replace(line=line)
    if aside.kind == "scores":
        reading.pass_over(place, _SUM)
    elif LOWEST.search(aside.text):
        reading.lowest.add(table.signature)
    elif aside.kind in ("winner", "result", "powers") or (aside.kind == "fact" and aside.cells[0] != "player"):
        reading.doubt("rows", place, "This line seems to speak of a game, but is not used.")


def _says_nothing(text: str) -> bool:
    """As a formula's answer for an empty row does."""
    return is_nothing(text) or whole(text) == 0 or text.casefold() in ("draw", "tie", "false")


def _summary(
    own: Sequence[float | None], sums: Sequence[float], counts: Sequence[int], apart: bool, follows: bool
) -> str:
    written = [(value, total, n) for value, total, n in zip(own, sums, counts, strict=True) if value is not None]
    if all(abs(value - total) < 1e-6 for value, total, _ in written) and (
        apart or (min(counts) > 1 and sum(map(abs, sums)) > _MORE_THAN_A_GAME)
    ):
        return _SUM
    parts = any(value != int(value) for value, _, _ in written)
    near = 0.5 if apart or follows else 0.051
    is_mean = all(abs(value - total / n) <= near for value, total, n in written)
    return _SUM if is_mean and min(counts) > 1 and (apart or follows or parts) else ""
