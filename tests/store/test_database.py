import os
import sqlite3
import subprocess
import sys
import threading
from dataclasses import replace
from fractions import Fraction

import duckdb
import pytest

from engine.core.errors import StoreError
from engine.core.record import Moment, Note, Rating
from engine.core.referee import Outcome
from engine.review.sample_games import bot_games
from engine.store import listing
from engine.store.database import Store
from engine.store.file import backups, migrations, opening
from engine.store.file.copies import attach
from engine.store.file.faults import WrongFile
from engine.store.loading import load_games
from engine.store.saving import add_games, delete_games
from engine.store.selection import Filter
from tests.playing import Auction, rules_like, stored

MANA = rules_like("mana")


def games_in(store):
    with store.read() as con:
        return listing.census(con, Filter()).games


def test_the_file_and_its_folder_are_made_on_first_use(tmp_path):
    store = Store(tmp_path / "new" / "it's ours.duckdb")
    assert games_in(store) == 0
    assert [path.name for path in store.path.parent.iterdir()] == ["it's ours.duckdb"]


def test_a_game_comes_back_with_all_that_was_known_of_it(store):
    bid = Moment("bid", 1, 1, 0)
    record = Auction(MANA).turn("1 fire", 2, 3).record(
        session="Friday", minutes=12.5, notes=[Note(1, 1, 0, "a groan")], ratings=[Rating(1, 4, 5, 3, "quick")],
        marks={bid: "worked out"}, seconds={bid: 2.5}, stated=Outcome(True, (Fraction(7, 3), 2), (0,)),
        slip="two 7s", uid="a1",
    )  # fmt: skip
    [game_id] = stored(store, [record])
    with store.read() as con:
        assert load_games(con, [game_id]) == {game_id: record}


def test_a_write_that_fails_stores_nothing(store):
    with pytest.raises(KeyboardInterrupt), store.write() as con:
        add_games(con, bot_games(MANA, 2))
        raise KeyboardInterrupt
    assert games_in(store) == 0


def test_deleting_only_marks(store):
    first, _ = stored(store, bot_games(MANA, 2))
    with store.write() as con:
        delete_games(con, [first])
        assert load_games(con, [first])[first].outcome().finished
    assert games_in(store) == 1


def test_old_games_keep_their_rules_when_a_name_is_used_again(store):
    for tie in ("carry", "split", "carry"):
        stored(store, bot_games(rules_like("mana", name="mine", tie=tie), 1))
    with store.read() as con:
        assert [(game.rules.name, game.rules.tie) for game in load_games(con, [1, 2, 3]).values()] == [
            ("mine", "carry"), ("mine@2", "split"), ("mine", "carry"),
        ]  # fmt: skip


def test_threads_can_read_and_write_at_once(store):
    [record] = bot_games(MANA, 1)
    seen = []

    def work(number):
        stored(Store(store.path), [replace(record, label=str(number))])
        seen.append(games_in(store))

    threads = [threading.Thread(target=work, args=(number,)) for number in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(seen) == games_in(store) == max(seen) == 6


def another_duckdb(path):
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE games AS SELECT 1 AS id")


def a_sqlite_file(path):
    con = sqlite3.connect(path)
    con.execute("CREATE TABLE games (id)")
    con.close()


def a_newer_format(path):
    with Store(path).write() as con:
        con.execute("UPDATE facedown SET format = format + 1")


def cut_short(path):
    stored(Store(path), bot_games(MANA, 2))
    path.write_bytes(path.read_bytes()[:20_000])


def overwritten(path):
    stored(Store(path), bot_games(MANA, 2))
    content = path.read_bytes()
    path.write_bytes(content[:12_288] + b"\x55" * (len(content) - 12_288))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text("game,turn\n1,1\n", encoding="utf-8"), "not a Facedown database"),
        (lambda path: path.touch(), "not a Facedown database"),
        (another_duckdb, "not a Facedown database"),
        (a_sqlite_file, "not a Facedown database"),
        (a_newer_format, "newer Facedown"),
        (cut_short, "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_wrong_file_is_refused_and_left_untouched(database, make, words):
    make(database)
    before = database.read_bytes()
    with pytest.raises(WrongFile, match=words):
        stored(Store(database), bot_games(MANA, 1))
    assert database.read_bytes() == before
    assert list(database.parent.iterdir()) == [database]


@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "xlsx"])
def test_a_sheet_given_as_the_database_is_refused(tmp_path, ending):
    sheet = tmp_path / f"friday.{ending}"
    sheet.write_text("game,turn\n1,1\n", encoding="utf-8")
    with pytest.raises(WrongFile, match="not a Facedown database"):
        games_in(Store(sheet))


