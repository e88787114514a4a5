"""A file is called damaged only on evidence, and then takes nothing new until all that can be read is saved."""

import shutil

import duckdb
import pytest
import streamlit

from engine.core.errors import StoreError
from engine.review.sample_games import bot_games
from engine.store.database import Store
from engine.store.file import backups, opening
from engine.store.file.faults import Damaged, WrongFile
from engine.store.tables import read_whole
from tests.clicking import press
from tests.pages import open_page, text_of
from tests.playing import rules_like, stored
from tests.store.test_backups import contents
from tests.store.test_database import games_in

MANA = rules_like("mana")
BLOCK, HEADERS = 262_144, 12_288


def cut(store):
    store.path.write_bytes(store.path.read_bytes()[:-8192])


def flipped(store):
    """A byte in the empty end of every block."""
    content = bytearray(store.path.read_bytes())
    for end in range(HEADERS + BLOCK, len(content) + 1, BLOCK):
        content[end - 9] ^= 0xFF
    store.path.write_bytes(content)


@pytest.fixture
def sound(store):
    stored(store, bot_games(MANA, 4))
    with store.write() as con:
        con.execute("INSERT INTO notes VALUES (2, 1, 1, NULL, 'Close!')")
    shutil.move(backups.back_up(store), store.path)
    return contents(store)


@pytest.mark.slow
def test_a_file_that_is_cut_short_takes_no_games_until_it_is_rescued_whole(store, sound, facedown):
    cut(store)
    damaged = store.path.read_bytes()
    with pytest.raises(Damaged, match="facedown rescue"):
        stored(store, bot_games(MANA, 1, seed=5))
    assert facedown("backup").err.startswith(f"{store.path}: The database is damaged")
    saved = facedown("rescue", "--json").json
    assert (saved["games"], saved["lost_games"], saved["doubtful"]) == (4, 0, False)
    assert contents(store) == sound
    assert [path.read_bytes() for path in store.path.parent.glob("*/*.damaged")] == [damaged]
    stored(store, bot_games(MANA, 1, seed=5))
    assert "not damaged" in facedown("rescue").err


@pytest.mark.slow
def test_the_page_rescues_a_file_with_wrong_bytes_and_says_what_is_in_doubt(store, sound):
    flipped(store)
    said = text_of(press(open_page("data"), "Save all that can be read"))
    assert "Saved 4 games. None is missing. The referee has checked every move, but" in said
    assert contents(store) == sound


@pytest.mark.slow
def test_a_game_that_the_referee_no_longer_accepts_is_counted_as_lost(store, sound, facedown):
    with store.write() as con:
        con.execute("UPDATE events SET value = '77' WHERE game_id = 1 AND kind = 'bid' AND step = 4")
        con.execute("DELETE FROM events WHERE game_id = 3")
    flipped(store)
    assert "Saved 2 games. Lost: 2 games." in facedown("rescue").out
    with store.read() as con:
        read_whole(con)
        assert con.execute("SELECT DISTINCT game_id FROM bids ORDER BY 1").fetchall() == [(2,), (4,)]


@pytest.mark.parametrize("folder", ["what?", "corrupt database file"])
def test_a_folders_name_is_no_evidence(tmp_path, folder):
    try:
        (tmp_path / folder).mkdir()
    except OSError:
        pytest.skip("This system allows no such name.")
    store = Store(tmp_path / folder / "games.duckdb")
    stored(store, bot_games(MANA, 2))
    backup = backups.back_up(store)
    stored(store, bot_games(MANA, 1, seed=5))
    assert games_in(Store(backups.restore(store, backup).kept)) == 3
    assert games_in(Store(shutil.copy(store.path, tmp_path / "moved.duckdb"))) == 2
    with pytest.raises(StoreError, match="name of a file"):
        games_in(Store(store.path.parent))


def test_a_lock_that_windows_words_in_german_is_waited_for_and_sets_nothing_aside(store, monkeypatch):
    stored(store, bot_games(MANA, 2))
    backup, attach, refusals = backups.back_up(store), opening.attach, [2]

    def locked(con, path, options):
        if path == store.path and refusals[0]:
            refusals[0] -= 1
            raise duckdb.IOException(f'IO Error: Cannot open file "{path}": Der Prozess kann nicht darauf zugreifen.')
        return attach(con, path, options)

    monkeypatch.setattr(opening, "attach", locked)
    assert games_in(store) == 2
    refusals[0] = -1
    with pytest.raises(StoreError, match="Another program may hold it") as refused:
        backups.restore(Store(store.path, patience=0), backup)
    assert not isinstance(refused.value, WrongFile) and not list(backup.parent.glob("*.damaged"))


def test_a_backup_may_be_as_large_as_the_page_says_and_a_sheet_may_not():
    [backup] = open_page("data").get("file_uploader")
    assert backup.proto.max_upload_size_mb == 2000 == streamlit.get_option("server.maxUploadSize")
    assert open_page("import").get("file_uploader")[0].proto.max_upload_size_mb == 100
