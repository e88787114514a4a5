"""A file as far as it can be read without storing anything."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engine.core.errors import Place, Unreadable
from engine.intake.choices import Choices
from engine.intake.refereeing import Referee, Verdict
from engine.sheets import limits
from engine.sheets.cells import Sheet, read_sheets
from engine.sheets.columns import Column
from engine.sheets.drafts import Contents, gather
from engine.store import imports, rule_sets
from engine.store.database import Store

BATCH = 2500
"""Games refereed and stored together. Other programs wait for the database no longer than one batch takes."""


@dataclass(frozen=True)
class Reading:
    """`sheets` are as the file has them, without the user's fixes."""

    sheets: list[Sheet]
    contents: Contents
    referee: Referee

    def batches(self) -> Iterator[list[Verdict]]:
        verdicts = self.referee.verdicts()
        while batch := list(islice(verdicts, BATCH)):
            yield batch
            # Only what was made since the last batch is searched: refusals hold cycles, through their tracebacks.
            gc.collect(0)


def read(store: Store, file: str, content: bytes, choices: Choices) -> Reading:
    with store.read() as con:
        book, remembered = rule_sets.rulebook(con), imports.meanings(con)
    meanings = {header: [Column(*column) for column in columns] for header, columns in remembered.items()}
    sheets = read_sheets(file, content, choices.encoding)
    contents = gather([sheet.fixed(choices.fixes) for sheet in sheets], {**meanings, **choices.meanings})
    return Reading(sheets, contents, Referee(book, choices, contents.drafts))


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
