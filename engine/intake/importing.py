"""Importing a file: what the ledger finds new or changed is stored, unless its reading is in doubt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import Ambiguous, FacedownError, Place, StoreError, Unreadable
from engine.core.facts import Judged
from engine.core.rule_set_notes import Notes
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.intake import bulk
from engine.intake.checking import sureness
from engine.intake.checking.refereeing import FIRST_THAT_FITS, unrefereed
from engine.intake.choices import Choices
from engine.intake.examining import Examined, uncollected
from engine.intake.repeats import remembering
from engine.intake.repeats.ledger import Fate, Ledger
from engine.invitations import receiving, threads
from engine.rulesets.catalogue import built_in, is_built_in
from engine.sheets.files import limits
from engine.store import imports, rule_sets
from engine.store.database import Store
from engine.store.editing.restoring import revive
from engine.store.ledger import listings
from engine.store.ledger.entries import digest
from engine.store.ledger.replacing import replace_games
from engine.store.saving import add_games
from engine.table.log import Remark

MOST_TOLD = 1000
"""Problems, and remarks, kept for one file. The counts go on."""
_COUNTS = ("imported", "replaced", "skipped", "refused", "gone", "unfinished")
_Said = TypeVar("_Said", FacedownError, Remark)


@dataclass
class Imported:
    """Each game is `imported`, `replaced`, `skipped` or `refused`. A file that cannot be read is one refusal."""

    imported: int = 0
    replaced: int = 0
    skipped: int = 0
    refused: int = 0
    gone: int = 0
    unfinished: int = 0
    problems: list[FacedownError] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    skips: list[Remark] = field(default_factory=list)
    """Which games were skipped, and why."""
    rule_sets: Counter[str] = field(default_factory=Counter)
    """How many of the games that were stored each has."""
    imports: list[int] = field(default_factory=list)
    words: str = ""
    """For a text with the codes of an invitation, what came of it."""

    def as_json(self) -> dict[str, object]:
        told = {key: list(map(str, getattr(self, key))) for key in ("problems", "remarks", "skips")}
        return {**{key: getattr(self, key) for key in _COUNTS}, "rules": dict(self.rule_sets), **told}

    def __add__(self, other: "Imported") -> "Imported":
        return Imported(**{key: value + getattr(other, key) for key, value in vars(self).items()})


def import_file(store: Store, path: Path, choices: Choices, dry_run: bool = False) -> Imported:
    try:
        with path.open("rb") as file:
            content = file.read(limits.MOST_BYTES + 1)
    except OSError as error:
        fix = "Name the files in it." if path.is_dir() else "Check the path, and close the file in other programs."
        reason = f"This file cannot be read ({error.strerror}). {fix}"
        return Imported(refused=1, problems=[Unreadable(reason, Place(str(path)))])
    return import_bytes(store, str(path), content, None, choices, dry_run)


@uncollected()
def import_bytes(
    store: Store,
    file: str,
    content: bytes,
    rules: Rules | None = None,
    choices: Choices | None = None,
    dry_run: bool = False,
) -> Imported:
    """`rules` is short for choices of nothing else. Only trouble with the database raises."""
    file = file.encode(errors="replace").decode()
    if threads.holds_codes(content):
        got = receiving.receive(store, file, content, dry_run)
        counts = {key: value for key, value in vars(got).items() if key in vars(Imported())}
        return Imported(**counts, refused=got.refused, imports=[*filter(None, [got.import_id])], words=str(got))
    try:
        found = Examined(store, file, content, choices or Choices(rules))
    except StoreError:
        raise
    except FacedownError as error:
        return Imported(refused=1, problems=[error])
    if questions := list(_questions(found, Place(file))):
        return Imported(refused=len(found.verdicts) or 1, problems=questions)
    return _told(found, Place(file), found.ledger.fates) if dry_run else _stored(store, found, file)


def _questions(found: Examined, file: Place) -> Iterator[FacedownError]:
    """What keeps the whole file out."""
    if found.reading.refusal:
        yield found.reading.refusal
    if found.unruled:
        fits = listed([*(rules.name for rules in found.fitting[:8]), f"{unrefereed().name} for any other game"], "or")
        reason = "Results alone do not show what game was played, so nothing is stored."
        yield Ambiguous(f"{reason} Name the rule set with --rules: {fits}.", found.unruled[0].place)
    if found.doubts and not found.choices.yes and any(fate.status != "same" for fate in found.ledger.fates):
        yield from (Ambiguous(doubt.text, doubt.place) for doubt in found.doubts[:20])
        yield from (Ambiguous(f"Read as: {sentence}.", file) for sentence in found.sentences)
        yield from [problem for verdict in found.verdicts for problem in verdict.problems][:3]
        fix = 'If this is right, add --yes. If not, add --column "HEADING=MEANING" or "HEADING=ignore".'
        yield Ambiguous(f"{found.unused}Nothing is stored yet. {fix}", file)


def _stored(store: Store, found: Examined, file: str) -> Imported:
    """Each batch is one transaction, with the import's counts so far."""
    ledger, seen, choices = found.ledger, found.ledger.stamp, replace(found.choices, dates=found.order)
    if choices.rules and len(found.reading.titles) == 1:  # The rule set is for this title, whatever others follow.
        choices = replace(choices, titles=frozenset(found.reading.taken))
    waiting, fates, ids, import_id = iter(ledger.fates), list[Fate](), set[int](), 0
    for batch in found.batches:
        with store.write() as con:
            if listings.stamp(con) != seen:  # Another import came between, perhaps of this very file.
                ledger = found.ledger = Ledger(con, found.verdicts[len(fates) :], choices, found.source.known, ids)
                waiting = iter(ledger.fates)
            own, import_id = list(islice(waiting, len(batch.verdicts))), import_id or imports.begin(con, file)
            ids |= _store(con, import_id, len(fates), own, batch.judged)
            result = _told(found, Place(file), fates := fates + own)
            problems = list(map(str, result.problems))
            imports.tally(con, import_id, result.imported, result.skipped, result.refused, problems)
            if batch is found.batches[-1] and ids:
                listings.add(con, ((import_id, -1, row.game_id, row.gone, row.entry, None) for row in ledger.left))
                listings.follow(con, ledger.continued, import_id)
                yes = {*found.source.confirmed, *(doubt.kind for doubt in found.doubts if choices.yes)}
                remembering.keep(con, import_id, found.reading.tables, choices, yes)
                for rules in found.used & {choices.rules, *choices.rule_sets}:
                    if rules and rules.notes.unsaved:  # Its file may say more than it did, though no game is new.
                        rule_sets.keep(con, rules)
            seen = listings.stamp(con)
    return replace(result, imports=[import_id])


