"""A file with all that is remembered of it. It is known again by reading its first rows as earlier sheets were."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.intake.checking.refereeing import UNRULED, Referee, Verdict, understood
from engine.intake.choices import Choices
from engine.intake.repeats import headings, mends
from engine.intake.repeats.ledger import Ledger
from engine.intake.repeats.matching import TELLING
from engine.intake.repeats.remembering import as_columns, from_json
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column
from engine.sheets.files.cells import Sheet, read_sheets
from engine.sheets.reading import Reading, Taken
from engine.store import remembered, rule_sets
from engine.store.database import Store
from engine.store.ledger import listings
from engine.table.spelling import folded

_LINES, _TRIES = 1500, 8
"""How much of a sheet is looked at to know it again, and in how many of the ways that earlier ones were read."""


@dataclass
class Opened:
    """`choices` are the user's, with the `topics` from before. `homes` are the rule sets of its stored games."""

    sheets: list[Sheet]
    book: Catalogue
    choices: Choices
    topics: set[str] = field(default_factory=set)
    homes: Sequence[Rules] = ()
    mended: mends.Mends = field(default_factory=mends.Mends)
    regulars: frozenset[str] = frozenset()
    """The stored players, folded."""
    confirmed: frozenset[str] = frozenset()
    """The kinds of doubt to which the user has said yes, for this layout."""
    known: Mapping[Place, str] = field(default_factory=dict)
    """The uids of its stored games, where a column is added or corrected so that they do not look like themselves."""

    def read(self, sheets: Sequence[Sheet], choices: Choices | None = None) -> tuple[Reading, Referee]:
        return understood(sheets, self.book, choices or self.choices, self.homes)

    def first_games(self, choices: Choices) -> tuple[Reading, list[Verdict]]:
        with suppress(FacedownError):
            reading, referee = self.read(list(map(_first_rows, self.sheets)), choices)
            return reading, list(referee.verdicts())
        return Reading(), []


def _first_rows(sheet: Sheet) -> Sheet:
    return replace(sheet, lines=lambda: islice(sheet.lines(), _LINES))


def opened(store: Store, file: str, content: bytes, given: Choices) -> Opened:
    sheets = read_sheets(file, content, given.encoding)
    behind = store.ask(listings.lacks_games)
    with store.write() if behind else store.read() as con:
        if behind:
            listings.catch_up(con)
        found = mends.Mends() if given.recall == "nothing" else mends.find(con, sheets)
        rules = given.rules or (_beside(file, given.rule_sets) if given.recall != "cells" else None)
        said = replace(given, rules=rules, fixes={**found.fixes, **given.fixes}, slips={**found.slips, **given.slips})
        source = Opened(sheets, rule_sets.catalogue(con), said, {"mends"} if found.keys else set(), mended=found)
        _recall(con, source, sheets[0].separator != "" and has_open_letters(content))
    if "encoding" in source.topics:
        source = opened(store, file, content, replace(given, encoding=source.choices.encoding))
        source.topics.add("encoding")
    return source


def has_open_letters(content: bytes) -> bool:
    """Unicode, and files that are no text, say themselves what their letters are."""
    return not content.isascii() and b"\0" not in content and content.decode(errors="ignore").encode() != content


def _beside(file: str, brought: Sequence[Rules]) -> Rules | None:
    """The rule set that came with a sheet: the only one, or the one that has the sheet's name."""
    named = (rules for rules in brought if rules.bare_name.casefold() == PurePath(file).stem.casefold())
    return brought[0] if len(brought) == 1 else next(named, None)


