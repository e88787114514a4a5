"""What an import would do, in as much detail as a page can show."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.errors import DateQuestion, FacedownError, Place, StoreError
from engine.core.record import Record
from engine.core.words import listed, number
from engine.intake import identity
from engine.intake.choices import Choices
from engine.intake.reading import Reading, read, uncollected
from engine.intake.refereeing import Verdict
from engine.sheets.drafts import no_games
from engine.sheets.tables import Table
from engine.store.database import Store
from engine.table.log import Remark

MOST_LISTED = 500
MOST_TROUBLES = 30
"""Games whose problems are laid out at once. Others take their place as these are mended."""

Status = Literal["new", "stored", "corrected", "refused"]


class Listed(NamedTuple):
    label: str
    status: Status
    rules: str
    result: str
    place: Place


class Trouble(NamedTuple):
    """A game that is refused, or has something to check. `players` is empty unless it could be kept up to a slip."""

    label: str
    place: Place
    table: Table
    refused: bool
    said: list[Remark]
    lines: list[int]
    players: tuple[str, ...]


class Correction(NamedTuple):
    label: str
    place: Place
    stored: str
    new: str


@dataclass
class Preview:
    """`cells` has the rows of the troubled games as the file has them, by sheet and line."""

    counts: Counter[Status] = field(default_factory=Counter)
    rule_sets: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Games by the rule set's name and why it was chosen."""
    games: list[Listed] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    more_troubles: int = 0
    corrections: list[Correction] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    problems: list[FacedownError] = field(default_factory=list)
    """Those of the whole file."""
    date_question: str = ""
    cells: dict[tuple[str, int], list[str]] = field(default_factory=dict)

    @property
    def ready(self) -> int:
        return self.counts["new"] + self.counts["corrected"]


def in_words(record: Record) -> str:
    outcome, names = record.outcome(), [player.name for player in record.players]
    scores = ", ".join(f"{name} {number(score)}" for name, score in zip(names, outcome.scores or (), strict=False))
    if not outcome.winners:
        return f"{'No score' if outcome.finished else 'Unfinished'}: {scores or listed(names)}"
    result = "Draw" if outcome.winner is None else f"{names[outcome.winner]} won"
    how = " (kept in part)" if record.slip else " (result only)" if record.stated else ""
    return f"{result}{f': {scores}' if scores else ''}{how}"


def preview(store: Store, file: str, content: bytes, choices: Choices) -> Preview:
    with uncollected():
        try:
            reading = read(store, file, content, choices)
        except StoreError:
            raise
        except FacedownError as error:
            return Preview(problems=[error])
        found = Preview(tables=reading.contents.tables, remarks=reading.contents.remarks)
        if not reading.contents.drafts:
            found.problems.append(no_games(file, reading.contents))
        seen: set[tuple[str, str | None]] = set()
        for batch in reading.batches():
            with store.read() as con:
                standings = iter(identity.standings(con, [verdict.record for verdict in batch if verdict.record], seen))
            for verdict in batch:
                _add(found, verdict, next(standings) if verdict.record else None, choices)
        _fetch_cells(found, reading, choices)
    return found


def _add(found: Preview, verdict: Verdict, standing: identity.Novelty | None, choices: Choices) -> None:
    status: Status = (
        "refused" if not standing else "stored" if standing.known else "corrected" if standing.rival else "new"
    )
    result = in_words(verdict.record) if verdict.record else verdict.problems[0].message
    found.counts[status] += 1
    if verdict.rules:
        found.rule_sets[verdict.rules.name, verdict.why] += 1
    if len(found.games) < MOST_LISTED:
        found.games.append(
            Listed(verdict.label, status, verdict.rules.name if verdict.rules else "", result, verdict.place)
        )
    if standing and standing.rival and status == "corrected" and len(found.corrections) < MOST_LISTED:
        found.corrections.append(Correction(verdict.label, verdict.place, in_words(standing.rival[1]), result))
    if status == "stored":
        return
    said = []
    for problem in verdict.problems:
        if isinstance(problem, DateQuestion):
            found.date_question = found.date_question or problem.question
        elif not problem.of_column:
            said.append(Remark(problem.place or verdict.place, problem.message, True, other_line=problem.other_line))
        elif len(found.problems) < MOST_TROUBLES and problem.message not in [p.message for p in found.problems]:
            found.problems.append(problem)
    for remark in verdict.remarks:
        if (remark.doubt and not remark.of_column) or verdict.place in choices.slips:
            said.append(remark)
        elif len(found.remarks) < MOST_LISTED and remark.text not in [known.text for known in found.remarks]:
            found.remarks.append(remark)
    if said and len(found.troubles) == MOST_TROUBLES:
        found.more_troubles += 1
    elif said:
        lines = sorted({row.line for row in verdict.draft.rows if row.sheet.sheet == said[0].place.sheet})
        players = tuple(player.name for player in verdict.slip.players) if verdict.slip else ()
        trouble = Trouble(verdict.label, verdict.place, verdict.draft.table, not standing, said, lines, players)
        found.troubles.append(trouble)


def _fetch_cells(found: Preview, reading: Reading, choices: Choices) -> None:
    wanted = {(trouble.said[0].place.sheet, line) for trouble in found.troubles for line in trouble.lines}
    wanted |= choices.fixes.keys()
    for sheet in reading.sheets if wanted else ():
        for line, cells in sheet.lines():
            if (sheet.place.sheet, line) in wanted:
                found.cells[sheet.place.sheet, line] = [cell.strip() for cell in cells]