def _store(con: Connection, import_id: int, start: int, fates: Sequence[Fate], judged: Judged | None) -> set[int]:
    """Returns the ids of the games that these are."""
    for fate in fates if any(fate.record for fate in fates) else ():
        _keep_lineage(con, fate.verdict.extras.rule_sets())
    new = {at: fate.record for at, fate in enumerate(fates) if fate.record and not fate.row}
    places = {at: place for place, at in enumerate(new)}
    judged = judged and bulk.renumbered(judged, [places.get(at) for at, f in enumerate(fates) if f.verdict.quick])
    marks = [digest(f"{said.core}{said.heading}") for at in new if (said := fates[at].entry)]
    ids = dict(zip(new, add_games(con, list(new.values()), import_id, marks, judged) if new else [], strict=True))
    ids |= {at: fate.row.game_id for at, fate in enumerate(fates) if fate.row and fate.status != "asked"}
    if back := [fate.row.game_id for fate in fates if fate.row and fate.status == "new"]:
        con.execute("UPDATE games SET import_id = ? WHERE game_id IN (SELECT unnest(?))", [import_id, back])
        revive(con, back)
    changed = {fate.row.game_id: (fate.record, fate.row.entry) for fate in fates if fate.row and fate.record}
    kept, rows = dict(zip(changed, replace_games(con, changed), strict=True)), []
    for at, game_id in ids.items():
        fate, extras = fates[at], fates[at].verdict.extras
        # An export that changes nothing must not stand between a game and its own sheet.
        if fate.entry and not (fate.entry.copied and fate.status == "same"):
            replaced = kept[game_id] if fate.status == "changed" else None
            rows.append((import_id, start + at, game_id, False, fate.entry, replaced))
        if fate.status != "same" and any(about := (extras.goal, extras.playtest_notes, extras.next_steps)):
            imports.describe_playtest(con, import_id, game_id, about)
    listings.add(con, rows)
    return set(ids.values())


