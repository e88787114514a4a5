"""A file with all that is remembered of it, and its games as the referee leaves them."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from engine.core.facts import Judged
from engine.core.rules import Rules
from engine.intake.checking.refereeing import Referee, Verdict, understood
from engine.intake.choices import Choices
from engine.intake.repeats import mends
from engine.intake.repeats.remembering import Recall, Recalled
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns.dates import Order
from engine.sheets.files.cells import Sheet, read_sheets
from engine.sheets.reading import Reading
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.ledger import listings

BATCH = 2500
"""Games that are stored together. Other programs wait for the database no longer than one batch takes."""


class Batch(NamedTuple):
    """`judged` has the steps and facts of the verdicts that are `quick`, in their order."""

    verdicts: list[Verdict]
    judged: Judged | None = None


class Checked(NamedTuple):
    reading: Reading
    order: Order | None
    batches: list[Batch]

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for batch in self.batches for verdict in batch.verdicts]


class Opened(NamedTuple):
    """`sheets` are as the file has them, without the user's fixes."""

    sheets: list[Sheet]
    book: Catalogue
    recalled: Recalled
    mended: mends.Mends = mends.Mends()

    @property
    def choices(self) -> Choices:
        return self.recalled.choices

    def read(self, sheets: Sequence[Sheet], choices: Choices | None = None) -> tuple[Reading, Referee]:
        return understood(sheets, self.book, choices or self.choices, self.recalled.homes)

    def checked(self, progress: Callable[[float], object] = lambda share: None) -> Checked:
        (reading, referee), batches = self.read(self.sheets), list[Batch]()
        verdicts = referee.verdicts()
        while batch := list(islice(verdicts, BATCH)):
            batches.append(Batch(batch))
            progress(min(len(batches) * BATCH / len(reading.drafts), 1))
        return Checked(reading, referee.order, batches)


def opened(store: Store, file: str, content: bytes, given: Choices) -> Opened:
    sheets = read_sheets(file, content, given.encoding)
    with store.read() as con:
        behind = listings.lacks_games(con)
    if behind:
        with store.write() as con:
            listings.catch_up(con)
    with store.read() as con:
        book, found = rule_sets.catalogue(con), mends.Mends() if given.recall == "nothing" else mends.find(con, sheets)
        rules = given.rules or (_beside(file, given.rule_sets) if given.recall != "cells" else None)
        said = replace(given, rules=rules, fixes={**found.fixes, **given.fixes}, slips={**found.slips, **given.slips})
        recalled = Recall(con, book, sheets, said).recalled()
    topics = {*recalled.topics, *["mends"] * bool(found.keys)}
    if "encoding" in topics and sheets[0].separator and has_open_letters(content):
        again = opened(store, file, content, replace(given, encoding=recalled.choices.encoding))
        return again._replace(recalled=again.recalled._replace(topics={*again.recalled.topics, "encoding"}))
    choices = replace(recalled.choices, encoding=given.encoding)
    return Opened(sheets, book, recalled._replace(choices=choices, topics=topics - {"encoding"}), found)


def has_open_letters(content: bytes) -> bool:
    """Unicode, and files that are no text, say themselves what their letters are."""
    return b"\0" not in content and content.decode(errors="ignore").encode() != content


def _beside(file: str, brought: Sequence[Rules]) -> Rules | None:
    """The rule set that came with a sheet: the only one, or the one that has the sheet's name."""
    named = (rules for rules in brought if rules.bare_name.casefold() == PurePath(file).stem.casefold())
    return brought[0] if len(brought) == 1 else next(named, None)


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
