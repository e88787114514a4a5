"""The rows at the foot of a list of results that are no games: zeros from formulas, sums and means."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.sheets.columns.meanings import placed
from engine.sheets.layouts.game_keys import Lines
from engine.sheets.tables.clutter import Aside
from engine.sheets.tables.finding import Table
from engine.table.spelling import amount, is_nothing, whole

_MORE_THAN_A_GAME = 20
"""A sum as small as this may be one more game's result."""


def without_filler(
    table: Table, lines: Lines, passed: list[tuple[int, str]]
) -> Iterator[tuple[int, list[str] | Aside]]:
    """Adds the line and the kind of each row that it leaves out to `passed`."""
    scores, names = placed(table.columns, "score"), placed(table.columns, "player", "winner")
    labels = placed(table.columns, "game", "game_id", "date", "title")
    held: list[tuple[int, list[str] | Aside]] = []
    sums, counts = [Fraction(0)] * len(scores), [0] * len(scores)
    labelled = numbered = True
    for line, cells in lines:
        kind = ""
        if isinstance(cells, Aside):
            passed += [(line, "a sum or a mean")] * (cells.kind == "scores")
        else:
            own = [amount(cells[at]) for at in scores]
            label = next((cells[at] for at in labels if cells[at]), "")
            apart = (labelled and not label) or (numbered and bool(label) and not any(map(str.isdigit, label)))
            nobody = all(is_nothing(cells[at]) or cells[at] == "0" for at in names)
            apart = (apart and bool(labels)) or (nobody and bool(placed(table.columns, "player")))
            if 0 in own and not any(own) and all(map(_says_nothing, (cells[at] for at in names))):
                kind = "zeros"
            elif sum(value is not None for value in own) > 1 and min(counts) > 1 - apart:
                kind = _summary(own, sums, counts, apart, bool(held) and any(k != "zeros" for _, k in passed[-1:]))
                kind = kind or (_summary(own, sums, [n + len(held) for n in counts], apart, False) if apart else "")
            if not kind:
                sums = [total + (value or 0) for total, value in zip(sums, own, strict=True)]
                counts = [n + (value is not None) for n, value in zip(counts, own, strict=True)]
                labelled, numbered = labelled and bool(label), numbered and any(map(str.isdigit, label))
        if kind:
            held.append((line, cells))
            passed.append((line, kind))
        elif isinstance(cells, Aside):
            yield line, cells
        else:
            # A game below shows that rows of zeros were games too.
            games = [row for row in held if (row[0], "zeros") in passed]
            passed[:] = [entry for entry in passed if entry[0] not in dict(games)] if games else passed
            yield from [*games, (line, cells)]
            held = []


def _says_nothing(text: str) -> bool:
    """As a formula's answer for an empty row does."""
    return is_nothing(text) or whole(text) == 0 or text.casefold() in ("draw", "tie", "false")


def _summary(
    own: Sequence[Fraction | int | None], sums: Sequence[Fraction], counts: Sequence[int], apart: bool, follows: bool
) -> str:
    written = [(value, total, n) for value, total, n in zip(own, sums, counts, strict=True) if value is not None]
    if all(value == total for value, total, _ in written) and (
        apart or (min(counts) > 1 and sum(map(abs, sums)) > _MORE_THAN_A_GAME)
    ):
        return "a sum or a mean"
    parts = any(value != int(value) for value, _, _ in written)
    near = Fraction(1, 2) if apart or follows else Fraction(1, 20)
    is_mean = all(abs(value - total / n) <= near for value, total, n in written)
    return "a sum or a mean" if is_mean and min(counts) > 1 and (apart or follows or parts) else ""
