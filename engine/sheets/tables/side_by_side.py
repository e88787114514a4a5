"""Tables that stand side by side, as rounds do on a score sheet, put one under another."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from engine.sheets.columns.vocabulary import by_words, known
from engine.sheets.files.cells import Line
from engine.sheets.tables import clutter, margins

_TOP = 60
"""How many rows are searched for such tables."""
_OPENS_A_TABLE = ("game", "date", "round", "turn", "card", "wave")


def unfolded(lines: Iterator[Line]) -> Iterator[Line]:
    """Each row keeps the number of its line."""
    top = list(islice(lines, _TOP))
    lines = chain(top, lines)
    if any(_is_labels(cells) for _, cells in top):
        lines = _paired(list(lines))
    return _stacked(lines) if any(len(_starts(cells)) > 1 for _, cells in top) else lines


def _is_labels(cells: Sequence[str]) -> bool:
    found = [margins.label(cell) for cell in cells if cell]
    return len(found) > 1 and all(column and column.meaning not in ("score", "winner") for column in found)


def _paired(lines: list[Line]) -> Iterator[Line]:
    """A row of labels over a single row of values becomes a row of labels, each followed by its value."""
    at = 0
    while at < len(lines):
        (number, cells), below = lines[at], [cells for _, cells in lines[at + 1 : at + 3]]
        single = below and (len(below) < 2 or _is_margin(below[1]) or sum(map(bool, map(known, below[1]))) > 0)
        fits = single and not any(below[0][len(cells) :]) and not known(below[0][0])
        if fits and _is_labels(cells) and ":" not in "".join(cells) and not _is_margin(below[0], lone=False):
            values = [*below[0], *[""] * len(cells)]
            cells, at = [cell for pair in zip(cells, values, strict=False) if pair[0] for cell in pair], at + 1
        yield number, cells
        at += 1


def _starts(cells: Sequence[str]) -> list[int]:
    """Where each of a header row's tables begins. Columns before the first are common to all."""
    for first in cells[:4]:
        starts = [at for at, cell in enumerate(cells) if cell == first] if first else []
        if len(starts) > 1 and (known(first) or ("",))[0] in _OPENS_A_TABLE and not margins.labelled(cells):
            parts = [list(filter(None, part)) for part in _cut(cells, starts, shared=False)]
            named = sum(not known(cell) or by_words(cell).meaning == "player" for cell in parts[0])
            if named and min(map(len, parts)) > 2 and not any(cell.isdigit() for cell in cells):
                return starts
    return []


def _cut(cells: Sequence[str], starts: Sequence[int], shared: bool = True) -> list[list[str]]:
    before = list(cells[: starts[0]]) if shared else []
    return [[*before, *cells[start:end]] for start, end in pairwise([*starts, max(len(cells), starts[-1])])]


def _captions(cells: Sequence[str]) -> bool:
    return all(clutter.headings([cell]) for cell in cells if cell)


def _is_margin(cells: Sequence[str], lone: bool = True) -> bool:
    different = set(filter(None, cells))
    return (
        _captions(cells) or bool(margins.labelled(cells)) or (lone and len(different) == 1 and len(max(different)) > 12)
    )


def _stacked(lines: Iterator[Line]) -> Iterator[Line]:
    starts: list[int] = []
    stacks: list[list[Line]] = []
    margin: list[Line] = []
    opener = ""
    for number, cells in lines:
        again = _starts(cells) or (
            [cells.index(opener)] if opener in cells[:4] and opener and not _is_margin(cells) else []
        )
        if not again and (not starts or _is_margin(cells)):
            margin.append((number, cells))
            continue
        if again:
            opening = next((at for at, (_, row) in enumerate(margin) if _opens(row)), len(margin))
            yield from _closed(stacks, starts, margin[:opening])
            starts, stacks, opener, margin = again, [[] for _ in again], cells[again[0]], margin[opening:]
        for line in margin:
            for at, piece in _pieces(line, starts):
                stacks[at].append(piece)
        margin = []
        for stack, part in zip(stacks, _cut(cells, starts), strict=True):
            stack += [(number, part)] * any(part[starts[0] :])
    yield from _closed(stacks, starts, margin)


def _opens(cells: Sequence[str]) -> bool:
    facts = margins.labelled(cells)
    return _captions(cells) or any(
        fact.kind in ("game", "key") or fact.cells[0] in margins.OPENING for fact in facts if fact.kind != "nothing"
    )


def _pieces(line: Line, starts: Sequence[int]) -> Iterator[tuple[int, Line]]:
    """A row in the margin is cut where it begins again. Each piece goes with the table that it stands by."""
    number, cells = line
    first = next(filter(None, cells))
    cuts = [
        at
        for at, cell in enumerate(cells)
        if cell and (_captions(cells) or cell.partition(":")[0] == first.partition(":")[0])
    ]
    for cut, part in zip(cuts, _cut(cells, cuts, shared=False), strict=True):
        yield max(sum(start <= cut for start in starts) - 1, 0), (number, part)


def _closed(stacks: list[list[Line]], starts: Sequence[int], below: Sequence[Line]) -> Iterator[Line]:
    """What is written below a game follows the last of its tables."""
    for line in below if stacks else ():
        pieces = list(_pieces(line, starts))
        for (_, piece), end in zip(pieces, [*(at for at, _ in pieces[1:]), len(stacks)], strict=True):
            stacks[max(end - 1, 0)].append(piece)
    yield from chain(*stacks) if stacks else below
