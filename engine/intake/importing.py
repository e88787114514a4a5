"""Importing a file: every game goes through the referee, and the good ones are stored."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place, StoreError
from engine.core.facts import Judged
from engine.core.record import Record
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.intake import bulk
from engine.intake.checking.details import NONE, Details
from engine.intake.checking.refereeing import FIRST_THAT_FITS, Referee, Verdict
from engine.intake.choices import Choices
from engine.intake.opening import Opened, file_bytes, opened, uncollected
from engine.intake.repeats import remembering
from engine.intake.repeats.ledger import Fate, Sifter
from engine.sheets.columns.dates import Order
from engine.sheets.layouts.drafts import Contents, no_games
from engine.sheets.tables.finding import Table
from engine.store import imports, rule_sets
from engine.store.database import Store
from engine.store.imports import Stored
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
    skips: list[Remark] = field(default_factory=list)
    """Which games were skipped, and why."""
    rule_sets: Counter[str] = field(default_factory=Counter)
    """How many imported games each has."""
    import_id: int | None = None

    def as_json(self) -> dict[str, object]:
        counts = {key: getattr(self, key) for key in ("imported", "skipped", "refused", "replaced", "unfinished")}
        told = {key: list(map(str, getattr(self, key))) for key in ("problems", "remarks", "skips")}
        return {**counts, "rules": dict(self.rule_sets), **told}


def together(results: Sequence[Imported]) -> Imported:
    total = Imported()
    for result in results:
        for key in vars(total).keys() - {"import_id"}:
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
    file = file.encode(errors="replace").decode()
    with uncollected():
        try:
            run = _Run(store, opened(store, file, content, choices or Choices(rules)), dry_run)
            run.take(content, progress)
        except StoreError:
            raise
        except FacedownError as error:
            return Imported(refused=1, problems=[error])
    return run.told()


class _New(NamedTuple):
    line: int
    record: Record
    fingerprint: str
    extras: Details = NONE
    replaces: int | None = None


class _Run:
    """One file's batches. Each is stored in one transaction, with the import's counts so far."""

    def __init__(self, store: Store, source: Opened, dry_run: bool) -> None:
        self.store, self.source, self.dry_run, self.result = store, source, dry_run, Imported()
        self.choices, self.sifter = source.recalled.choices, Sifter(source)
        self.tables: Sequence[Table] = ()
        self.fitted: Counter[str] = Counter()
        self._used: set[Rules] = set()
        self._versions: dict[int, str] = {}
        self._said: set[str] = set()

    def _connection(self) -> AbstractContextManager[Connection]:
        return self.store.read() if self.dry_run else self.store.write()

    def take(self, content: bytes, progress: Callable[[float], object]) -> None:
        quick = bulk.judge(self.source, content)
        if quick and self._take_in_bulk(quick, progress):
            return
        reading = self.source.read()
        contents, done = reading.contents, 0
        if not contents.drafts:
            raise no_games(self.source.file, contents)
        self._begin(contents, reading.referee.order)
        for batch in reading.batches():
            with self._connection() as con:
                self._store(con, self._sifted(con, batch))
            done += len(batch)
            progress(min(done / len(contents.drafts), 1))

    def _begin(self, contents: Contents, order: Order | None) -> None:
        self.tables, self.choices = contents.tables, replace(self.choices, dates=order)
        self.result.remarks += contents.remarks

    def _take_in_bulk(self, quick: bulk.Judgement, progress: Callable[[float], object]) -> bool:
        """Returns False, with nothing done, where a game may correct a stored one."""
        with self.store.read() as con:
            if not bulk.corrects_nothing(con, quick, self.source.recalled):
                return False
        self._begin(quick.reading.contents, quick.order)
        for done, batch in enumerate(quick.batches, 1):
            others = list(Referee(self.source.book, self.choices, batch.rest).verdicts())
            with self._connection() as con:
                stored = {game.fingerprint: game for game in imports.akin(con, batch.fingerprints, [])}
                games = list(map(_New, batch.lines, batch.heads, batch.fingerprints))
                new, rules = [game for game in games if game.fingerprint not in stored], batch.heads[0].rules
                for game in games:
                    if twin := stored.get(game.fingerprint):
                        place = quick.reading.contents.tables[0].place._replace(line=game.line)
                        self._skip(Remark(place, f"Game {game.record.label} is stored already."), game.record, twin)
                self.result.imported += len(new)
                self.result.rule_sets += Counter({rules.name: len(new)})
                self.fitted += Counter({rules.name: quick.fitted * len(new)})
                self._used.add(rules)
                new = sorted([*new, *self._sifted(con, others)], key=lambda game: game.line)
                places = {game.line: place for place, game in enumerate(new)}
                self._store(con, new, bulk.renumbered(batch.judged, [places.get(line) for line in batch.lines]))
            progress(done / len(quick.batches))
        return True

    def _sifted(self, con: Connection, batch: Sequence[Verdict]) -> list[_New]:
        """Count the games, and return those to store."""
        result, new = self.result, []
        for fate in self.sifter.fates(con, batch, result.import_id):
            verdict = fate.verdict
            self._used.update([verdict.rules] if verdict.rules else [])
            if fate.record:
                self._count(fate, fate.record)
                replaced = fate.rival[0] if fate.rival and fate.replaces else None
                new.append(_New(verdict.place.line, fate.record, fate.fingerprint, verdict.extras, replaced))
            elif fate.status == "stored":
                self._skip(
                    Remark(verdict.place, f"Game {verdict.label} {fate.why_skipped}."), verdict.record, fate.twin
                )
            else:
                result.refused += 1
                result.problems += [*filter(self._is_news, verdict.problems)][: MOST_TOLD - len(result.problems)]
        return new

    def _skip(self, told: Remark, record: Record | None, twin: Stored | None) -> None:
        self.result.skipped += 1
        self.result.skips += [told][: MOST_TOLD - len(self.result.skips)]
        if record and record.version and twin and not twin.version:
            self._versions[twin.game_id] = record.version

    def _is_news(self, told: FacedownError | Remark) -> bool:
        """What is wrong with a whole column, such as its dates, is said once and not for each game."""
        said = (told.text if isinstance(told, Remark) else told.message) if told.of_column else str(told)
        news = said not in self._said
        self._said.add(said)
        return news

    def _count(self, fate: Fate, record: Record) -> None:
        result, remarks = self.result, fate.verdict.remarks
        result.imported += 1
        result.rule_sets[record.rules.name] += 1
        result.unfinished += not record.outcome().finished
        result.replaced += fate.replaces
        if fate.verdict.fitted:
            self.fitted[record.rules.name] += 1
        if fate.rival and not fate.replaces:
            what = (
                f"is stored under {fate.home.name} too"
                if fate.home
                else "looks like a corrected version of a stored game"
            )
            fix = "To keep only this one, undo the import and repeat it with --replace."
            remarks = [*remarks, Remark(fate.verdict.place, f"Game {record.label} {what}, and both count. {fix}", True)]
        if len(result.remarks) < MOST_TOLD:
            result.remarks += filter(self._is_news, remarks)

    def _store(self, con: Connection, new: Sequence[_New], judged: Judged | None = None) -> None:
        if self.dry_run:
            return
        result = self.result
        import_id = result.import_id = result.import_id or imports.begin(con, self.source.file)
        imports.tally(con, import_id, result.imported, result.skipped, result.refused, list(map(str, result.problems)))
        if result.imported or result.skipped:
            remembering.keep(con, import_id, self.tables, self.choices)
            imports.keep_bare_rows(con, import_id, self.sifter.bare_rows)
            for rules in self._used & {self.choices.rules, *self.choices.rule_sets}:
                # Its file may say more than it did, such as an aim, though no game is new.
                if rules and rules.notes.unsaved:
                    rule_sets.keep(con, rules)
        if self._versions:
            imports.give_versions(con, self._versions)
        records, marks = [game.record for game in new], [game.fingerprint for game in new]
        for game, game_id in zip(new, add_games(con, records, import_id, marks, judged) if new else [], strict=True):
            if game.replaces:
                imports.mark_replaced(con, {game.replaces: game_id})
            if any(about := (game.extras.goal, game.extras.playtest_notes, game.extras.next_steps)):
                imports.describe_playtest(con, import_id, game_id, about)

    def told(self) -> Imported:
        """The result, with what is to be said of the whole file."""
        result, place = self.result, Place(self.source.file)
        first = [
            f"No rule set is named for {count(games, 'game')}, so {name} is taken: {FIRST_THAT_FITS}."
            for name, games in self.fitted.items()
        ]
        if as_before := remembering.in_words(self.source.recalled, self.tables, self._used):
            first.append(f"Remembered from before: {listed(as_before)}. To do without, use --afresh.")
        result.remarks[:0] = [Remark(place, text) for text in first]
        if self.sifter.needs_no_referee and result.refused > result.imported + result.skipped:
            text = (
                "Most of these games are refused. If they follow rules that Facedown lacks, keep them unchecked with "
                "--rules freeform (and --overrule, if the sheet names a rule set)."
            )
            result.remarks.append(Remark(place, text))
        return result
