"""How long an import takes beside DuckDB loading the same file unchecked, and how much memory the largest takes.

Run it with `python -m benchmarks.importing`. Every time is that of a whole process. On a busy machine, go by
the ratios of CPU time.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from engine.games.register import game_of
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.sheets.files.limits import MOST_BYTES

_UNCHECKED = """
import duckdb, sys
with duckdb.connect(sys.argv[1]) as con:
    con.execute("CREATE TABLE log AS FROM read_csv(?)", sys.argv[2:])
"""
_OWN_WORDS = {"card": "prize", "player": "who"}
_LOGS = {
    "0.csv": "the standard log",
    "quoted.csv": "with semicolons and quotes",
    "own-words.csv": "under other headings",
    "by-hand.csv": "a row a turn, with a title, gaps, notes and short spellings",
}


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def run(*arguments: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"This failed: {arguments}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def by_hand(log: pl.DataFrame) -> bytes:
    """The game and the powers are written once. One game in a hundred has a note, and one a forgotten bid."""
    wide = log.pivot("player", index=["game", "round", "turn", "card"], values=["bid", "power"], maintain_order=True)
    game, first = pl.col("game"), pl.col("game").is_first_distinct()
    wide = wide.select(
        pl.when(first).then(game).alias("Match"),
        pl.col("card").str.replace_all(r"[ /]([a-z])[a-z]+", "$1").str.to_uppercase().alias("Prize"),
        pl.when(first & (game % 100 == 50)).then(pl.lit("?")).otherwise(pl.col("bid_Red").cast(pl.String)).alias("Red"),
        pl.col("bid_Blue").alias("Blue"),
        *(pl.when(first).then(f"power_{name}").alias(f"{name} power") for name in ("Red", "Blue")),
        pl.when(first & (game % 100 == 0)).then(pl.lit("Slow, but tense")).alias("Comment"),
    )
    return f"Date: 14 March 2026\n\n{wide.write_csv(separator=';')}".encode()


def write_logs(folder: Path, games: int, with_largest: bool) -> None:
    """Ten files of different games, the first of them in other forms, and two of the largest size."""
    rules = built_in()["mana"]
    write = game_of(rules).sheet.write
    played = bot_games(rules, min(games, 1000), bots=("random", "matcher"))
    rows = pl.DataFrame([{"game": at, "rules": "mana", **row} for at, game in enumerate(played) for row in write(game)])
    rows = rows.with_columns(pl.col("player").replace_strict({"Random bot": "Red", "Matcher bot": "Blue"}))

    def log(first: int, wanted: int) -> pl.DataFrame:
        """Each copy of the games has its bids shifted, since the same plays again would be the same games."""
        copies = pl.concat(rows.with_columns(pl.col("game") + at) for at in range(first, first + wanted, len(played)))
        copy = (pl.col("game") - 1) // len(played)
        shift = pl.when(pl.col("player") == "Red").then(copy).otherwise(copy // 10)
        return copies.filter(pl.col("game") < first + wanted).with_columns(bid=(pl.col("bid") + shift) % 10 + 1)

    for number in range(10):
        log(1 + number * games, games).write_csv(folder / f"{number}.csv")
    log(1, games).write_csv(folder / "quoted.csv", separator=";", quote_style="non_numeric")
    log(1, games).rename(_OWN_WORDS).write_csv(folder / "own-words.csv")
    (folder / "by-hand.csv").write_bytes(by_hand(log(1, games)))
    if not with_largest:
        return
    largest = log(100_000, MOST_BYTES * len(played) // len(log(100_000, len(played)).write_csv()) - 50)
    largest.write_csv(folder / "largest.csv")
    largest.rename(_OWN_WORDS).write_csv(folder / "largest-own-words.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="games in a file")
    parser.add_argument("--skip-largest", action="store_true", help="leave out the files at the size limit")
    parser.add_argument("--runs", type=int, default=5, help="runs of which the median counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # In a process of its own, since a child's peak memory starts from its parent's.
        arguments = f"pathlib.Path(sys.argv[1]), {options.games}, {not options.skip_largest}"
        run("-c", f"import sys, pathlib, {__spec__.name} as b; b.write_logs({arguments})", folder)

        def imported(*names: str) -> Cost:
            database = Path(tempfile.mkdtemp(dir=folder)) / "games.duckdb"
            return run("-m", "engine", "import", *(folder / name for name in names), "--db", database)

        turns = [
            (run("-c", _UNCHECKED, folder / f"raw{turn}.duckdb", folder / "0.csv"), *map(imported, _LOGS))
            for turn in range(options.runs)
        ]
        raw, *costs = map(median, zip(*turns, strict=True))
        print(f"DuckDB, the standard log unchecked: {raw.seconds:.2f} s, {raw.cpu:.2f} s of CPU")
        for what, cost in zip(_LOGS.values(), costs, strict=True):
            ratios = f"{cost.seconds / raw.seconds:.1f} times DuckDB ({cost.cpu / raw.cpu:.1f} in CPU time)"
            print(f"{options.games:,} games, {what}: {cost.seconds:.2f} s, {ratios}")
        ten = imported(*(f"{number}.csv" for number in range(10))).seconds
        print(f"Ten standard logs: {ten:.1f} s, {ten / costs[0].seconds:.1f} times one")
        for name in () if options.skip_largest else ("largest.csv", "largest-own-words.csv"):
            cost, size = imported(name), (folder / name).stat().st_size / 2**20
            print(f"{name}, {size:.1f} MB: {cost.seconds:.0f} s, {cost.megabytes:,.0f} MB at the peak")


if __name__ == "__main__":
    main()
