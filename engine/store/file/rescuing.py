"""Saving all that can be read of a damaged database.

DuckDB refuses a whole block of 256 kB for one wrong byte, although most of a block is empty. So a copy is made to pass
its checks, each table is read from that, and the referee decides which games came through.
"""

import re
import shutil
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import NamedTuple

import duckdb
import loky
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place, StoreError
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.store.database import Store
from engine.store.file import rebuilding
from engine.store.file.backups import swap_files
from engine.store.file.copies import attach, draft_beside, log_of
from engine.store.file.faults import explained
from engine.store.file.opening import Opener
from engine.store.loading import load_games
from engine.store.tables import read_whole, table_names

_WRONG_SUM = re.compile(r"computed checksum (\d+) .* location (\d+)")
_CUT_SHORT = re.compile(r"read (\d+) bytes from location (\d+)")
_MOST_MENDS = 2000
_BATCH = 200


class Rescued(NamedTuple):
    games: int
    lost_games: int
    lost_tables: list[str]
    doubtful: bool
    """Whether a block with a wrong byte was read, so that a name, a date or a note may be wrong."""
    kept: Path | None = None
    """Where the damaged file now is."""

    def told(self) -> str:
        lost = [count(self.lost_games, "game")] * bool(self.lost_games) + [f"the {t} table" for t in self.lost_tables]
        sentences = [f"Saved {count(self.games, 'game')}.", f"Lost: {listed(lost)}." if lost else "None is missing."]
        if self.doubtful:
            sentences.append("The referee has checked every move, but a name, a date or a note may be wrong.")
        return " ".join([*sentences, f"The damaged file is kept as {self.kept}"])


def rescue(store: Store) -> Rescued:
    """Put a sound database in the place of a damaged one, which is kept as it is."""
    place = Place(str(store.path))
    if not store.is_damaged():
        raise FacedownError("This database is not damaged, so there is nothing to rescue.", place)
    with explained(store.path), draft_beside(store.path) as copy, draft_beside(store.path) as sound:
        with store.turns.write_lock():
            shutil.copyfile(store.path, copy)
            if log_of(store.path).exists():
                shutil.copyfile(log_of(store.path), log_of(copy))
        try:
            # Wrong bytes can crash DuckDB, and must not take the dashboard with it.
            with loky.ProcessPoolExecutor(1) as apart:
                saved: Rescued | None = apart.submit(_salvage, copy, sound).result()
        except BrokenExecutor:
            saved = None
        if saved is None:
            fix = 'Bring a backup back with "facedown restore".'
            raise FacedownError(f"No game in this database can be read. It was left as it is. {fix}", place)
        with store.turns.write_lock():
            return saved._replace(kept=swap_files(store.path, sound))


def _made_to_pass(copy: Path) -> bool:
    """Fill up a file that is cut short, and accept each block as it is. Returns whether any block was wrong."""
    doubtful = False
    for _ in range(_MOST_MENDS):
        try:
            with Opener(copy).connection(read_only=True) as con:
                read_whole(con)
            break
        except duckdb.Error as error:
            with copy.open("r+b") as file:
                if wrong := _WRONG_SUM.search(str(error)):
                    file.seek(int(wrong[2]))
                    file.write(int(wrong[1]).to_bytes(8, "little"))
                    doubtful = True
                elif (short := _CUT_SHORT.search(str(error))) and int(short[2]) < 2**36:
                    file.truncate(int(short[1]) + int(short[2]))
                else:
                    break
    return doubtful


def _salvage(copy: Path, target: Path) -> Rescued | None:
    doubtful, sound, lost_tables = _made_to_pass(copy), Store(target), []
    tables = sound.ask(table_names) - {"facedown", *rebuilding.fact_tables()}
    for table in sorted(tables):
        try:
            with sound.write() as con:
                if table in table_names(con, alias := attach(con, copy, "READ_ONLY")):
                    con.execute(f"INSERT INTO {table} BY NAME FROM {alias}.{table}")
        except (StoreError, duckdb.Error, UnicodeError):
            lost_tables.append(table)
    with sound.write() as con:
        turns = dict(con.execute("SELECT game_id, turns FROM games").fetchall())
        ids = sorted(turns)
        whole = [game for at in range(0, len(ids), _BATCH) for game in _whole(con, ids[at : at + _BATCH], turns)]
        if not whole:
            return None
        for (table,) in con.execute("SELECT table_name FROM duckdb_columns() WHERE column_name = 'game_id'").fetchall():
            con.execute(f"DELETE FROM {table} WHERE game_id NOT IN (SELECT unnest(?))", [whole])
        rebuilding.rebuild(con)
        [(games,)] = con.execute("SELECT count(*) FROM games WHERE deleted_at IS NULL").fetchall()
    return Rescued(games, len(ids) - len(whole), lost_tables, doubtful)


def _whole(con: Connection, ids: list[int], turns: dict[int, int]) -> list[int]:
    """The games that the referee accepts, with all their players and as many turns as they had."""
    try:
        return [
            game_id
            for game_id, record in load_games(con, ids).items()
            if (facts := game_of(record.rules).facts(record)).turns == turns[game_id]
            and len(facts.powers) == len(record.players)
        ]
    except Exception:  # A wrong byte can make any value.
        return [game for one in ids for game in _whole(con, [one], turns)] if len(ids) > 1 else []
