"""How much longer each page takes with 100,000 stored games than with 1,000.

The large database is the small one copied many times. Streamlit's caches are emptied before every run.
"""

import argparse
import logging
import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from engine.core.paths import APP
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.store.database import Store
from engine.store.saving import add_games

SMALL = 1000
COMMON = ("overview", "games", "games?game=7", "ties", "powers", "players", "playtests", "compare", "rules")
PAGES = {
    "mana": (*COMMON, "bids", "bids?player=Matcher bot", "import", "play", "lab", "data", "advice"),
    "waves": (*COMMON, "modifiers"),
}


def filled(path: Path, rules: str, copies: int) -> Store:
    """A database of `copies` times 1,000 games, in two playtests."""
    store = Store(path)
    records = bot_games(built_in()[rules], SMALL)
    with store.write() as con:
        add_games(con, [replace(game, session=f"Evening {at % 2 + 1}") for at, game in enumerate(records)])
        tables = con.execute("SELECT table_name FROM duckdb_columns() WHERE column_name = 'game_id'").fetchall()
        for (table,) in tables:
            con.execute(
                f"INSERT INTO {table} SELECT t.* REPLACE (game_id + {SMALL} * copy AS game_id) "
                f"FROM {table} t, range(1, {copies}) copies(copy) ORDER BY copy, t.rowid"
            )
        con.execute("UPDATE games SET uid = md5(game_id::VARCHAR), fingerprint = md5(uid || game_id)")
    return store


def seconds(store: Store, address: str) -> float:
    os.environ["FACEDOWN_DB"] = str(store.path)
    page, _, query = address.partition("?")
    app = AppTest.from_file(str(APP), default_timeout=600)
    app._page_hash = calc_hash(page)
    app.query_params.update(parse_qsl(query))
    st.cache_data.clear()
    started = time.perf_counter()
    app.run()
    took = time.perf_counter() - started
    if app.exception or app.error:
        raise SystemExit(f"/{address} failed: {[element.value for element in (*app.exception, *app.error)]}")
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", help="only these pages")
    parser.add_argument("--thousands", type=int, default=100, help="how many thousand games the large database has")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the databases for the next run")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        sizes = (1, options.thousands)
        print(f"{'':36}{'1,000 games':>13}{f'{options.thousands * SMALL:,} games':>15}{'ratio':>8}")
        for rules, pages in PAGES.items():
            paths = {copies: Path(options.keep or scratch) / f"{rules}-{copies}.duckdb" for copies in sizes}
            stores = [Store(path) if path.exists() else filled(path, rules, copies) for copies, path in paths.items()]
            for page in pages:
                if page.partition("?")[0] in options.pages or not options.pages:
                    seconds(stores[0], page)
                    runs = [[seconds(store, page) for store in stores] for _ in range(options.runs)]
                    small, large = map(statistics.median, zip(*runs, strict=True))
                    print(f"{rules:6}/{page:29}{small:11.2f} s{large:13.2f} s{large / small:8.1f}", flush=True)


if __name__ == "__main__":
    main()
