"""What an import would do, in as much detail as a page can show."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.errors import DateQuestion, FacedownError, Place, StoreError
from engine.core.record import Record
from engine.core.rules import Rules
from engine.core.words import listed, number
from engine.intake.checking.refereeing import Verdict
from engine.intake.choices import Choices
from engine.intake.opening import Opened, opened, uncollected
from engine.intake.repeats import mends, remembering
from engine.intake.repeats.ledger import Fate, Sifter, Status
from engine.sheets.layouts.drafts import no_games
from engine.sheets.questions import ColumnQuestion, TitleQuestion
from engine.sheets.tables.finding import Table
from engine.store.database import Store
from engine.table.log import Remark

MOST_LISTED = 500
MOST_TROUBLES = 30
"""Games whose problems are laid out at once. Others take their place as these are mended."""

Standing = Status | Literal["asked"]
"""A game is "asked" while a question about its whole sheet is open."""


class Listed(NamedTuple):
    label: str
    status: Standing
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

    counts: Counter[Standing] = field(default_factory=Counter)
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
    """With those that are kept after all."""
    elsewhere: Counter[str] = field(default_factory=Counter)
    """Games that are stored under another rule set, by its name."""
    versions: Counter[str] = field(default_factory=Counter)
    gain_versions: int = 0
    """Stored games whose version only this file has."""
    titles: Counter[str] = field(default_factory=Counter)
    taken: set[str] = field(default_factory=set)
    """Those of the `titles` whose games are counted."""
    names_rules: bool = False
    """Whether the sheet names the rule set of any game."""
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
        found.titles, found.taken = contents.titles, contents.taken
        found.names_rules = any(draft.key.rules for draft in contents.drafts)
        if not contents.drafts and not isinstance(lack := no_games(file, contents), TitleQuestion):
            found.problems.append(lack)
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
    asked = any(isinstance(problem, DateQuestion | ColumnQuestion) for problem in verdict.problems)
    status: Standing = "asked" if asked and fate.status == "refused" else fate.status
    game = Listed(label, status, rules.name if rules else "", result, verdict.place)
    found.counts[status] += 1
    if rules and rules == verdict.rules:
        found.rule_sets[rules.name, verdict.why] += 1
    if fate.home:
        found.elsewhere[fate.home.name] += 1
    if version := record.version if record else verdict.draft.key.version:
        found.versions[version] += 1
        found.gain_versions += bool(record and fate.twin and not fate.twin.version)
    if len(found.games) < MOST_LISTED:
        found.games.append(game)
    skipped = fate.status == "stored" or found.choices.keeps(verdict.place)
    if skipped and record and not fate.home and len(found.skips) < MOST_LISTED:
        found.skips.append(game)
    if fate.rival and not fate.home and len(found.corrections) < MOST_LISTED:
        found.corrections.append(Correction(label, verdict.place, in_words(fate.rival[1]), result))


def _look_into(found: Preview, verdict: Verdict) -> None:
    said = []
    for problem in verdict.problems:
        if isinstance(problem, DateQuestion):
            found.date_question = found.date_question or problem.question
        elif isinstance(problem, ColumnQuestion):
            continue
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
