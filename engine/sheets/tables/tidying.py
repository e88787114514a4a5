"""Cells without their stray spaces and marks, in Unicode's composed form."""

import unicodedata
from collections.abc import Iterator

from engine.core.errors import Place
from engine.sheets.columns.vocabulary import known
from engine.sheets.files import limits
from engine.sheets.files.cells import Line, Sheet
from engine.sheets.tables import clutter, margins

_INVISIBLE = "\ufeff\u200b\u200e\u200f"


class Tidy(dict[str, str]):
    """Strips each cell, keeps one copy of each text, and notes the header `words` and `suspects` of clutter."""

    def __init__(self, place: Place) -> None:
        self.place, self.line = place, 0
        self.words: set[str] = set()
        self.suspects: set[str] = set()
        self.labels: set[str] = set()

    def __missing__(self, raw: str) -> str:
        if len(raw) > limits.MOST_LETTERS:
            raise limits.too_long(self.place._replace(line=self.line))
        text = self[raw] = unicodedata.normalize("NFC", raw.replace("\0", "").strip().strip(_INVISIBLE).strip())
        if text and len(text) < 60 and not text.isdigit():
            if known(text):
                self.words.add(text)
            if clutter.could_be_clutter(text):
                self.suspects.add(text)
            if text[0].isalpha() and margins.label(text):
                self.labels.add(text)
        return text

    def lines(self, sheet: Sheet) -> Iterator[Line]:
        """The rows that hold anything."""
        for number, raw in sheet.lines():
            self.line = number
            cells = list(map(self.__getitem__, raw))
            if len(cells) > limits.MOST_COLUMNS:
                if any(cells[limits.MOST_COLUMNS :]):
                    raise limits.too_wide(self.place._replace(line=number))
                del cells[limits.MOST_COLUMNS :]
            if any(cells):
                yield number, cells
