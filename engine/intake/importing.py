"""Importing a file: every game goes through the referee, and the good ones are stored."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place, StoreError
from engine.core.facts import Judged
from engine.core.record import Record
from engine.core.rules import Rules
from engine.core.words import count
from engine.intake import bulk, identity, tidy
from engine.intake.choices import Choices
from engine.intake.details import NONE, Details
from engine.intake.reading import file_bytes, read, uncollected
from engine.intake.refereeing import FIRST_THAT_FITS, Referee, Verdict
from engine.sheets.drafts import gather, no_games
from engine.sheets.tables import signature
from engine.store import imports, rule_sets
from engine.store.database import Store
from engine.store.saving import add_games
from engine.table.log import Remark

MOST_TOLD = 1000
"""Problems, and remarks, kept for one file. The counts go on."""


@dataclass
class Imported:
    """`imported` includes the games that `replaced` others. A file that cannot be read counts as one refusal."""

    imported: int = 0
    skipped: int = 0
    refused: int = 0
    replaced: int = 0
    unfinished: int = 0
    problems: list[FacedownError] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    rule_sets: Counter[str] = field(default_factory=Counter)
    """How many imported games each has."""
    import_id: int | None = None

    def as_json(self) -> dict[str, object]:
        counts = {key: getattr(self, key) for key in ("imported", "skipped", "refused", "replaced", "unfinished")}
        told = {"problems": list(map(str, self.problems)), "remarks": list(map(str, self.remarks))}
        return {**counts, "rules": dict(self.rule_sets), **told}


def together(results: Sequence[Imported]) -> Imported:
    total = Imported()
    for result in results:
        for key in ("imported", "skipped", "refused", "replaced", "unfinished", "problems", "remarks", "rule_sets"):
            setattr(total, key, getattr(total, key) + getattr(result, key))
    return total


def import_file(
    store: Store,
    path: Path,
    choices: Choices,
    dry_run: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Imported:
    try:
        content = file_bytes(path)
    except FacedownError as error:
        return Imported(refused=1, problems=[error])
    return import_bytes(store, str(path), content, None, choices, dry_run, progress)


def import_bytes(
    store: Store,
    file: str,
    content: bytes,
    rules: Rules | None = None,
    choices: Choices | None = None,
    dry_run: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Imported:
    """`rules` is short for choices of nothing else. Only trouble with the database raises."""
    choices = choices or Choices(rules)
    file = file.encode(errors="replace").decode()
    run = _Run(file, choices, dry_run)
    with uncollected():
        try:
            if not _in_bulk(store, content, run, progress):
                _one_by_one(store, content, run, progress)
        except StoreError:
            raise
        except FacedownError as error:
            return Imported(refused=1, problems=[error])
    for name, games in run.fitted.items():
        text = f"No rule set is named for {count(games, 'game')}, so {name} is taken: {FIRST_THAT_FITS}."
        run.result.remarks.insert(0, Remark(Place(file), text))
    return run.result


def _one_by_one(store: Store, content: bytes, run: "_Run", progress: Callable[[float], object]) -> None:
    reading = read(store, run.file, content, run.choices)
    if not reading.contents.drafts:
        raise no_games(run.file, reading.contents)
    run.result.remarks += reading.contents.remarks
    for batch in reading.batches():
        with store.read() if run.dry_run else store.write() as con:
            run.take(con, batch)
        progress(min(run.games / len(reading.contents.drafts), 1))


def _in_bulk(store: Store, content: bytes, run: "_Run", progress: Callable[[float], object]) -> bool:
    """Returns False, with nothing done, for a file that has to go the ordinary way."""
    if len(content) < bulk.LEAST_BYTES:
        return False
    with store.read() as con:
        book, remembered = rule_sets.rulebook(con), imports.meanings(con)
    names, _ = tidy.header(content)
    found = None if signature(names) in remembered else bulk.batches(run.file, content, book, run.choices)
    if found is None:
        return False
    batches, fitted = found
    marks = {mark for batch in batches for mark in batch.fingerprints}
    with store.read() as con:
        if any(game.fingerprint not in marks or not game.live for game in imports.akin(con, list(marks), [])):
            return False
    for done, batch in enumerate(batches, 1):
        others = list(Referee(book, run.choices, gather([batch.rest], {}).drafts).verdicts())
        with store.read() if run.dry_run else store.write() as con:
            run.take_in_bulk(con, batch, fitted, others)
        progress(done / len(batches))
    return True


class _New(NamedTuple):
    record: Record
    fingerprint: str
    extras: Details
    replaces: int | None
    line: int


class _Run:
    """One file's batches. Each is stored in one transaction, with the import's counts so far."""

    def __init__(self, file: str, choices: Choices, dry_run: bool) -> None:
        self.file, self.choices, self.dry_run, self.result = file, choices, dry_run, Imported()
        self.games = 0
        self.fitted: Counter[str] = Counter()
        self._said: set[str] = set()
        self._met: set[tuple[str, str | None]] = set()

    def take(self, con: Connection, batch: Sequence[Verdict]) -> None:
        self._store(con, self._sifted(con, batch))

    def _sifted(self, con: Connection, batch: Sequence[Verdict]) -> list[_New]:
        """Count the games, and return those to store."""
        result, good = self.result, [(verdict, verdict.record) for verdict in batch if verdict.record]
        self.games += len(batch)
        result.refused += len(batch) - len(good)
        for problem in (problem for verdict in batch for problem in verdict.problems):
            if len(result.problems) < MOST_TOLD and self._is_news(problem):
                result.problems.append(problem)
        new: list[_New] = []
        standings = identity.standings(con, [record for _, record in good], self._met, result.import_id)
        for (verdict, record), standing in zip(good, standings, strict=True):
            wanted = self.choices.replaces(verdict.place)
            if standing.known and not (standing.superseded and standing.rival and wanted):
                result.skipped += 1
                continue
            replaced = standing.rival[0] if standing.rival and wanted else None
            new.append(
                _New(
                    self._counted(verdict, record, standing, wanted),
                    standing.fingerprint,
                    verdict.extras,
                    replaced,
                    verdict.place.line,
                )
            )
        return new

    def take_in_bulk(self, con: Connection, batch: bulk.Batch, fitted: bool, others: Sequence[Verdict]) -> None:
        stored = {game.fingerprint for game in imports.akin(con, batch.fingerprints, [])}
        games = zip(batch.heads, batch.fingerprints, batch.lines, strict=True)
        new, name = (
            [_New(head, mark, NONE, None, line) for head, mark, line in games if mark not in stored],
            batch.heads[0].rules.name,
        )
        self.result.imported += len(new)
        self.result.skipped += len(batch.heads) - len(new)
        self.result.rule_sets += Counter({name: len(new)})
        self.fitted += Counter({name: fitted * len(new)})
        new = sorted([*new, *self._sifted(con, others)], key=lambda game: game.line)
        places = {game.line: place for place, game in enumerate(new)}
        self._store(con, new, bulk.renumbered(batch.judged, [places.get(line) for line in batch.lines]))

    def _is_news(self, told: FacedownError | Remark) -> bool:
        """What is wrong with a whole column, such as its dates, is said once and not for each game."""
        said = (told.text if isinstance(told, Remark) else told.message) if told.of_column else str(told)
        news = said not in self._said
        self._said.add(said)
        return news

    def _counted(self, verdict: Verdict, record: Record, standing: identity.Novelty, replacing: bool) -> Record:
        result, remarks = self.result, verdict.remarks
        result.imported += 1
        result.rule_sets[record.rules.name] += 1
        result.unfinished += not record.stated and record.state.need() is not None and not record.outcome().finished
        if verdict.fitted:
            self.fitted[record.rules.name] += 1
        if standing.rival and replacing:
            result.replaced += 1
            record = identity.succeeding(record, standing.rival[1])
        elif standing.rival:
            record = replace(record, uid=None)
            text = (
                f"Game {record.label} looks like a corrected version of a stored game, and both count. To keep only "
                "this one, undo the import and repeat it with --replace."
            )
            remarks = [*remarks, Remark(verdict.place, text, True)]
        if len(result.remarks) < MOST_TOLD:
            result.remarks += filter(self._is_news, remarks)
        return record

    def _store(self, con: Connection, new: Sequence[_New], judged: Judged | None = None) -> None:
        if self.dry_run:
            return
        result = self.result
        import_id = result.import_id = result.import_id or imports.begin(con, self.file)
        imports.tally(con, import_id, result.imported, result.skipped, result.refused, list(map(str, result.problems)))
        for header, columns in self.choices.meanings.items():
            imports.remember(con, header, columns)
        records, marks = [game.record for game in new], [game.fingerprint for game in new]
        for game, game_id in zip(new, add_games(con, records, import_id, marks, judged) if new else [], strict=True):
            if game.replaces:
                imports.mark_replaced(con, {game.replaces: game_id})
            if any(about := (game.extras.goal, game.extras.playtest_notes, game.extras.next_steps)):
                imports.describe_playtest(con, game_id, *about)
