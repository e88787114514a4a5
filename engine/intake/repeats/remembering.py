"""What was settled for a sheet before, so that the next upload is read the same way and asks nothing."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place
from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import GAMES, game_of
from engine.intake.checking.refereeing import UNRULED, Verdict, alike, understood
from engine.intake.choices import Choices
from engine.intake.repeats import headings
from engine.intake.repeats.ledger import Ledger
from engine.intake.repeats.matching import TELLING
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column
from engine.sheets.files.cells import Sheet
from engine.sheets.reading import Reading, Table
from engine.store import remembered, rule_sets
from engine.store.ledger.listings import Listed

_LINES, _TRIES = 1500, 8
"""How much of a sheet is looked at to know it again, and in how many of the ways that earlier ones were read."""


class Recalled(NamedTuple):
    """`choices` are the user's, with the `topics` from before. `homes` are the rule sets of its stored games."""

    choices: Choices
    topics: Collection[str] = ()
    homes: Sequence[Rules] = ()
    confirmed: frozenset[str] = frozenset()
    """The kinds of doubt to which the user has said yes, for this layout."""
    continues: bool = False
    known: Mapping[Place, str] = {}
    """The uids of its stored games, where the user has corrected a column and they no longer look like themselves."""


def as_json(choices: Choices, **more: object) -> str:
    def whole(rules: Rules) -> list[Any]:
        return [rules.design, rules.first_name, rules.settings()]

    plain = {key: getattr(choices, key) for key in ("overrule", "encoding", "dates", "recall", "meanings")}
    versions = {version: whole(rules) for version, rules in choices.versions.items()}
    said = {"rules": choices.rules and whole(choices.rules), "versions": versions, "titles": sorted(choices.titles)}
    return json.dumps(plain | said | more, ensure_ascii=False)


def from_json(text: str, book: Catalogue) -> Choices:
    def found(design: str, name: str, settings: dict[str, Any]) -> Rules:
        rules = GAMES[design].rules.drafted({**settings, "name": name})
        return next((known for known in book.rule_sets.values() if alike(known, rules)), rules)

    said = json.loads(text)
    return Choices(
        rules=found(*said["rules"]) if said["rules"] else None,
        versions={version: found(*rules) for version, rules in said["versions"].items()},
        titles=frozenset(said["titles"]),
        meanings=as_columns(said["meanings"]),
        earlier={heading: Column(*column) for heading, column in said.get("earlier", {}).items()},
        **{key: said[key] for key in ("overrule", "encoding", "dates", "recall")},
    )


def as_columns(meanings: dict[str, list[list[Any]]]) -> dict[str, list[Column]]:
    return {header: [Column(*column) for column in columns] for header, columns in meanings.items()}


def keep(con: Connection, import_id: int, tables: Iterable[Table], choices: Choices, yes: Collection[str]) -> None:
    for table in tables:
        said = choices.corrections or table.signature in choices.meanings
        remembered.keep_meanings(con, table.signature, table.columns if said else ())
        if table.layout:
            earlier = {one.heading: one.column for one in table.taken if one.filled or one.column != Column()}
            text = as_json(choices, meanings={}, earlier=earlier, confirmed=sorted(yes))
            remembered.keep_choices(con, import_id, table.shape, text)


def in_words(recalled: Recalled, tables: Sequence[Table], used: Collection[Rules]) -> list[str]:
    """What was taken from before. `used` are the rule sets that the games came under."""
    choices = recalled.choices
    ties = [f"version {version} is {rules.name}" for version, rules in choices.versions.items() if rules in used]
    said = {
        "rules": f"the rule set {choices.rules.name}" if choices.rules and choices.rules in used else "",
        "versions": listed(ties),
        "titles": f"only the games of {listed(sorted(choices.titles))}",
        "dates": f"dates with the {'day' if choices.dates == 'day-first' else 'month'} first",
        "encoding": f"the encoding {choices.encoding}",
        **{table.signature: "the columns' meanings" for table in tables},
        "mends": "your mends",
    }
    return list(dict.fromkeys(text for topic, text in said.items() if topic in recalled.topics and text))


def first_rows(sheet: Sheet) -> Sheet:
    return replace(sheet, lines=lambda: islice(sheet.lines(), _LINES))


