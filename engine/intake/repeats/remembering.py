"""What was settled for a sheet before, so that the next upload asks nothing and doubles nothing."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import GAMES, game_of
from engine.intake.checking.refereeing import Referee
from engine.intake.choices import Choices
from engine.intake.repeats import headings, mends
from engine.intake.repeats.matching import Novelty
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column
from engine.sheets.files.cells import Sheet
from engine.sheets.layouts.drafts import Contents, gather
from engine.sheets.tables.finding import Table
from engine.store import imports, remembered, rule_sets
from engine.store.fingerprints import base_of

_LINES, _GAMES, _RULE_SETS = 1500, 60, 8
"""How much of a sheet is looked at to know it again, and under how many of the latest rule sets."""

Topic = Literal["rules", "dates", "encoding", "titles", "versions"]


class Recalled(NamedTuple):
    """`choices` are the user's with the `topics` from before. `homes` are rule sets with games of this sheet."""

    choices: Choices
    topics: frozenset[Topic] = frozenset()
    homes: Sequence[Rules] = ()
    mended: mends.Mends = mends.Mends()
    headers: Collection[str] = ()
    """Those whose columns were set before."""


def as_json(choices: Choices, with_columns: bool = False) -> str:
    def whole(rules: Rules) -> list[Any]:
        return [rules.design, rules.first_name, rules.settings()]

    return json.dumps(
        {
            "rules": choices.rules and whole(choices.rules),
            "overrule": choices.overrule,
            "versions": {version: whole(rules) for version, rules in choices.versions.items()},
            "titles": sorted(choices.titles),
            "encoding": choices.encoding,
            "dates": choices.dates,
            "recall": choices.recall,
            "meanings": choices.meanings if with_columns else {},
        },
        ensure_ascii=False,
    )


def from_json(text: str, book: Catalogue) -> Choices:
    def found(design: str, name: str, settings: dict[str, Any]) -> Rules:
        rules = GAMES[design].rules.checked({**settings, "name": name})
        same = (r for r in book.rule_sets.values() if (r.first_name, r.signature) == (name, rules.signature))
        return next(same, rules)

    said = json.loads(text)
    return Choices(
        rules=found(*said["rules"]) if said["rules"] else None,
        overrule=said["overrule"],
        versions={version: found(*rules) for version, rules in said["versions"].items()},
        titles=frozenset(said["titles"]),
        encoding=said["encoding"],
        dates=said["dates"],
        recall=said["recall"],
        meanings=_as_columns(said["meanings"]),
    )


def _as_columns(meanings: dict[str, list[list[Any]]]) -> dict[str, list[Column]]:
    return {header: [Column(*column) for column in columns] for header, columns in meanings.items()}


def keep(con: Connection, import_id: int, tables: Iterable[Table], choices: Choices) -> None:
    for table in tables:
        remembered.keep_meanings(con, table.signature, choices.meanings.get(table.signature, ()))
        if table.layout:
            remembered.keep_choices(con, import_id, headings.shape(table), headings.players(table), as_json(choices))


def in_words(recalled: Recalled, tables: Sequence[Table], used: Collection[Rules]) -> list[str]:
    """What was taken from before. `used` are the rule sets that the games came under."""
    choices, mended = recalled.choices, len(recalled.mended.keys)
    ties = [f"version {version} is {rules.name}" for version, rules in choices.versions.items() if rules in used]
    said: dict[Topic, str] = {
        "rules": f"the rule set {choices.rules.name}" if choices.rules and choices.rules in used else "",
        "versions": listed(ties),
        "titles": f"only the games of {listed(sorted(choices.titles))}",
        "dates": f"dates with the {'day' if choices.dates == 'day-first' else 'month'} first",
        "encoding": f"the encoding {choices.encoding}",
    }
    columns = any(table.signature in recalled.headers for table in tables)
    more = ("the columns' meanings" * columns, count(mended, "mend") * bool(mended))
    return [text for text in (*(said[topic] for topic in said if topic in recalled.topics), *more) if text]


def beside(file: str, brought: Sequence[Rules]) -> Rules | None:
    """The rule set that came with a sheet: the only one, or the one that has the sheet's name."""
    named = (rules for rules in brought if rules.bare_name.casefold() == PurePath(file).stem.casefold())
    return brought[0] if len(brought) == 1 else next(named, None)


def opening(sheet: Sheet) -> Sheet:
    return replace(sheet, lines=lambda: islice(sheet.lines(), _LINES))


