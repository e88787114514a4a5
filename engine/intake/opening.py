"""A file as far as it can be read without storing anything."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from engine.core.errors import Place, Unreadable
from engine.intake.checking.refereeing import Referee, Verdict, understood
from engine.intake.choices import Choices
from engine.intake.repeats.remembering import Recalled, recall
from engine.rulesets.catalogue import Catalogue
from engine.sheets.files import limits
from engine.sheets.files.cells import Sheet, read_sheets
from engine.sheets.layouts.drafts import Contents
from engine.store import rule_sets
from engine.store.database import Store

BATCH = 2500
"""Games refereed and stored together. Other programs wait for the database no longer than one batch takes."""


@dataclass(frozen=True)
class Reading:
    contents: Contents
    referee: Referee

    def batches(self) -> Iterator[list[Verdict]]:
        """A sheet of results is one batch, since it may only be known again as a whole."""
        verdicts, size = self.referee.verdicts(), BATCH if any(d.has_plays for d in self.contents.drafts) else None
        while batch := list(islice(verdicts, size)):
            yield batch
            # Only what was made since the last batch is searched: refusals hold cycles, through their tracebacks.
            gc.collect(0)


@dataclass(frozen=True)
class Opened:
    """A file with what is remembered of it. `sheets` are as the file has them, without the user's fixes."""

    file: str
    sheets: list[Sheet]
    book: Catalogue
    recalled: Recalled

    def read(self, choices: Choices | None = None) -> Reading:
        return Reading(*understood(self.sheets, self.book, choices or self.recalled.choices))


def opened(store: Store, file: str, content: bytes, choices: Choices) -> Opened:
    sheets = read_sheets(file, content, choices.encoding)
    with store.read() as con:
        book = rule_sets.catalogue(con)
        found = recall(con, book, file, sheets, choices)
    if "encoding" not in found.topics:
        return Opened(file, sheets, book, found)
    if not sheets[0].separator or b"\0" in content or content.decode(errors="ignore").encode() == content:
        # A workbook or a Unicode file says itself what its letters are.
        found = found._replace(choices=replace(found.choices, encoding=None), topics=found.topics - {"encoding"})
        return Opened(file, sheets, book, found)
    again = opened(store, file, content, replace(choices, encoding=found.choices.encoding))
    return replace(again, recalled=again.recalled._replace(topics=again.recalled.topics | {"encoding"}))


def file_bytes(path: Path) -> bytes:
    """No more than shows that a file is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limits.MOST_BYTES + 1)
    except OSError as error:
        fix = "Name the files in it." if path.is_dir() else "Check the path, and close the file in other programs."
        raise Unreadable(f"This file cannot be read ({error.strerror}). {fix}", Place(str(path))) from None


@contextmanager
def uncollected() -> Iterator[None]:
    """Reading makes millions of tuples and few cycles. Searching them all for cycles would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
