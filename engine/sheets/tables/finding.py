"""Finding the tables in a sheet, and clearing their rows of clutter."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile, zip_longest

from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column, Guess, Why
from engine.sheets.columns.scorer import guesses
from engine.sheets.columns.vocabulary import DITTOS, TABLE_LABELS, known
from engine.sheets.export import csv_safety
from engine.sheets.files.cells import Line, Sheet
from engine.sheets.hints import Hints
from engine.sheets.reading import SAMPLE, Reading, Table, headings, signature
from engine.sheets.tables import clutter, margins, side_by_side
from engine.sheets.tables.clutter import Aside
from engine.sheets.tables.tidying import Tidy
from engine.table.spelling import whole

_MOST_TRIES = 500
"""Rows that look like a header but head no table, before a sheet is given up."""
_FAR = 20_000


class Finder:
    """Goes through a sheet once: `next_table`, then its `rows`, and so on."""

    def __init__(self, sheet: Sheet, hints: Hints, reading: Reading) -> None:
        self.sheet, self.meanings, self.hints, self.reading = sheet, hints.meanings, hints, reading
        self._tidy = Tidy(sheet.place)
        self._source, self._ahead = side_by_side.unfolded(self._tidy.lines(sheet)), deque[Line]()
        self._found: tuple[Table, int] | None = None
        self._tries = 0
        self.headings: list[Aside] = []
        """Those above the table that was found last."""
        self.likeliest: Table | None = None

    def _peek(self, wanted: int) -> list[Line]:
        while len(self._ahead) < wanted and (line := next(self._source, None)):
            self._ahead.append(line)
        return list(self._ahead)[:wanted]

    def next_table(self) -> Table | None:
        self.headings, above = [], list[Line]()
        while self._found is None and self._tries < _MOST_TRIES and self._peek(1):
            self._found = self._table_here()
            if self._found is None:
                above.append(self._ahead.popleft())
                self.headings += margins.above(above[-1][1])
        if self._found is None:
            return None
        (table, height), self._found = self._found, None
        if table.layout == "scores" and len(table.sample) >= SAMPLE - 2:
            table = self._with_latecomers(table, height)
        for number, cells in above if table.layout == "scores" else ():
            if sum(whole(cell) is not None for cell in cells) > 1 and not margins.above(cells):
                self._leave_out(number, "above the header")
        table = replace(table, captions=(*table.captions, *(cell for _, cells in above[-9:] for cell in cells)))
        for _ in range(height):
            self._ahead.popleft()
        return table

    def _with_latecomers(self, table: Table, height: int) -> Table:
        """A player who joined after the first rows is judged by the first rows that they are in."""
        empty = [at for at in range(len(table.header)) if sum(bool(cells[at]) for cells in table.sample) < 2]
        ahead = (row for _, row in (self._peek(_FAR)[height:] if empty else ()))
        below = list(takewhile(lambda cells: not self._is_wordy(cells), ahead))
        late = {n for at in empty for n in [n for n, row in enumerate(below) if any(row[at : at + 1])][:5]}
        rows = [row for n, row in enumerate(below) if n < SAMPLE or n in late]
        again = self._table(table.place.line, table.header, rows) if rows[SAMPLE:] else table
        return again if again.layout == "scores" else table

    def _leave_out(self, line: int, where: str) -> None:
        place = self.sheet.place._replace(line=line)
        self.reading.doubt("rows", place, f"This line has numbers {where}, which are in no game.")

    def _table_here(self) -> tuple[Table, int] | None:
        """The table whose header begins on the next row, and how many rows that header takes."""
        number, top = self._ahead[0]
        wordy = not self._tidy.words.isdisjoint(top)
        if self.likeliest and not wordy and signature(_trimmed(top)) not in self.meanings:
            # Names alone may stand over a row of words.
            next_row = self._peek(2)[-1][1]
            over_numbers = len(_trimmed(top)) > 2 and not _has_values(top) and _has_values(next_row)
            if not over_numbers and ("" not in top or self._tidy.words.isdisjoint(next_row)):
                return None
        below = [cells for _, cells in self._peek(SAMPLE)[1:]]
        if below and self._is_a_row_of_facts(top, below[0]):
            return None
        if (bare := _turns_unheaded(top)) and (table := self._table(number, bare, [top, *below])).layout == "across":
            return table, 0
        stacked = below and not self._tidy.words.isdisjoint([*top, *below[0]]) and _stacked(top, below[0])
        numbered = bool(below) and _has_values(below[0], across=False)
        if stacked and not numbered and _divides(top, below[0]):
            table = self._table(number, stacked, below[1:])
            if table.layout and _is_even(table.columns):
                return table, 2
        table = self._table(number, _trimmed(top), below)
        # Two numbers may be the players' names.
        numbers = sum(whole(cell) is not None or any(dates.readings(cell)) for cell in top)
        is_values = _has_values(top) and numbers > (1 if self.likeliest else 2)
        if table.layout and (table.remembered or not is_values):
            return table, 1
        if stacked and not self._table(number, _trimmed(below[0]), below[1:]).layout:
            both = self._table(number, stacked, below[1:])
            if both.layout == "across" or (both.layout and not numbered):
                return both, 2
        self._tries += 1
        if table.remembered or (self.likeliest is None and below and sum(map(bool, top)) > 2):
            self.likeliest = _unread(table) if table.layout else table
        return None

    def _is_a_row_of_facts(self, cells: Sequence[str], below: Sequence[str]) -> bool:
        """A header may look like labels with their values, but has the table's rows below it."""
        facts = margins.labelled(cells)
        typed = any(fact.text[:1].isdigit() and not fact.text.startswith("2nd") for fact in facts) or any(
            ":" in cell for cell in cells
        )
        heads = any(map(known, below)) and not any(cell[:1].isdigit() for cell in below)
        return bool(facts) and (typed or (heads and facts[0].kind != "nothing") or bool(margins.above(below)))

    def _is_wordy(self, cells: Sequence[str]) -> bool:
        """Whether a row is plainly the header of another table."""
        return len(self._tidy.words.intersection(cells)) > 2 and not _has_values(cells)

    def _table(self, number: int, header: Sequence[str], below: Sequence[list[str]]) -> Table:
        below = list(takewhile(lambda cells: _trimmed(cells) == header or not self._is_wordy(cells), below))
        sample = tuple((cells + [""] * len(header))[: len(header)] for cells in below)
        sample = tuple(cells for cells in sample if any(cells) and not clutter.is_rule(cells) and cells != list(header))
        examples = [cells for cells in sample if not (clutter.stands_apart(cells) or self._says_facts(cells))]
        remembered = self.meanings.get(signature(header), ())
        said = dict(enumerate(remembered[: len(header)])) | self.hints.said(headings(header))
        guess, *rivals = guesses(header, examples, self.hints, said)
        table = Table(self.sheet.place._replace(line=number), tuple(header), guess, sample, tuple(rivals))
        return _unread(table) if _heads_a_header(header, examples) else replace(table, remembered=bool(remembered))

    def _says_facts(self, cells: Sequence[str]) -> bool:
        """Under a column of names, "Player 1" is a name and no label."""
        first = next(filter(None, cells))
        return first in self._tidy.labels and not first[-1].isdigit() and bool(margins.labelled(cells))

    def rows(self, table: Table) -> Iterator[tuple[int, list[str] | Aside]]:
        """The rows up to the next header, each with one empty cell more than the table has columns."""
        width, suspects, ahead, source = len(table.header), self._tidy.suspects, self._ahead, self._source
        blank, above, plain = [""] * width, [""] * (width + 1), table.exported
        runs_over = bool(self.sheet.separator) and table.columns[-1].meaning == "note"
        # Some header words are values too: "mana" is also a rule set.
        words, values = self._tidy.words, set[str]()
        defused, labels = plain and bool(self.sheet.separator), self._tidy.labels
        named = table.columns[0].meaning in ("player", "players", "winner", "note", "first")
        while line := (ahead.popleft() if ahead else next(source, None)):
            number, cells = line
            facts = cells[0] in labels and not (plain or named) and self._says_facts(cells) and margins.above(cells)
            if facts and (facts[0].kind != "nothing" or table.layout != "scores"):
                yield from ((number, aside) for aside in facts)
                continue
            if len(cells) != width:
                if runs_over and len(cells) > width:
                    cells[width - 1] = f"{self.sheet.separator} ".join(filter(None, cells[width - 1 :]))
                elif table.layout == "scores" and any(whole(cell) is not None for cell in cells[width:]):
                    self._leave_out(number, "beyond the last heading")
                line = number, cells[:]
                cells = (cells + blank)[:width]
            if plain:
                if cells == list(table.header):
                    continue
                cells = [csv_safety.restored(cell) for cell in cells] if defused else cells
            elif (not words.intersection(cells) <= values or cells[0] == table.header[0] != "") and self._begins_table(
                line, table, values
            ):
                return
            elif not suspects.isdisjoint(cells) or cells.count("") > width - 2:
                spoken = ":" in "".join(cells) or cells[0].startswith(margins.TITLE)
                asides = (spoken and margins.labelled(cells)) or clutter.asides(cells, table.columns)
                if asides and asides[0].kind == "game":
                    asides = margins.above(cells) or asides
                if asides:
                    yield from ((number, aside) for aside in asides)
                    continue
                cells = clutter.without_dittos(cells, above, table.columns)
            cells.append("")
            above = cells
            yield number, cells

    def _begins_table(self, line: Line, table: Table, values: set[str]) -> bool:
        """If the row is plainly no header, its words are added to `values`."""
        cells = _trimmed(line[1])
        again = signature(cells) == table.signature
        if not again and _has_values(cells, table.layout == "across"):
            values |= self._tidy.words.intersection(cells).difference(table.header)
            return False
        words = {cell.casefold() for cell in self._tidy.words.intersection(cells)}
        if not again and len(words) < 3 and words.isdisjoint(map(str.casefold, table.header)):
            # "Value" and "Suit" are also plays.
            return False
        of_cards = table.layout == "across" and not TABLE_LABELS.isdisjoint(map(str.casefold, cells))
        if not again and (len(cells) < 3 or of_cards or self._tries >= _MOST_TRIES or not DITTOS.isdisjoint(cells)):
            return False
        self._ahead.appendleft(line)
        self._found = (replace(table, place=table.place._replace(line=line[0])), 1) if again else self._table_here()
        if self._found is None:
            self._ahead.popleft()
        return self._found is not None


