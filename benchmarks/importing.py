"""How long an import takes beside DuckDB loading the same file unchecked, and how much memory the largest takes.

Run it with `python -m benchmarks.importing`. Every time is that of a whole process.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import polars as pl

from engine.games.register import game_of
from engine.games.rulebook import built_in
from engine.review.samples import bot_games
from engine.sheets.limits import MOST_BYTES

_UNCHECKED = """
import duckdb, sys
with duckdb.connect(sys.argv[1]) as con:
    con.execute("CREATE TABLE log AS FROM read_csv(?)", sys.argv[2:])
"""
_OWN_WORDS = {"card": "prize", "player": "who"}
"""A log with these headers is read as any kept sheet is."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(*arguments: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"This failed: {arguments}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def write_logs(folder: Path, games: int) -> None:
    """Ten files of different games, one of the largest size, and twins that are quoted or headed otherwise."""
    rules = built_in()["mana"]
    write = game_of(rules).sheet.write
    played = bot_games(rules, min(games, 1000), bots=("random", "matcher"))
    rows = pl.DataFrame([{"game": at, "rules": "mana", **row} for at, game in enumerate(played) for row in write(game)])
    rows = rows.with_columns(pl.col("player").replace_strict({"Random bot": "Red", "Matcher bot": "Blue"}))

    def log(first: int, wanted: int) -> pl.DataFrame:
        copies = [rows.with_columns(pl.col("game") + start) for start in range(first, first + wanted, len(played))]
        return pl.concat(copies).filter(pl.col("game") < first + wanted)

    for number in range(10):
        log(1 + number * games, games).write_csv(folder / f"{number}.csv")
    log(1, games).write_csv(folder / "quoted.csv", separator=";", quote_style="non_numeric")
    log(1, games).rename(_OWN_WORDS).write_csv(folder / "own-words.csv")
    largest = log(100_000, MOST_BYTES * len(played) // len(log(100_000, len(played)).write_csv()) - 50)
    largest.write_csv(folder / "largest.csv")
    largest.rename(_OWN_WORDS).write_csv(folder / "largest-own-words.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="games in a file")
    parser.add_argument("--skip-largest", action="store_true", help="leave out the files at the size limit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # In a process of its own, since a child's peak memory starts from its parent's.
        run(
            "-c",
            f"import sys, pathlib, {__spec__.name} as b; b.write_logs(pathlib.Path(sys.argv[1]), {options.games})",
            folder,
        )

        def imported(*names: str) -> Cost:
            database = Path(tempfile.mkdtemp(dir=folder)) / "games.duckdb"
            return run("-m", "engine", "import", *(folder / name for name in names), "--db", database)

        pairs = [
            (run("-c", _UNCHECKED, folder / f"raw{turn}.duckdb", folder / "0.csv").seconds, imported("0.csv").seconds)
            for turn in range(5)
        ]
        raw, one = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"DuckDB, unchecked: {raw:.2f} s")
        print(f"{options.games:,} games, standard log: {one:.2f} s, {one / raw:.1f} times DuckDB")
        for name in ("quoted.csv", "own-words.csv"):
            twin = imported(name).seconds
            print(f"{options.games:,} games, {name}: {twin:.2f} s, {twin / raw:.1f} times DuckDB")
        ten = imported(*(f"{number}.csv" for number in range(10))).seconds
        print(f"Ten standard logs: {ten:.1f} s, {ten / one:.1f} times one")
        for name in () if options.skip_largest else ("largest.csv", "largest-own-words.csv"):
            cost, size = imported(name), (folder / name).stat().st_size / 2**20
            print(f"{name}, {size:.1f} MB: {cost.seconds:.0f} s, {cost.megabytes:,.0f} MB at the peak")


if __name__ == "__main__":
    main()
