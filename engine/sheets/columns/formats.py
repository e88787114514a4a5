"""Numbers, lengths and ratings that only their whole column explains, written out so that each cell stands alone."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from statistics import median

from engine.core.words import quoted
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import placed
from engine.sheets.columns.vocabulary import RATINGS
from engine.sheets.reading import Reading, Table
from engine.sheets.tables.clutter import Aside, Lines
from engine.table.spelling import amount, marks_out_of

_EITHER = re.compile(r"\D{0,2}[1-9]\d{0,2}([.,])\d{3}\D{0,7}")
"""A thousand and more, or a number with three decimals."""
_CLOCK = re.compile(r"(\d{1,3}):\d\d(?::00)?")
_SCALE = re.compile(r"(?:\b[01] ?(?:[-–]|to) ?|/ ?|out of )(100|10|[3-9])\b")


def with_plain_scores(table: Table, lines: Lines, separator: str, reading: Reading) -> Lines:
    return _rewritten(table, lines, ("score", "part"), lambda texts, _: _numbers(texts, separator, table, reading))


def with_plain_scales(table: Table, lines: Lines) -> Lines:
    """Lengths in minutes, and ratings with the top of their scale."""
    for kind in RATINGS:
        lines = _rewritten(table, lines, (kind,), _ratings)
    hours = bool(placed(table.columns, "hours"))
    return _rewritten(table, lines, ("minutes", "hours"), lambda texts, _: _lengths(texts, hours))


def _rewritten(
    table: Table, lines: Lines, meanings: Sequence[str], rewrite: Callable[[set[str], str], dict[str, str]]
) -> Lines:
    """`rewrite` gets the columns' cells and their headings, and gives the cells that change."""
    if table.exported or not (columns := placed(table.columns, *meanings)):
        return lines
    lines = list(lines)
    rows = [cells for _, cells in lines if not isinstance(cells, Aside)]
    plain = rewrite(
        {cells[at] for at in columns for cells in rows} - {""}, " ".join(table.header[at] for at in columns)
    )
    for cells, at in product(rows if plain else (), columns):
        cells[at] = plain.get(cells[at], cells[at])
    return lines


def _numbers(texts: set[str], separator: str, table: Table, reading: Reading) -> dict[str, str]:
    """The column's other cells show what a mark is for; else their size does; else the file's separator."""
    clear: dict[str, str] = {}
    for mark, other in (".,", ",."):
        open_ = sorted(text for text in texts if (match := _EITHER.fullmatch(text)) and match[1] == mark)
        if not open_:
            continue
        rest = [text for text in texts if not _EITHER.fullmatch(text)]
        groups = usual = (mark == ".") == (separator == ";")
        if _has_decimals(rest, mark) or _has_decimals(rest, other):
            groups = not _has_decimals(rest, mark)
        elif sizes := [abs(float(number)) for text in rest if (number := amount(text))]:
            large = median(abs(float(amount(text.replace(mark, "")) or 0)) for text in open_)
            if large > 30 * max(sizes) if usual else 30 * large / 1000 < min(sizes):
                groups = not usual or large / 1000 < min(sizes)
                text = f"{quoted(open_[0])} is read as {'over a thousand' if groups else 'having three decimals'}."
                reading.doubt("thousands", table.place, text)
        clear |= {text: text.replace(mark, "" if groups else ".") for text in open_}
    return clear


def _has_decimals(texts: Iterable[str], mark: str) -> bool:
    other = "," if mark == "." else "."
    shown = rf"\d\{mark}\d+\D*$|\{other}\d{{3}}\{other}"
    return any(re.search(shown, text) and text.count(mark) < 2 and amount(text) is not None for text in texts)


def _lengths(texts: set[str], hours: bool) -> dict[str, str]:
    """Clock times in one column have one unit."""
    clocks = {text: int(match[1]) for text in texts if (match := _CLOCK.fullmatch(text))}
    in_hours = hours or max(clocks.values(), default=0) <= dates.MOST_HOURS
    clear = {text: f"{dates.minutes(text, in_hours):.4f}" for text in clocks}
    return clear | {text: f"{60 * float(n):.4f}" for text in texts if hours and (n := amount(text))}


def _ratings(texts: set[str], heading: str) -> dict[str, str]:
    """A workbook holds 80% as 0.8."""
    marks = {text: found[0] for text in texts if (found := marks_out_of(text)) and not found[1]}
    most, stated = max(marks.values(), default=0), _SCALE.search(heading)
    if most <= 1 and any(mark % 1 for mark in marks.values()):
        return {text: f"{100 * mark:g}%" for text, mark in marks.items()}
    high = sum(mark > 10 for mark in marks.values()) > len(marks) / 2
    top = int(stated[1]) if stated else 100 if high or "%" in heading else 10 if most > 5 else 5
    return {text: f"{mark:g}/{top}" for text, mark in marks.items() if mark}
