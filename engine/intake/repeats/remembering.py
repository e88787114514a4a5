"""What was settled for a sheet before, so that the next upload is read the same way and asks nothing."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.rules import Rules
from engine.games.register import GAMES
from engine.intake.checking.refereeing import alike
from engine.intake.choices import Choices
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns.meanings import Column
from engine.sheets.reading import Table
from engine.store import remembered
from engine.table.spelling import folded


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
            # A heading that comes twice, such as each player's "Score", does not say which column is which.
            headings = [folded(one.heading) for one in table.taken]
            single = (one for one in table.taken if headings.count(folded(one.heading)) == 1)
            earlier = {one.heading: one.column for one in single if one.filled or one.column != Column()}
            text = as_json(choices, meanings={}, earlier=earlier, yes=sorted(yes))
            remembered.keep_choices(con, import_id, table.shape, text)
