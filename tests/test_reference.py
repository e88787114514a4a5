"""The manual's reference pages name all that the product has."""

import pytest

from engine.games.register import GAMES
from engine.store.file.migrations import current_format
from tests.browsing import ROOT


def rows_of(page):
    lines = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    return [(line.split("|")[1].strip(), line) for line in lines if line.startswith("| `")]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_key_of_a_rule_set_has_its_row(game):
    keys = game.rules.declared()
    assert {f"`{key}`" for key in keys} <= {first for first, _ in rows_of("rules.md")}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_column_of_a_table_of_facts_is_named_in_its_row(game):
    rows = dict(rows_of("data.md"))
    for table, columns in game.tables.items():
        assert [column for column in columns if f"`{column}`" not in rows[f"`{table}`"]] == []


def test_the_format_of_the_database_is_stated():
    assert f"format, which is {current_format()}." in (ROOT / "docs" / "data.md").read_text(encoding="utf-8")
