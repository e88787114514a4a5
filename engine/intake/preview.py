"""What an import would do, in as much detail as a page can show."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.core.errors import DateQuestion, FacedownError, Place, StoreError
from engine.core.record import Record
from engine.core.rules import Rules
from engine.core.words import listed, number
from engine.intake import mends, remembering
from engine.intake.choices import Choices
from engine.intake.reading import Opened, opened, uncollected
from engine.intake.refereeing import Verdict
from engine.intake.sifting import Fate, Sifter, Status
from engine.sheets.drafts import no_games
from engine.sheets.tables import Table
from engine.store.database import Store
from engine.table.log import Remark

MOST_LISTED = 500
MOST_TROUBLES = 30
"""Games whose problems are laid out at once. Others take their place as these are mended."""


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
    cells: dict[mends.Spot, list[str]] = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)
    """The user's, with all that is remembered."""
    remembered: list[str] = field(default_factory=list)
    mend_keys: dict[tuple[mends.Kind, mends.Spot], str] = field(default_factory=dict)
    """What a mend of each of `cells` is kept under."""
    skips: list[Listed] = field(default_factory=list)
    elsewhere: Counter[str] = field(default_factory=Counter)
    """Games that are stored under another rule set, by its name."""
    versions: Counter[str] = field(default_factory=Counter)
    needs_no_referee: bool = False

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
            source = opened(store, file, content, choices)
            reading = source.read()
        except StoreError:
            raise
        except FacedownError as error:
            return Preview(problems=[error], choices=choices)
        contents, sifter, used = reading.contents, Sifter(source), set[Rules]()
        found = Preview(tables=contents.tables, remarks=contents.remarks, choices=source.recalled.choices)
        if not contents.drafts:
            found.problems.append(no_games(file, contents))
        for batch in reading.batches():
            used |= {verdict.rules for verdict in batch if verdict.rules}
            with store.read() as con:
                for fate in sifter.fates(con, batch):
                    _list(found, fate)
                    if fate.status != "stored":
                        _look_into(found, fate.verdict)
        found.remembered = remembering.in_words(source.recalled, contents.tables, used)
        found.needs_no_referee = sifter.needs_no_referee
        _fetch_cells(found, source)
    return found


def _list(found: Preview, fate: Fate) -> None:
    verdict, record = fate.verdict, fate.record or fate.verdict.record
    rules = fate.home if fate.status == "stored" and fate.home else verdict.rules
    result = in_words(record) if record and rules == verdict.rules else ""
    label = fate.twin.label if fate.twin else record.label if record else verdict.label
    game = Listed(label, fate.status, rules.name if rules else "", result, verdict.place)
    found.counts[fate.status] += 1
    if rules and rules == verdict.rules:
        found.rule_sets[rules.name, verdict.why] += 1
    if fate.home:
        found.elsewhere[fate.home.name] += 1
    if record and record.version:
        found.versions[record.version] += 1
    if len(found.games) < MOST_LISTED:
        found.games.append(game)
    if fate.status == "stored" and record and not fate.home and len(found.skips) < MOST_LISTED:
        found.skips.append(game)
    if fate.rival and not fate.home and len(found.corrections) < MOST_LISTED:
        found.corrections.append(Correction(label, verdict.place, in_words(fate.rival[1]), result))


def _look_into(found: Preview, verdict: Verdict) -> None:
    said = []
    for problem in verdict.problems:
        if isinstance(problem, DateQuestion):
            found.date_question = found.date_question or problem.question
        elif not problem.of_column:
            said.append(Remark(problem.place or verdict.place, problem.message, True, other_line=problem.other_line))
        elif len(found.problems) < MOST_TROUBLES and problem.message not in [p.message for p in found.problems]:
            found.problems.append(problem)
    for remark in verdict.remarks:
        if (remark.doubt and not remark.of_column) or verdict.place in found.choices.slips:
            said.append(remark)
        elif len(found.remarks) < MOST_LISTED and remark.text not in [known.text for known in found.remarks]:
            found.remarks.append(remark)
    if said and len(found.troubles) == MOST_TROUBLES:
        found.more_troubles += 1
    elif said:
        lines = sorted({row.line for row in verdict.draft.rows if row.sheet.sheet == said[0].place.sheet})
        players = tuple(player.name for player in verdict.slip.players) if verdict.slip else ()
        trouble = Trouble(verdict.label, verdict.place, verdict.draft.table, not verdict.record, said, lines, players)
        found.troubles.append(trouble)


def _fetch_cells(found: Preview, source: Opened) -> None:
    wanted = {(trouble.said[0].place.sheet, line): trouble for trouble in found.troubles for line in trouble.lines}
    for sheet in source.sheets if wanted or found.choices.fixes else ():
        for line, anchor in mends.anchors(sheet):
            if (trouble := wanted.get(spot := (sheet.place.sheet, line))) or spot in found.choices.fixes:
                alone = bool(trouble and trouble.table.layout == "scores") and sum(map(bool, anchor.cells)) > 3
                found.cells[spot] = list(anchor.cells)
                found.mend_keys["fix", spot] = found.mend_keys["slip", spot] = anchor._replace(alone=alone).key
    found.mend_keys |= source.recalled.mended.keys
