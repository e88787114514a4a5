"""The manual's reference pages name all that the product has."""

import json
import re

import pytest

from engine.core.words import listed
from engine.games.register import GAMES
from engine.rulesets.catalogue import built_in
from engine.rulesets.differences import spelled
from engine.store.file.migrations import current_format
from tests.browsing import ROOT

RULES_PAGE = ROOT / "docs" / "rules.md"


def rows_of(page):
    lines = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    return [(line.split("|")[1].strip(), line) for line in lines if line.startswith("| `")]


def value_cell(value):
    if isinstance(value, dict) and value:
        return f"{listed(set(value.values()))} each"
    if isinstance(value, list) and value:
        return spelled(value) if isinstance(value[0], int) else ", ".join(value) if len(value) < 9 else len(value)
    return "none" if value in (None, "", [], {}) else f"`{json.dumps(value)}`"


def takes_cell(key, usual):
    """The other choices, or an example and the limits."""
    if key.choices:
        others = ", ".join(f"`{json.dumps(choice)}`" for choice in key.choices if choice != usual)
        return f"a list of {others}" if key.size else others
    numbers = "{} to {}".format(*key.span) if key.span and key.item is int else ""
    limits = [f"up to {key.size[1]}" if key.size else "", "rows" if key.row else numbers and f"(each {numbers})"]
    return numbers if key.kind is int else f"{key.like and f'`{key.like}`: '}{' '.join(limits).strip()}" or "text"


def table_of_keys(design):
    rules = built_in()[GAMES[design].rules.root]
    yield from (f"| Key | In `{rules.name}` | Takes | Sets |", "|---|---|---|---|")
    for name, value in rules.whole().items():
        key = rules.declared()[name]
        yield f"| `{name}` | {value_cell(value)} | {takes_cell(key, value)} | {key.sets} |"


def with_todays_keys(page):
    def table(found):
        return "\n".join([found[1], *table_of_keys(found[2]), ""])

    return re.sub(r"(<!-- keys of (\w+) -->\n)\n(?:\|.*\n)*", table, page)


def test_the_tables_of_keys_are_as_the_keys_say():
    page = RULES_PAGE.read_text(encoding="utf-8")
    assert re.findall(r"<!-- keys of (\w+)", page) == list(GAMES)
    assert page == with_todays_keys(page), "Write them anew: python -m tests.test_reference"
    assert all(key.sets for game in GAMES.values() for key in game.rules.declared().values() if key.name != "name")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_column_of_a_table_of_facts_is_named_in_its_row(game):
    rows = dict(rows_of("data.md"))
    for table, columns in game.tables.items():
        assert [column for column in columns if f"`{column}`" not in rows[f"`{table}`"]] == []


def test_the_format_of_the_database_is_stated():
    assert f"format, which is {current_format()}." in (ROOT / "docs" / "data.md").read_text(encoding="utf-8")


if __name__ == "__main__":
    RULES_PAGE.write_text(with_todays_keys(RULES_PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
