"""Keeps a small database of the present format, and what it holds: `python -m tests.store.formats`."""

import json
import lzma
import tempfile
from pathlib import Path

from engine import Database
from engine.core.record import Player
from engine.intake.exporting import log
from engine.play import hosting
from engine.rulesets.catalogue import built_in
from engine.store import imports, remembered
from engine.store.database import Store
from engine.store.file.migrations import current_format
from engine.store.saving import add_games, delete_games
from engine.store.selection import Filter
from tests.intake.test_exporting import every_kind_of_game

KEPT = Path(__file__).parent / "released"


def contents(path):
    """All that a user can get back out, as plain values."""
    database, store = Database(path), Store(path)
    rule_sets = sorted({game["rules"] for game in database.games()})
    with store.read() as con:
        meanings = remembered.meanings(con)
    found = {
        "games": database.games(),
        "stats": {name: database.stats(name) for name in rule_sets},
        "log": [
            {key: str(cell) for key, cell in row.items() if cell is not None} for row in log(store, Filter()).to_dicts()
        ],
        "deleted": database.query("SELECT label FROM games WHERE deleted_at IS NOT NULL")["label"].to_list(),
        "meanings": meanings,
        "in play": [[*step[:3], *map(str, step.values.values())] for step in hosting.load(store, 1).steps],
    }
    return json.loads(json.dumps(found))


def main():
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "games.duckdb")
        with store.write() as con:
            ids = add_games(con, every_kind_of_game(), imports.begin(con, "friday.csv"))
            delete_games(con, ids[4:5])
            columns = [["card", "", None, None], ["player", "", None, None]]
            remembered.keep_meanings(con, '["kortti", "pelaaja"]', columns)
        hosting.start(store, built_in()["mana"], "screen", [Player("Red"), Player("Matcher bot", "matcher")], seed="1")
        name = f"format-{current_format()}"
        KEPT.mkdir(exist_ok=True)
        with (KEPT / f"{name}.json").open("x", encoding="utf-8") as file:
            json.dump(contents(store.path), file)
        (KEPT / f"{name}.duckdb.xz").write_bytes(lzma.compress(store.path.read_bytes()))


if __name__ == "__main__":
    main()