def test_a_folder_given_as_the_database_is_refused(tmp_path):
    with pytest.raises(StoreError, match="name of a file"):
        games_in(Store(tmp_path))


def test_a_database_that_another_program_holds_is_waited_for_and_then_refused(store):
    stored(store, bot_games(MANA, 1))
    holding = "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", holding, store.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with pytest.raises(StoreError, match="Another program holds"):
            games_in(Store(store.path, patience=0.1))
        letting_go = threading.Timer(0.2, other.stdin.close)
        letting_go.start()
        assert games_in(store) == 1
        letting_go.join()


def test_a_queue_of_other_programs_is_waited_for_as_long_as_it_moves(store, monkeypatch):
    stored(store, bot_games(MANA, 1))
    ahead, attach = [*range(1, 6)], opening.attach

    def after_the_others(*given):
        if not ahead:
            return attach(*given)
        os.utime(store.path, (0, ahead.pop()))
        raise duckdb.IOException("Could not set lock on file")

    monkeypatch.setattr(opening, "attach", after_the_others)
    assert games_in(Store(store.path, patience=0)) == 1 and not ahead


def another_program_can_write(path):
    script = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True).returncode == 0


def test_the_file_is_held_until_its_last_reader_is_done_and_no_longer(store):
    stored(store, bot_games(MANA, 1))
    with store.read():
        assert games_in(Store(store.path)) == 1
        assert not another_program_can_write(store.path)
    assert another_program_can_write(store.path)


def test_a_second_file_is_let_go_with_the_first(store, tmp_path):
    backup = backups.back_up(store, tmp_path / "backup.duckdb")
    with store.read() as con:
        attach(con, backup, "READ_ONLY")
    assert another_program_can_write(backup)


def test_a_notebook_that_holds_the_file_itself_keeps_it_and_is_told_so(store):
    stored(store, bot_games(MANA, 1))
    with duckdb.connect(store.path):
        with pytest.raises(StoreError, match="Another program holds"):
            stored(Store(store.path, patience=0), bot_games(MANA, 1))
        assert not another_program_can_write(store.path)
    assert games_in(store) == 1


def add_a_column(con):
    con.execute("ALTER TABLE players ADD COLUMN pronoun VARCHAR")


def test_an_older_format_is_backed_up_and_then_migrated(store, monkeypatch):
    stored(store, bot_games(MANA, 2))
    old = migrations.current_format()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, add_a_column])
    with Store(store.path).read() as con:
        assert con.execute("SELECT max(format), count(pronoun) FROM facedown, players").fetchall() == [(old + 1, 0)]
    [backup] = backups.backups(store)
    with duckdb.connect(backup, read_only=True) as con:
        assert con.execute("SELECT max(format), count(*) FROM facedown, games").fetchall() == [(old, 2)]


def test_a_migration_that_fails_changes_nothing(store, monkeypatch):
    stored(store, bot_games(MANA, 2))
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, add_a_column, add_a_column])
        with pytest.raises(StoreError):
            games_in(Store(store.path))
    stored(Store(store.path), bot_games(MANA, 1))
    assert games_in(store) == 3


def test_a_game_that_is_new_to_a_file_gets_its_tables(store):
    with store.write() as con:
        con.execute("DROP TABLE waves")
    stored(Store(store.path), bot_games(rules_like("waves"), 1))
    assert games_in(store) == 1
