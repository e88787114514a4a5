"""Whatever befalls a process or its disk, the database holds only whole games, and all that was confirmed."""

import errno
import json
import os
import subprocess
import sys
import time
from random import Random

import duckdb
import polars as pl
import pytest
from playwright.sync_api import expect

from engine.core.errors import StoreError
from engine.games.register import game_of
from engine.intake import bulk
from engine.review.sample_games import bot_games
from engine.store.database import Store
from engine.store.file import backups, migrations
from engine.store.file.faults import explained
from engine.store.loading import load_games
from tests.browsing import ROOT
from tests.playing import rules_like, stored
from tests.store.test_backups import contents

pytestmark = pytest.mark.slow
MANA = rules_like("mana")
posix_only = pytest.mark.skipif(os.name == "nt", reason="makes the fault with POSIX limits and permissions")


def write_log(path, games, seed):
    log = game_of(MANA).sheet
    records = bot_games(MANA, games, seed, ("random", "matcher"))
    rows = [
        {"game": game.label, "session": path.stem, "rules": "mana", **row}
        for game in records
        for row in log.write(game)
    ]
    pl.DataFrame(rows).write_csv(path)
    return path


def python(script, *arguments, before=()):
    command = [*before, sys.executable, "-u", "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def command_line(*words, setup="", before=()):
    return python(f"import sys; from engine.cli import main\n{setup}\nmain(sys.argv[1:])", *words, before=before)


def whole_games(database):
    """Each stored game as (playtest, label), once it is seen to be whole in every table."""
    with Store(database).read() as con:
        ids = [game_id for (game_id,) in con.execute("SELECT game_id FROM games").fetchall()]
        for table, rows in {"seats": 2, "bids": 60, "turns": 30, "events": 92}.items():
            counted = con.execute(f"SELECT game_id, count(*) FROM {table} GROUP BY ALL").fetchall()
            assert dict(counted) == dict.fromkeys(ids, rows)
        games = load_games(con, ids).values()
    assert all(game.outcome().finished for game in games)
    return [(game.session, game.label) for game in games]


IMPORTS = """
import sys, pathlib, time
from engine import Database
for log in sys.argv[2:]:
    Database(sys.argv[1]).import_file(log)
    print(pathlib.Path(log).stem)
time.sleep(60)
"""


@pytest.mark.parametrize(("games", "sheets"), [(5, 8), (bulk.LEAST_BYTES // 2800, 3)], ids=["game by game", "in bulk"])
def test_an_import_that_is_killed_leaves_whole_games_and_all_that_it_confirmed(database, tmp_path, games, sheets):
    logs = [write_log(tmp_path / f"evening{seed}.csv", games, seed) for seed in range(sheets)]
    assert (logs[0].stat().st_size > bulk.LEAST_BYTES) == (games > 5)
    rng, confirmed = Random(1), []
    for _ in range(2):
        with python(IMPORTS, database, logs[len(confirmed) % sheets], *logs[len(confirmed) + 1 :]) as process:
            confirmed.append(process.stdout.readline().strip())
            time.sleep(rng.uniform(0, 0.3))
            process.kill()
            confirmed += process.stdout.read().split()
    labels, found = map(str, range(1, games + 1)), whole_games(database)
    assert {(session, label) for label in labels for session in confirmed} <= set(found)
    assert len(set(found)) == len(found)


MIGRATIONS = """
import sys, itertools
from engine.store.file import migrations
from engine.store.database import Store

def count_up(con):
    con.execute("UPDATE games SET minutes = coalesce(minutes, 0) + 1")
    con.execute("CREATE OR REPLACE TABLE ballast AS FROM range(200000)")
    con.execute("UPDATE events SET seconds = coalesce(seconds, 0) + 1")

migrations.MIGRATIONS += [count_up] * int(sys.argv[2])
while True:
    migrations.MIGRATIONS.append(count_up)
    with Store(sys.argv[1]).read():
        print(migrations.current_format())
"""


def test_a_migration_that_is_killed_has_happened_wholly_or_not_at_all(store, monkeypatch):
    stored(store, bot_games(MANA, 5))
    first, rng, done = migrations.current_format(), Random(2), 0
    for _ in range(3):
        with python(MIGRATIONS, store.path, done) as process:
            confirmed = int(process.stdout.readline())
            time.sleep(rng.uniform(0, 0.4))
            process.kill()
            confirmed = max([confirmed, *map(int, process.stdout.read().split())])
        with duckdb.connect(store.path, read_only=True) as con:
            [(found,)] = con.execute("SELECT format FROM facedown").fetchall()
            counted = con.execute("SELECT minutes FROM games UNION SELECT seconds FROM events").fetchall()
        done = found - first
        assert found >= confirmed and counted == [(done,)]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *[None] * done])
    assert len(whole_games(store.path)) == 5
    assert len(backups.backups(store)) >= done


@pytest.mark.browser
def test_eight_imports_beside_a_dashboard_and_a_live_game_all_arrive_once(server, visit, tmp_path):
    logs = [write_log(tmp_path / f"evening{number}.csv", 5, number) for number in range(4)]
    page = visit(f"{server.url}/play")
    page.get_by_role("button", name="Start game").click()
    imports = [command_line("import", log, "--db", server.database, "--json") for log in logs * 2]
    for turn in range(30):
        progress = f"Round {turn // 10 + 1} of 3 · Turn {turn % 10 + 1} of 10"
        expect(page.locator(".fd-progress")).to_have_text(progress, timeout=60_000)
        page.get_by_role("button", name=f"Bid {turn % 10 + 1}", exact=True).dispatch_event("click", {"detail": 1})
    page.locator(".fd-result").wait_for()
    printed = [process.communicate() for process in imports]
    assert [process.returncode for process in imports] == [0] * 8, printed
    results = [json.loads(out) for out, _ in printed]
    assert [sum(result[key] for result in results) for key in ("imported", "skipped", "refused")] == [20, 20, 0]
    games = whole_games(server.database)
    assert len(games) == len(set(games)) == 21


@posix_only
def test_a_full_disk_gets_a_clear_message_and_nothing_is_lost(store, tmp_path, facedown):
    stored(store, bot_games(MANA, 3))
    before, log = contents(store), write_log(tmp_path / "evening.csv", 40, 1)
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"
    for words in (["import", log], ["backup"]):
        process = command_line(*words, "--db", store.path, setup=no_room)
        error = process.communicate()[1]
        assert process.returncode == 1 and "The disk is full" in error and "Traceback" not in error
    assert contents(store) | {"ledger": []} == before and backups.backups(store) == []
    assert facedown("import", log, "--json").json["imported"] == 40


def test_a_full_disk_is_known_in_any_language(database):
    with pytest.raises(StoreError, match="The disk is full"), explained(database):
        raise OSError(errno.ENOSPC, "Espace insuffisant sur le disque")


@posix_only
def test_a_read_only_folder_can_be_read_and_refuses_writes_clearly(tmp_path):
    store = Store(tmp_path / "locked" / "games.duckdb")
    stored(store, bot_games(MANA, 3))
    before, log = store.path.read_bytes(), write_log(tmp_path / "evening.csv", 2, 1)
    # Root may write anywhere, unless it gives that right up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    store.path.parent.chmod(0o555)
    try:
        for database in (store.path, store.path.with_name("new.duckdb")):
            process = command_line("import", log, "--db", database, before=unprivileged)
            error = process.communicate()[1]
            assert process.returncode == 1 and "cannot be written to" in error and "Traceback" not in error
        listed = command_line("games", "--json", "--db", store.path, before=unprivileged).communicate()[0]
    finally:
        store.path.parent.chmod(0o755)
    assert len(json.loads(listed)) == 3 and store.path.read_bytes() == before