class Recall:
    """Reads a file's first rows as earlier sheets were read, until their stored games come out."""

    def __init__(self, con: Connection, book: Catalogue, sheets: Sequence[Sheet], given: Choices) -> None:
        self.con, self.book, self.sheets, self.given = con, book, list(map(first_rows, sheets)), given
        self._memories, self._known = remembered.memories(con), rule_sets.by_id(con)

    def _read(self, choices: Choices) -> tuple[Reading, list[Verdict]]:
        with suppress(FacedownError):
            reading, referee = understood(self.sheets, self.book, choices)
            return reading, list(referee.verdicts())
        return Reading(), []

    def _before(self, memory: remembered.Memory | None) -> Choices:
        return from_json(memory.choices, self.book) if memory and memory.choices else Choices()

    def _ways(self, choices: Choices, reading: Reading) -> Iterator[Choices]:
        """As the likeliest earlier sheets were read; then also without the columns that they did not have."""
        header = {one.heading.casefold(): one.heading for table in reading.tables for one in table.taken}
        ways = {}
        for memory in {(memory.choices, memory.rule_set_id): memory for memory in self._memories}.values():
            before = self._before(memory)
            shared = len(header.keys() & map(str.casefold, before.earlier))
            if 2 * shared >= len(before.earlier) or not header:
                rules, order = self._known.get(memory.rule_set_id or 0), choices.dates or before.dates
                said: dict[str, Any] = {
                    "titles": choices.titles or before.titles,
                    "earlier": before.earlier,
                    "dates": order,
                }
                ways[str(said), rules] = replace(choices, rules=rules, overrule=before.overrule, **said)
        yield from (likeliest := list(ways.values())[:_TRIES])
        yield choices
        for way in likeliest:
            known = set(map(str.casefold, way.earlier))
            if way.earlier and (added := {heading: Column() for key, heading in header.items() if key not in known}):
                yield replace(way, earlier={**way.earlier, **added})

    def _continued(self, ways: Iterable[Choices]) -> tuple[Choices, dict[Place, Listed]] | None:
        """The way in which it continues an upload, and the games that they share, the latest first."""
        for way in ways:
            ledger = Ledger(self.con, self._read(way)[1], Choices(replace=True))
            rows = [
                (fate.verdict.place, fate.row) for fate in ledger.fates if fate.row and fate.row.standing != "undone"
            ]
            if rows := [(at, row) for at, row in rows if row.sheet in ledger.continued or row.entry.weight >= TELLING]:
                return way, dict(sorted(rows, key=lambda found: found[1][:2], reverse=True))
        return None

    def recalled(self) -> Recalled:
        given, meanings = (
            self.given,
            as_columns(remembered.meanings(self.con)) if self.given.recall != "nothing" else {},
        )
        choices = replace(given, meanings={key: own for key, own in {**meanings, **given.meanings}.items() if own})
        if not (meanings or self._known):
            return Recalled(choices)
        reading, verdicts = self._read(choices)
        regulars = {name.casefold() for (name,) in self.con.execute("SELECT name FROM players").fetchall()}
        fresh = [table for table in reading.tables if table.signature not in {*choices.meanings, *given.meanings}]
        if more := {t.signature: columns for t in fresh if (columns := headings.adapted(t, meanings, regulars))}:
            choices = replace(choices, meanings={**choices.meanings, **more})
            reading, verdicts = self._read(choices)
        found, known = self._continued(self._ways(choices, reading)), {}
        if not found and (given.meanings or given.corrections):
            found = self._continued(self._ways(replace(choices, meanings=meanings, corrections={}), reading))
            known = {place: row.uid for place, row in found[1].items()} if found else {}
        way, rows = found or (choices, {})
        sheet = max((row.sheet for row in rows.values()), default=0)
        homes = list(dict.fromkeys(self._known[row.rule_set_id] for row in rows.values()))
        if given.recall == "nothing":
            return Recalled(choices, homes=homes)
        shapes = {table.shape for table in reading.tables}
        memories = [m for m in self._memories if m.import_id == sheet] + [
            m for m in self._memories if m.shape in shapes
        ]
        confirmed = frozenset(kind for m in memories for kind in json.loads(m.choices or "{}").get("confirmed", ()))
        before, days = self._before(next(iter(memories), None)), {draft.key.date for draft in reading.drafts}
        in_doubt = any(dates.readings(day).ambiguous for day in days or [""]) and not dates.settled_order(days)
        taken: dict[str, Any] = {
            "dates": (in_doubt or not days) and not given.dates and before.dates,
            "encoding": not given.encoding and before.encoding,
            "titles": not given.titles and before.titles,
            "versions": before.versions and {**before.versions, **given.versions},
            "rules": not given.rules and self._rule_set(choices, verdicts, before, homes),
        }
        taken = {topic: value for topic, value in taken.items() if value and given.recall == "all"}
        taken |= {"overrule": before.overrule} if "rules" in taken and taken["rules"] == before.rules else {}
        earlier = {} if given.meanings else way.earlier
        topics = {*taken, *choices.meanings.keys() - given.meanings.keys()}
        return Recalled(replace(choices, earlier=earlier, **taken), topics, homes, confirmed, bool(sheet), known)

    def _rule_set(
        self, choices: Choices, games: Sequence[Verdict], before: Choices, homes: list[Rules]
    ) -> Rules | None:
        """That of the sheet which this one continues. Plays may also take their layout's, if most fit it."""
        if homes:
            found = [game.rules for game in games if game.record and game.why != UNRULED and game.rules in homes]
            return before.rules or (None if homes[0] in found else homes[0])
        if not (before.rules and any(game.draft.has_plays for game in games)):
            return None
        if not game_of(before.rules).refereed:
            # Anything fits a design with no referee, so plays that a referee accepts go to the referee.
            return None if all(game.record for game in games) else before.rules
        games = self._read(replace(choices, rules=before.rules, overrule=before.overrule, dates="day-first"))[1]
        return before.rules if 2 * sum(bool(game.record) for game in games) >= len(games) else None
