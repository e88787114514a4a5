"""A file's way in, up to the store: opened, read, refereed, held against the ledger, and weighed for sureness."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

from engine.core import progress
from engine.core.rules import Rules
from engine.core.words import listed, quoted
from engine.games.register import game_of
from engine.intake import bulk
from engine.intake.checking import sureness
from engine.intake.checking.refereeing import UNRULED, Batch, Checked, fitting
from engine.intake.choices import Choices
from engine.intake.opening import opened
from engine.intake.repeats.ledger import Ledger
from engine.intake.repeats.matching import mends
from engine.rulesets.catalogue import is_built_in
from engine.store.database import Store

BATCH = 2500
"""Other programs wait for the database no longer than one batch takes to store."""
FIRST_GAMES = 5


class Examined:
    """What an import would do. `choices` are the user's, with all that is remembered."""

    def __init__(self, store: Store, file: str, content: bytes, given: Choices) -> None:
        self.source = source = opened(store, file, content, given)
        self.choices = source.choices
        self._weigh(store, bulk.judge(source, content) or self._checked())
        if any(fate.verdict.quick and fate.stored and fate.status != "same" for fate in self.ledger.fates):
            self._weigh(store, self._checked())  # A correction needs the steps that the quick way leaves out.
        doubts = sureness.doubts(self.reading, self.verdicts, source.regulars, bool(source.homes))
        self.doubts = [doubt for doubt in doubts if doubt.kind not in source.confirmed]
        self.unruled = [verdict for verdict in self.verdicts if verdict.why == UNRULED]
        self.used = {verdict.rules for verdict in self.verdicts if verdict.rules}

    def _checked(self) -> Checked:
        with progress.bar.get()("Checking the games") as report:
            reading, referee = self.source.read(self.source.sheets)
            verdicts, batches = referee.verdicts(), list[Batch]()
            while batch := list(islice(verdicts, BATCH)):
                batches.append(Batch(batch))
                report(min(len(batches) * BATCH / len(reading.drafts), 1))
        return Checked(reading, referee.order, batches)

    def _weigh(self, store: Store, checked: Checked) -> None:
        self.reading, self.order, self.batches = checked
        self.verdicts = [verdict for batch in self.batches for verdict in batch.verdicts]
        with store.read() as con:
            self.ledger = Ledger(con, self.verdicts, self.choices, self.source.known)

    @property
    def remembered(self) -> str:
        choices, used = self.choices, self.used
        ties = [f"version {version} is {rules.name}" for version, rules in choices.versions.items() if rules in used]
        said = {
            "rules": f"the rule set {choices.rules.name}" if choices.rules and choices.rules in used else "",
            "versions": listed(ties),
            "titles": f"only the games of {listed(sorted(choices.titles))}",
            "dates": f"dates with the {'day' if choices.dates == 'day-first' else 'month'} first",
            "encoding": f"the encoding {choices.encoding}",
            **{table.signature: "the columns' meanings" for table in self.reading.tables},
            "mends": "your mends",
        }
        found = listed(dict.fromkeys(text for topic, text in said.items() if topic in self.source.topics and text))
        return found and f"Remembered from before: {found}."

    @cached_property
    def fitting(self) -> list[Rules]:
        """The rule sets that its results could be of, where nothing says which. The designer's own come first."""
        found = fitting(self.source.book.rule_sets.values(), (verdict.draft for verdict in self.unruled))
        families = {rules.name.partition("-")[0]: rules for rules in reversed(found) if is_built_in(rules)}
        return [*(r for r in reversed(found) if not is_built_in(r)), *(r for r in found if r in families.values())]

    @property
    def sentences(self) -> list[str]:
        """Of the first games, those that would be stored before the others."""
        fates = sorted((fate for fate in self.ledger.fates if fate.verdict.record), key=lambda f: f.status == "same")
        return [sureness.told(fate.verdict) for fate in fates[:FIRST_GAMES]]

    @property
    def unused(self) -> str:
        found = dict.fromkeys(heading for table in self.reading.tables if table.layout for heading in table.unused)
        return f"Columns left out: {listed(map(quoted, found))}. " * bool(found)

    @property
    def summary(self) -> str:
        """Such as "5 new, 2 changed (Red → Rose), 31 the same, 1 no longer in the sheet"."""
        counts, fates = Counter(fate.status for fate in self.ledger.fates), self.ledger.fates
        changed = (mends(f.row.entry, f.entry) for f in fates if f.status == "changed" and f.row and f.entry)
        made = [f"{was} → {now}" for (was, now), _ in Counter(m for own in changed for m in sorted(own)).most_common(3)]
        said = {
            "new": counts["new"],
            f"changed ({', '.join(made)})" if made else "changed": counts["changed"],
            "the same": counts["same"],
            "no longer in the sheet": len(self.ledger.gone),
            "to decide": counts["asked"],
            "refused": counts["refused"],
        }
        return ", ".join(f"{games:,} {what}" for what, games in said.items() if games)

    @property
    def gone(self) -> str:
        labels = [row.label for row in self.ledger.gone]
        some = listed([*labels[:20], f"{len(labels) - 20:,} more"] if labels[21:] else labels)
        return some and f"No longer in the sheet, and still stored: {'games' if labels[1:] else 'game'} {some}."

    @property
    def needs_no_referee(self) -> bool:
        """Whether most games meet a refusal that a design with no referee might not make."""
        refused = [fate.verdict for fate in self.ledger.fates if fate.status == "refused"]
        refereed = [one for one in refused if one.rules is None or game_of(one.rules).refereed]
        return 2 * sum(not any(problem.of_column for problem in one.problems) for one in refereed) > len(self.verdicts)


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