def _unread(table: Table) -> Table:
    width = len(table.header)
    return replace(table, guess=Guess((Column(),) * width, (Why.NOTHING,) * width), rivals=())


def _heads_a_header(header: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the first row below is words alone, over rows of numbers: then this row is a title."""
    digits = [sum(any(map(str.isdigit, cell)) for cell in row) for row in below[:2]]
    words = sum(cell.isalpha() and len(cell) > 2 for row in below[:1] for cell in row)
    return len(digits) > 1 and digits[0] == 0 and digits[1] > 2 and words > 2 and not any(map(known, header))


def _has_values(cells: Sequence[str], across: bool = True) -> bool:
    """A header has no numbers, unless they count the turns `across` the page."""
    numbers = [(at, number) for at, cell in enumerate(cells) if (number := whole(cell)) is not None]
    if not across or [number for _, number in numbers[:3]] not in ([0, 1, 2], [1, 2, 3]):
        return bool(numbers)
    return any(at != before + 1 or number not in (1, was + 1) for (before, was), (at, number) in pairwise(numbers))


def _turns_unheaded(cells: Sequence[str]) -> list[str] | None:
    """The header that is missing over a row of cards that runs across the page."""
    turns = len(_trimmed(cells)) - 1
    is_cards = cells[0].casefold().rstrip(":") in TABLE_LABELS and turns > 4 and not any(map(known, cells[1:]))
    is_cards = is_cards and sum(any(map(str.isdigit, cell)) for cell in cells) > 1
    return ["Who", *map(str, range(1, turns + 1))] if is_cards else None


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]


def _stacked(top: Sequence[str], bottom: Sequence[str]) -> list[str] | None:
    """Two rows as one header, where a cell merged across the top stands over several below."""
    width = max(len(_trimmed(top)), len(_trimmed(bottom)))
    top, bottom = [*top, *[""] * width][:width], [*bottom, *[""] * width][:width]
    if (
        clutter.is_rule(bottom)
        or _has_values(top)
        or _has_values(bottom)
        or (sum(map(bool, top)) < 2 and not any(map(known, top)))
    ):
        return None
    spread = [next(filter(None, top[at::-1]), "") for at in range(width)]
    joined = [f"{over} {under}".strip() if under else own for over, own, under in zip(spread, top, bottom, strict=True)]
    return [
        under if under.isdigit() and not both.casefold().startswith("round") else both
        for both, under in zip(joined, bottom, strict=True)
    ]


def _divides(top: Sequence[str], bottom: Sequence[str]) -> bool:
    """Whether a row repeats itself as the lower half of a header does, and not as a winner's name does."""
    under_a_gap = any(cell and not over for over, cell in zip_longest(top, bottom))
    return len(set(filter(None, bottom))) < sum(map(bool, bottom)) and (under_a_gap or all(map(known, bottom[-2:])))


def _is_even(columns: Sequence[Column]) -> bool:
    """Whether every player has the same columns, as they do not under a mere title."""
    owned = [sorted(c.meaning for c in columns if c.owner == owner) for owner in {c.owner for c in columns} - {""}]
    return len(owned) > 1 and all(meanings == owned[0] for meanings in owned)
