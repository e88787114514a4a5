"""What an import would do, in as much detail as a page can show."""

from collections import Counter
from typing import NamedTuple

from engine.core.errors import DateQuestion, Place
from engine.intake.checking.refereeing import Verdict
from engine.intake.choices import Choices
from engine.intake.examining import Examined
from engine.intake.repeats import mends
from engine.sheets.reading import Table
from engine.store.database import Store
from engine.table.log import Remark

MOST_LISTED = 500
MOST_TROUBLES = 30
"""Games whose problems are laid out at once. Others take their place as these are mended."""


class Trouble(NamedTuple):
    """A game that is refused, or has something to check. `players` is empty unless it could be kept up to a slip."""

    label: str
    place: Place
    table: Table
    refused: bool
    said: list[Remark]
    lines: list[int]
    players: tuple[str, ...]


class Preview(Examined):
    """`cells` has the rows of the troubled games as the file has them. A mend of each is kept under `mend_keys`."""

    def __init__(self, store: Store, file: str, content: bytes, given: Choices) -> None:
        super().__init__(store, file, content, given)
        remarks = [remark for remark in self.reading.remarks if remark.kind != "unused columns"]
        self.counts, self.remarks = Counter(fate.status for fate in self.ledger.fates), remarks
        self.problems = [self.reading.refusal] if self.reading.refusal and not self.reading.titles else []
        """Those of the whole file."""
        self.troubles, self.more_troubles, self.date_question = list[Trouble](), 0, ""
        self.cells, self.mend_keys = dict[mends.Spot, list[str]](), dict[tuple[mends.Kind, mends.Spot], str]()
        for fate in self.ledger.fates:
            if fate.status != "same":
                self._look_into(fate.verdict)
        self._fetch_cells()

    @property
    def ready(self) -> int:
        return self.counts["new"] + self.counts["changed"]

    @property
    def waiting(self) -> int:
        return self.counts["refused"] + self.counts["asked"]

    def _look_into(self, verdict: Verdict) -> None:
        said = []
        for problem in verdict.problems:
            if isinstance(problem, DateQuestion):
                self.date_question = self.date_question or problem.question
            elif not problem.of_column:
                said.append(
                    Remark(problem.place or verdict.place, problem.message, True, other_line=problem.other_line)
                )
            elif len(self.problems) < MOST_TROUBLES and problem.message not in [one.message for one in self.problems]:
                self.problems.append(problem)
        for remark in verdict.remarks:
            if (remark.doubt and not remark.of_column) or verdict.place in self.choices.slips:
                said.append(remark)
            elif len(self.remarks) < MOST_LISTED and remark.text not in [known.text for known in self.remarks]:
                self.remarks.append(remark)
        if said and len(self.troubles) == MOST_TROUBLES:
            self.more_troubles += 1
        elif said:
            lines = sorted({row.line for row in verdict.draft.rows if row.sheet.sheet == said[0].place.sheet})
            players = tuple(player.name for player in verdict.slip.players) if verdict.slip else ()
            table = verdict.draft.table
            self.troubles.append(Trouble(verdict.label, verdict.place, table, not verdict.record, said, lines, players))

    def _fetch_cells(self) -> None:
        wanted = {(trouble.said[0].place.sheet, line): trouble for trouble in self.troubles for line in trouble.lines}
        for sheet in self.source.sheets if wanted or self.choices.fixes else ():
            for line, anchor in mends.anchors(sheet):
                if (trouble := wanted.get(spot := (sheet.place.sheet, line))) or spot in self.choices.fixes:
                    alone = bool(trouble and trouble.table.layout == "scores") and sum(map(bool, anchor.cells)) > 3
                    self.cells[spot] = list(anchor.cells)
                    self.mend_keys["fix", spot] = self.mend_keys["slip", spot] = anchor._replace(alone=alone).key
        self.mend_keys |= self.source.mended.keys