def recall(con: Connection, book: Catalogue, file: str, sheets: Sequence[Sheet], given: Choices) -> Recalled:
    choices = given if given.recall == "cells" else replace(given, rules=given.rules or beside(file, given.rule_sets))
    found, memories, imported = mends.Mends(), remembered.memories(con), imports.rule_sets_imported(con)
    meanings = {} if given.recall == "nothing" else _as_columns(remembered.meanings(con))
    if given.recall != "nothing":
        found = mends.find(con, sheets)
        choices = replace(
            choices,
            meanings={header: columns for header, columns in {**meanings, **given.meanings}.items() if columns},
            fixes={**found.fixes, **given.fixes},
            slips={**found.slips, **given.slips},
        )
    if not (memories or imported or meanings):
        return Recalled(choices, mended=found)
    probe = _Probe(con, book, file, sheets)
    contents = probe.contents(choices)
    regulars = {name.casefold() for (name,) in con.execute("SELECT name FROM players").fetchall()}
    fresh = [table for table in contents.tables if not table.remembered and table.signature not in given.meanings]
    if more := {t.signature: columns for t in fresh if (columns := headings.adapted(t, meanings, regulars))}:
        choices = replace(choices, meanings={**choices.meanings, **more})
        contents = probe.contents(choices)
    memory = _memory(file, contents.tables, memories) if given.recall == "all" else None
    before = from_json(memory.choices, book) if memory else Choices()
    days = {draft.key.date for draft in contents.drafts}
    in_doubt = any(dates.readings(day).ambiguous for day in days) and not dates.settled_order(days)
    taken: dict[Topic, Any] = {
        "dates": before.dates if in_doubt and not choices.dates else None,
        "encoding": None if choices.encoding else before.encoding,
        "titles": None if choices.titles else before.titles,
        "versions": before.versions and {**before.versions, **choices.versions},
    }
    taken = {topic: value for topic, value in taken.items() if value}
    choices = replace(choices, **{str(topic): value for topic, value in taken.items()})
    known = rule_sets.by_id(con)
    homes = [known[at] for at in list(imported)[:_RULE_SETS] if probe.is_stored(choices, known[at], imported[at])]
    if given.recall == "all" and not choices.rules and (rules := probe.rule_set(choices, before, homes)):
        choices = replace(choices, rules=rules, overrule=before.overrule and rules == before.rules)
        taken["rules"] = rules
    return Recalled(choices, frozenset(taken), homes, found, choices.meanings.keys() - given.meanings.keys())


def _memory(file: str, tables: Sequence[Table], memories: Sequence[remembered.Memory]) -> remembered.Memory | None:
    """The latest of a file with this name and much the same header, or else of any table of this shape."""
    shapes = [headings.shape(table) for table in tables]
    named = [memory for memory in memories if PurePath(memory.file).name == PurePath(file).name]
    alike = (memory for memory in named if any(headings.overlap(memory.shape, shape) >= 0.6 for shape in shapes))
    return next(alike, None) or next((memory for memory in memories if memory.shape in shapes), None)


class _Probe:
    """A few of a file's games, to try under other choices."""

    def __init__(self, con: Connection, book: Catalogue, file: str, sheets: Sequence[Sheet]) -> None:
        self.con, self.book, self.file, self.sheets = con, book, file, [opening(sheet) for sheet in sheets]

    def contents(self, choices: Choices) -> Contents:
        return gather([sheet.fixed(choices.fixes) for sheet in self.sheets], choices.meanings)

    def _games(self, choices: Choices) -> list[Novelty | None]:
        try:
            drafts = self.contents(choices).drafts
        except FacedownError:
            return []
        return list(map(Novelty.of, islice(Referee(self.book, choices, drafts).verdicts(), _GAMES)))

    def _stored(self, choices: Choices) -> list[Novelty]:
        games = [game for game in self._games(choices) if game]
        marks = [mark for game in games for mark in (game.mark, game.placed)]
        stored = {base_of(game.fingerprint) for game in imports.akin(self.con, marks, [])}
        return [game for game in games if stored & {game.mark, game.placed}]

    def is_stored(self, choices: Choices, rules: Rules, files: Sequence[str]) -> bool:
        """An undated result may be stored by chance, so it speaks only in a file of the same name."""
        named = PurePath(self.file).name in [PurePath(file).name for file in files]
        games = self._stored(replace(choices, rules=rules, overrule=True))
        return any(named or game.played or game.record.date or game.record.session for game in games)

    def rule_set(self, choices: Choices, before: Choices, homes: Sequence[Rules]) -> Rules | None:
        """The one that this sheet's games are stored under, or else the one from last time if most games fit it."""
        if before.rules in homes:
            return before.rules
        if homes:
            return None if any(game.record.rules == homes[0] for game in self._stored(choices)) else homes[0]
        if before.rules is None:
            return None
        games = self._games(replace(choices, rules=before.rules, overrule=before.overrule))
        if not game_of(before.rules).refereed:
            # Anything fits a design with no referee, so plays that a referee accepts go to the referee.
            games = [] if all(game and game.played for game in self._games(choices) or [None]) else games
        return before.rules if 2 * sum(map(bool, games)) >= len(games) > 0 else None
