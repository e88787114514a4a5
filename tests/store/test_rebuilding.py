"""Facts can be made anew from the events, and nothing else changes when they are."""

import lzma
from types import SimpleNamespace

import duckdb
import pytest

from engine.core import progress
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.file import backups, rebuilding
from tests.store import formats
from tests.store.test_backups import contents


@pytest.fixture
def released(database):
    database.write_bytes(lzma.decompress((formats.KEPT / "format-1.duckdb.xz").read_bytes()))
    return database


def written_by_people(path):
    tables = [
        "notes",
        "ratings",
        "playtests",
        "players",
        "imports",
        "events",
        "live_games",
        "live_seats",
        "live_moves",
        "live_notes",
    ]
    with duckdb.connect(path, read_only=True) as con:
        found = {table: con.sql(f"FROM {table}").pl() for table in tables}
        found["games"] = con.sql("SELECT uid, fingerprint, label, left_out, deleted_at, slip FROM games").pl()
    return found


def test_an_older_file_is_copied_and_rebuilt_and_keeps_all_that_people_wrote(released):
    before = written_by_people(released)
    assert all(before[table].height for table in ("notes", "ratings", "playtests", "live_moves"))
    Store(released).ask(rule_sets.catalogue)
    [copy] = backups.backups(Store(released))
    for path in (released, copy):
        after = written_by_people(path)
        assert [table for table, rows in before.items() if not rows.equals(after[table][rows.columns])] == []


def test_rebuild_brings_back_facts_that_were_deleted_or_wrong(released, facedown):
    store = Store(released)
    before = contents(store)
    with store.write() as con:
        for table in rebuilding.fact_tables():
            con.execute(f"DELETE FROM {table}")
        con.execute("UPDATE games SET winner = 3, turns = 0; UPDATE seats SET score = -1, power = 'salt'")
    assert facedown("rebuild", "--json").json == {"games": len(before["games"])}
    assert contents(store) == before


def test_facts_worked_out_in_an_older_way_are_rebuilt_with_progress_and_an_interruption_changes_nothing(released):
    store, told = Store(released), []
    before = contents(store)
    with store.write() as con:
        con.execute("UPDATE facedown SET facts = 'older'; UPDATE bids SET pot = -1")
    stale = contents(store)

    def interrupt(task):
        told.append(task)
        raise KeyboardInterrupt

    shown = progress.bar.set(interrupt)
    with pytest.raises(KeyboardInterrupt):
        Store(released).ask(rule_sets.catalogue)
    progress.bar.reset(shown)
    assert len(told) == 1 and contents(store) == stale
    assert contents(Store(released)) == before


@pytest.mark.parametrize("name", ["bids", "rulings", "notes"])
def test_a_game_cannot_take_the_name_of_another_table(monkeypatch, name):
    monkeypatch.setattr(rebuilding, "GAMES", {**rebuilding.GAMES, "new": SimpleNamespace(tables={name: {}})})
    with pytest.raises(ValueError, match=f"new's table of facts {name}"):
        rebuilding.fact_tables()
