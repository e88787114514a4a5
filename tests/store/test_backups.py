import json
import lzma
import os
import threading
import time

import pytest

from engine.review.sample_games import bot_games
from engine.store.database import Store
from engine.store.file import backups
from engine.store.tables import table_names
from tests.clicking import control, press
from tests.pages import open_page, ran, text_of
from tests.playing import rules_like, stored
from tests.store.formats import KEPT
from tests.store.test_database import games_in

MANA = rules_like("mana")


def contents(store):
    with store.read() as con:
        return {table: con.execute(f"FROM {table} ORDER BY ALL").fetchall() for table in table_names(con)}


def test_a_restore_brings_every_table_back_and_keeps_what_it_replaces(store, facedown, tmp_path):
    stored(store, bot_games(MANA, 2))
    before, backup = contents(store), tmp_path / "it's a copy.duckdb"
    assert facedown("backup", "-o", backup).status == 0
    stored(store, bot_games(rules_like("waves"), 3))
    restored = facedown("restore", backup, "--json").json
    assert restored["games"] == 2
    assert contents(store) == before
    assert games_in(Store(restored["kept"])) == 5
    assert facedown("restore", "--json").json == {"backups": [restored["kept"]]}


def test_what_is_written_during_a_restore_is_in_the_database_or_in_the_copy_kept(store, monkeypatch):
    backup, copy = backups.back_up(store), backups.copy_database
    writer = threading.Thread(target=stored, args=(Store(store.path), bot_games(MANA, 1)))

    def copy_as_another_writes(con, target):
        copy(con, target)
        writer.start()
        time.sleep(0.2)

    monkeypatch.setattr(backups, "copy_database", copy_as_another_writes)
    kept = backups.restore(store, backup).kept
    writer.join()
    assert games_in(store) + games_in(Store(kept)) == 1


def test_a_backup_never_replaces_a_file(store, facedown):
    stored(store, bot_games(MANA, 1))
    ran_ = facedown("backup", "-o", store.path)
    assert ran_.status == 1 and "never replaces" in ran_.err
    assert games_in(store) == 1


def test_a_backup_can_go_into_a_folder_and_is_never_made_of_a_mistyped_path(store, facedown, tmp_path):
    (tmp_path / "stick").mkdir()
    store.path.unlink()
    assert "no database here" in facedown("backup").err and not store.path.exists()
    stored(store, bot_games(MANA, 1))
    made = facedown("backup", "-o", tmp_path / "stick", "--json").json["backup"]
    assert list(map(str, (tmp_path / "stick").iterdir())) == [made] and games_in(Store(made)) == 1


def test_the_old_draft_of_a_killed_backup_is_swept_away_and_nothing_else(store):
    first = backups.back_up(store)
    old, fresh, other = (first.with_name(name) for name in (f".{'a' * 32}.draft", f".{'b' * 32}.draft", ".my.draft"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other, first):
        os.utime(path, (0, 0))
    second = backups.back_up(store)
    assert set(first.parent.iterdir()) == {first, second, fresh, other}


@pytest.mark.parametrize("damage", [lambda good: b"a letter", lambda good: good[:30_000]])
def test_a_bad_backup_changes_nothing(store, facedown, tmp_path, damage):
    stored(store, bot_games(MANA, 1))
    bad = tmp_path / "bad.duckdb"
    bad.write_bytes(damage(backups.back_up(store).read_bytes()))
    refused = facedown("restore", bad)
    assert refused.status == 1 and refused.err.startswith(str(bad)) and "Nothing was restored" in refused.err
    assert games_in(store) == 1


def test_a_damaged_database_is_moved_aside_and_not_lost(store):
    stored(store, bot_games(MANA, 2))
    backup = backups.back_up(store)
    store.path.write_bytes(b"ruined")
    games, kept = backups.restore(Store(store.path), backup)
    assert (games, games_in(store), kept.read_bytes()) == (2, 2, b"ruined")


def test_a_backup_of_an_older_format_is_migrated_and_stays_as_it_was(tmp_path):
    backup, fresh = tmp_path / "old.duckdb", Store(tmp_path / "fresh" / "games.duckdb")
    backup.write_bytes(before := lzma.decompress((KEPT / "format-2.duckdb.xz").read_bytes()))
    games = json.loads((KEPT / "format-2.json").read_text(encoding="utf-8"))["games"]
    assert backups.restore(fresh, backup) == (len(games), None)
    assert backup.read_bytes() == before
    assert list(fresh.path.parent.iterdir()) == [fresh.path]


def test_the_page_backs_up_and_restores_only_after_a_confirmation(store):
    stored(store, bot_games(MANA, 2))
    app = press(open_page("data"), "Back up now")
    stored(store, bot_games(MANA, 1, seed=2))
    press(app, "Restore this backup")
    assert games_in(store) == 3
    assert "Restored 2 games" in text_of(press(app, "Yes, restore it"))
    assert games_in(store) == 2


def test_the_page_restores_an_uploaded_backup_over_a_damaged_database(store, tmp_path):
    stored(store, bot_games(MANA, 2))
    content = backups.back_up(store).read_bytes()
    store.path.write_bytes(b"ruined")
    app = open_page("data")
    control(app, "file_uploader", "A backup").upload("saved.duckdb", content)
    press(ran(app), "Restore the uploaded backup")
    assert "Restored 2 games" in text_of(press(app, "Yes, restore it"))
    assert games_in(store) == 2
