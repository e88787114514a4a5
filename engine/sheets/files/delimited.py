"""From text to rows of cells.

Python's `csv` cannot serve here: to it a ditto mark or an inch sign opens a quote, which swallows the rows below.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from engine.core.errors import Place
from engine.sheets.files import limits

_SEPARATORS = ("\t", ";", ",", "|", ":")
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)" *')
_MOST_QUOTED_LINES = 200
_PIECE = 1 << 20


def _lines(text: str) -> Iterator[str]:
    """A piece at a time, so that a large file is never held twice."""
    start = 0
    while start < len(text):
        end = _LINE_END.search(text, start + _PIECE)
        cut = len(text) if end is None else end.end()
        piece = text[start:cut]
        lines = _LINE_END.split(piece) if "\r" in piece else piece.split("\n")
        yield from lines if lines[-1] else lines[:-1]
        start = cut


def separator(text: str) -> tuple[str, int]:
    """What parts the cells, and how many cells most rows have."""
    sample = [line[:20_000] for line in islice(filter(str.strip, islice(_lines(text), 5000)), 200)]
    if not sample:
        return ",", 1
    declared = _DECLARED.fullmatch(sample[0].strip(" "))
    candidates = [declared[1]] if declared else _SEPARATORS
    bare = [re.sub(r'(?<![^,;\t|]) *"[^,;\t|"](?:[^"]|"")*+"(?![^,;\t| ])', "x", line) for line in sample]
    for lines, choices in ((bare, candidates), (sample, candidates[:-1]), (sample, ["  "]), (sample, [" "])):
        score, width, best = max(
            ((*_regularity(lines, mark), mark) for mark in choices), default=(0, 1, ""), key=_first
        )
        if (score >= len(sample) and width > 2) or (declared and score):
            return best, width
    score, width, best = max(((*_regularity(bare, mark), mark) for mark in _SEPARATORS), key=_first)
    return (best, width) if score else (",", 1)


def _first(scored: tuple[int, int, str]) -> int:
    return scored[0]


def _regularity(lines: list[str], mark: str) -> tuple[int, int]:
    counts = [len(_split(line, mark)) - 1 if mark.isspace() else line.count(mark) for line in lines]
    usual = max(Counter(filter(None, counts)).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    return sum(min(count, usual) for count in counts), usual + 1


def _split(line: str, mark: str) -> list[str]:
    if mark == "  ":
        return re.split(r" {2,}", line.strip())
    return line.split() if mark == " " else line.split(mark)


def rows(text: str, mark: str, width: int, place: Place) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of the line on which it begins."""
    lines, ahead = _lines(text), deque[str]()
    number, spaced = 0, mark in ("  ", " ")
    # Only a program writes this column, and a program's quotes are all meant.
    dittos = "game_id" not in text[:300]
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        number += 1
        if len(line) > limits.MOST_LETTERS:
            line = _bounded(line, mark, place._replace(line=number))
        if number == 1 and _DECLARED.fullmatch(line.strip(" ")):
            continue
        if '"' not in line or mark == "  ":
            yield number, _split(line, mark) if spaced else line.split(mark)
            continue
        cells, left_open = _quoted(line, mark, width, dittos)
        used = 0
        if left_open:
            ahead.extend(islice(lines, _MOST_QUOTED_LINES - len(ahead)))
            cells, used = _over_lines(line, ahead, mark, width, dittos) or (cells, 0)
        yield number, cells
        for _ in range(used):
            ahead.popleft()
        number += used


def _bounded(line: str, mark: str, place: Place) -> str:
    """Refuse a huge line before it is split."""
    line = line.rstrip(mark + " ")
    if len(line) > limits.MOST_LETTERS * 30:
        raise limits.too_wide(place) if line.count(mark) > limits.MOST_COLUMNS else limits.too_long(place)
    return line


def _fields(line: str, mark: str, dittos: bool) -> tuple[list[str], bool]:
    """A quote counts only if it closes at the end of its cell. Also returns whether one was left open.

    With `dittos`, a quote that has a cell to itself is a ditto mark.
    """
    cells, at, left_open = list[str](), 0, False
    while at <= len(line) and (len(cells) <= limits.MOST_COLUMNS or line[at:].strip(mark)):
        end = line.find(mark, at) % (len(line) + 1)
        cell = line[at:end]
        if cell.lstrip(" ").startswith('"') and not (dittos and cell.strip() == '"'):
            match = _QUOTED.match(line, at)
            closed = 0 if match is None else match.end(1) + 1 if mark == " " else match.end()
            if match and line[closed : closed + 1] in ("", mark):
                cell, end = match[1].replace('""', '"'), closed
            left_open = left_open or match is None
        cells.append(cell)
        at = end + 1
        if len(cells) > 2 * limits.MOST_COLUMNS:
            return [*cells, line[at:]], False
    return cells, left_open


def _quoted(line: str, mark: str, width: int, dittos: bool) -> tuple[list[str], bool]:
    cells, left_open = _fields(line, mark, dittos)
    if len(cells) > width and [cell.strip() for cell in cells].count('"') == 1:
        # One lone quote and a cell too many: it opens a cell whose text begins with the separator.
        other, open_too = _fields(line, mark, False)
        if len(other) == width and not open_too:
            return other, False
    if len(cells) == 1 and width > 2 and cells[0].count(mark) >= width - 1:
        # A spreadsheet that put each whole row into one cell saves it in quotes.
        return _fields(cells[0], mark, dittos)[0], False
    return cells, left_open


def _is_quoted(cell: str, line: str) -> bool:
    return '"{}"'.format(cell.replace('"', '""')) in line


def _over_lines(line: str, ahead: Iterable[str], mark: str, width: int, dittos: bool) -> tuple[list[str], int] | None:
    """A row with line breaks in a cell, and how many more lines it takes; None if that would swallow other rows."""
    for used, later in enumerate(ahead, 1):
        before_quote = later.partition('"')[0] if later.count('"') % 2 else later
        if dittos and later.count(mark) >= max(width - 2, 2) and re.search(rf'[\d"] ?{re.escape(mark)}', before_quote):
            break
        line = f"{line}\n{later}"
        if len(line) > 3 * limits.MOST_LETTERS:
            break
        if '"' in later:
            cells, left_open = _fields(line, mark, dittos)
            if not left_open:
                # A quote that closes in the middle of a cell was a stray one.
                stray = dittos and any("\n" in cell and not _is_quoted(cell, line) for cell in cells)
                return None if stray or len(cells) > width + 2 else (cells, used)
    return None