def _keep_lineage(con: Connection, line: Iterable[Rules]) -> None:
    """Store an export's rule sets, parents first. Notes that this database has of them already stay."""
    names: dict[str, str] = {}
    for rules in line:
        said = rules.notes._replace(parent=names.get(rules.notes.parent, rules.notes.parent))
        kept = rule_sets.keep(con, rules.noted(said))[1]
        usual = built_in()[kept.name].notes if is_built_in(kept) else Notes()
        names[rules.name], own = kept.name, kept.notes
        notes = Notes._make(ours if ours != blank else new for ours, new, blank in zip(own, said, usual, strict=True))
        if (notes := notes._replace(aims={**said.aims, **own.aims})) != own:
            rule_sets.note(con, kept, notes)


def _told(found: Examined, file: Place, fates: Sequence[Fate]) -> Imported:
    counts, stored = Counter(fate.status for fate in fates), [f for f in fates if f.status in ("new", "changed")]
    refused = counts["refused"] + counts["asked"]
    result = Imported(counts["new"], counts["changed"], counts["same"], refused, len(found.ledger.gone))
    slow = (fate.verdict.record for fate in stored if not fate.verdict.quick)
    result.unfinished = sum(not record.outcome().finished for record in slow if record)
    result.rule_sets.update(rules.name for fate in stored if (rules := fate.home or fate.verdict.rules))
    problems = (one for fate in fates if fate.status in ("refused", "asked") for one in _problems(fate))
    result.problems = _once(problems)
    skips = (Remark(f.verdict.place, f"Game {f.verdict.label} {f.why_skipped}.") for f in fates if f.status == "same")
    result.skips = list(islice(skips, MOST_TOLD))
    fitted = Counter(v.rules.name for fate in stored if (v := fate.verdict).rules and v.why == FIRST_THAT_FITS)
    taken = "No rule set is named for {}, so {} is taken: {}."
    said = [taken.format(count(games, "game"), name, FIRST_THAT_FITS) for name, games in fitted.items()]
    for name, games in Counter(fate.home.name for fate in fates if fate.home).items():
        said.append(f"Left under {name}, as stored: {count(games, 'game')}. To move games, add --rules and --replace.")
    if found.remembered:
        said.append(f"{found.remembered} To do without, use --afresh.")
    said += [f"{found.summary}."] * bool(result.replaced or result.gone) + [found.gone] * bool(result.gone)
    if found.needs_no_referee:
        said.append(
            "Most of these games are refused. If they follow rules that Facedown lacks, keep them unchecked with "
            "--rules freeform (and --overrule, if the sheet names a rule set)."
        )
    remarks = _once(remark for fate in stored for remark in fate.verdict.remarks)
    result.remarks = [*(Remark(file, text) for text in said), *found.reading.remarks, *remarks]
    return result


def _problems(fate: Fate) -> Sequence[FacedownError]:
    if fate.status != "asked" or not fate.stored:
        return fate.verdict.problems
    both = f"({sureness.told(fate.verdict)}) may be a correction of the stored game ({sureness.in_words(fate.stored)})"
    fix = "If it is, add --replace. If it is another game, add --keep-both."
    return [Ambiguous(f"Game {fate.verdict.label} {both}. {fix}", fate.verdict.place)]


def _once(said: Iterable[_Said]) -> list[_Said]:
    """What is wrong with a whole column, such as its dates, is said once and not for each game."""
    first: dict[str, _Said] = {}
    for one in said:
        first.setdefault((one.text if isinstance(one, Remark) else one.message) if one.of_column else str(one), one)
    return list(first.values())[:MOST_TOLD]