def _recall(con: Connection, source: Opened, open_letters: bool) -> None:
    given, stored = source.choices, rule_sets.by_id(con)
    meanings = as_columns(remembered.meanings(con)) if given.recall != "nothing" else {}
    source.choices = choices = replace(given, meanings={k: v for k, v in {**meanings, **given.meanings}.items() if v})
    if not (meanings or stored):
        return
    source.regulars = frozenset(name.casefold() for (name,) in con.execute("SELECT name FROM players").fetchall())
    reading, games = source.first_games(choices)
    fresh = [table for table in reading.tables if table.signature not in {*meanings, *given.meanings}]
    if more := {t.signature: columns for t in fresh if (columns := headings.adapted(t, meanings, source.regulars))}:
        choices = replace(choices, meanings={**choices.meanings, **more})
        reading, games = source.first_games(choices)
    memories = [
        (one, from_json(one.choices, source.book) if one.choices else Choices()) for one in remembered.memories(con)
    ]
    header = [one for table in reading.tables for one in table.taken]
    ways = _ways(choices, header, [(before, stored.get(one.rule_set_id or 0)) for one, before in memories])
    bare = [one for one in header if not one.known and one.column.owner in ("", one.heading)]
    strange = [one for one in bare if one.heading.casefold() not in source.regulars]
    way, rows = _continued(con, source, [*ways, choices, *_without(ways, strange)])
    if not rows:
        uncorrected = [
            replace(way, meanings=meanings, corrections={}) for way in ways if given.meanings or given.corrections
        ]
        rows = _continued(con, source, [*uncorrected, *_without(ways, header)])[1]
        source.known = {place: row.uid for place, row in rows.items()}
    homes = list(dict.fromkeys(stored[row.rule_set_id] for row in rows.values()))
    if given.recall != "nothing":
        sheets, shapes = {row.sheet for row in rows.values()}, {table.shape for table in reading.tables}
        memories = [found for found in memories if found[0].import_id in sheets or found[0].shape in shapes]
        before = next((said for one, said in memories if not sheets or one.import_id in sheets), Choices())
        days, titles = {draft.key.date for draft in reading.drafts}, set(map(folded, reading.titles))
        in_doubt = not days or (any(dates.readings(day).ambiguous for day in days) and not dates.settled_order(days))
        taken: dict[str, Any] = {
            "dates": in_doubt and not given.dates and before.dates,
            "encoding": open_letters and not given.encoding and before.encoding,
            "titles": not (given.titles or titles.isdisjoint(map(folded, before.titles))) and before.titles,
            "versions": before.versions and {**before.versions, **given.versions},
            "rules": not given.rules and _rule_set(source, games, before, homes),
        }
        taken = {topic: value for topic, value in taken.items() if value and given.recall == "all"}
        taken |= {"overrule": before.overrule} if "rules" in taken and taken["rules"] == before.rules else {}
        free = given.meanings or any(table.exported for table in reading.tables)
        earlier = _inherited(way, ways, before) if way and way.earlier and not free else {}
        source.choices = replace(choices, earlier=earlier, **taken)
        source.topics |= {*taken, *choices.meanings.keys() - given.meanings.keys()}
        source.confirmed = frozenset(k for one, _ in memories for k in json.loads(one.choices or "{}").get("yes", ()))
    source.homes = homes


def _ways(choices: Choices, header: Sequence[Taken], earlier: Iterable[tuple[Choices, Rules | None]]) -> list[Choices]:
    """As the latest sheets were read that have much the same headings."""
    ways, names = list[Choices](), {one.heading.casefold() for one in header}
    for before, rules in earlier:
        way = replace(choices, rules=rules, overrule=before.overrule, earlier=before.earlier)
        way = replace(way, titles=choices.titles or before.titles, dates=choices.dates or before.dates)
        shared = len(names.intersection(map(str.casefold, before.earlier)))
        if (2 * shared >= len(before.earlier) or not header) and way not in ways and len(ways) < _TRIES:
            ways.append(way)
    return ways


def _inherited(way: Choices, ways: Sequence[Choices], before: Choices) -> Mapping[str, Column]:
    """Only the continued sheet hands its columns on. Another's may find the same plays, and misread the rest."""
    own = (one.earlier for one in (way, *ways) if before.earlier and before.earlier.items() <= one.earlier.items())
    return next(own, {})


def _without(ways: Iterable[Choices], header: Sequence[Taken]) -> Iterator[Choices]:
    """Without those of these columns that the earlier sheet did not have."""
    for way in (way for way in ways if way.earlier):
        had = set(map(str.casefold, way.earlier))
        if added := {one.heading: Column() for one in header if one.heading.casefold() not in had}:
            yield replace(way, earlier={**way.earlier, **added})


def _continued(
    con: Connection, source: Opened, ways: Iterable[Choices]
) -> tuple[Choices | None, dict[Place, listings.Listed]]:
    """The way in which it continues an upload, and the games that they share, the latest first."""
    for way in ways:
        ledger, rows = Ledger(con, source.first_games(way)[1], Choices(replace=True)), {}
        for fate, row in ((fate, fate.row) for fate in ledger.fates if fate.row and fate.row.standing != "undone"):
            if row.sheet in ledger.continued or row.entry.played or (row.entry.weight >= TELLING and not fate.doubted):
                rows[fate.verdict.place] = row
        if rows:
            return way, dict(sorted(rows.items(), key=lambda found: found[1][:2], reverse=True))
    return None, {}


def _rule_set(source: Opened, games: Sequence[Verdict], before: Choices, homes: Sequence[Rules]) -> Rules | None:
    """That of the sheet which this one continues. Plays may also take their layout's, if most fit it."""
    if homes:
        found = any(game.record and game.why != UNRULED and game.rules == homes[0] for game in games)
        return before.rules or (None if found else homes[0])
    if not (before.rules and any(game.draft.has_plays for game in games)):
        return None
    if not game_of(before.rules).refereed:
        # Anything fits a design with no referee, so plays that a referee accepts go to the referee.
        return None if all(game.record for game in games) else before.rules
    games = source.first_games(
        replace(source.choices, rules=before.rules, overrule=before.overrule, dates="day-first")
    )[1]
    return before.rules if 2 * sum(bool(game.record) for game in games) >= len(games) else None
