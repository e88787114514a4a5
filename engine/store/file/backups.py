"""Backing up and restoring. A restore first keeps whatever it replaces."""

import shutil
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place
from engine.core.words import count
from engine.store import listing
from engine.store.database import Store
from engine.store.file.copies import attach, backup_folder, backup_path, copy_database, draft_beside, log_of
from engine.store.file.faults import Damaged, WrongFile, explained
from engine.store.tables import quoted_name, table_names


class Restored(NamedTuple):
    games: int
    kept: Path | None
    """Where the database that was replaced now is."""

    def told(self) -> str:
        return f"Restored {count(self.games, 'game')}." + f" What was there before is in {self.kept}" * bool(self.kept)


def back_up(store: Store, target: Path | None = None, reason: str = "") -> Path:
    """`target` is a new file, or a folder to make one in. Without it, the database's own folder of backups."""
    usual = backup_path(store.path, reason)
    if target and target.is_dir():
        target = target / f"{store.path.stem}-{usual.name}"
    target = target or usual
    if target.exists():
        raise FacedownError("This file exists, and a backup never replaces one. Give a new name.", Place(str(target)))
    with store.read() as con:
        try:
            with explained(target):
                copy_database(con, target)
        except Damaged:
            raise Damaged(Place(str(store.path))) from None
    return target


def backups(store: Store) -> list[Path]:
    """Those in the database's own folder of backups, the newest first."""
    return sorted(backup_folder(store.path).glob("*.duckdb"), reverse=True)


def restore(store: Store, backup: Path | bytes, name: str = "") -> Restored:
    """Make the database what a backup holds. The backup is only read. `name` is what errors call it."""
    place = Place(name or str(backup))
    if isinstance(backup, Path) and not backup.is_file():
        raise FacedownError('There is no such backup. "facedown restore" with no file lists them.', place)
    if isinstance(backup, Path) and backup.resolve() == store.path:
        raise FacedownError("This is the database itself. Name a backup of it.", place)
    with explained(store.path), draft_beside(store.path) as draft:
        if isinstance(backup, bytes):
            draft.write_bytes(backup)
        else:
            shutil.copyfile(backup, draft)
            if log_of(backup).exists():
                shutil.copyfile(log_of(backup), log_of(draft))
        games = _looked_over(draft, place)
        try:
            if fresh := not store.path.exists():
                log_of(store.path).unlink(missing_ok=True)
            with store.write() as con:
                # The file is held from the copy to the refill, so that whatever another program writes is in one.
                kept = (
                    None if fresh and not listing.rule_sets_in_use(con) else backup_path(store.path, "before-restore")
                )
                if kept:
                    con.commit()  # A transaction writes to one database only.
                    copy_database(con, kept)
                    con.begin()
                _refill(con, draft)
        except WrongFile:
            with store.turns.write_lock():
                kept = swap_files(store.path, draft)
        return Restored(games, kept)


def _looked_over(draft: Path, place: Place) -> int:
    """Read all of a backup's copy, brought up to date. Returns how many games it has."""
    try:
        with Store(draft).write() as con:
            return int(con.execute("SELECT count(*) FROM games WHERE deleted_at IS NULL").fetchall()[0][0])
    except WrongFile as error:
        cause = "This backup is damaged." if isinstance(error, Damaged) else error.cause
        raise FacedownError(f"{cause} Nothing was restored. Choose another backup.", place) from None
    finally:
        shutil.rmtree(backup_folder(draft), ignore_errors=True)


def _refill(con: Connection, source: Path) -> None:
    """In one transaction and under DuckDB's lock, so that no other program sees half of it."""
    tables = table_names(con)
    alias = attach(con, source, "READ_ONLY")
    for table in map(quoted_name, tables & table_names(con, alias)):
        con.execute(f"DELETE FROM {table}")
        con.execute(f"INSERT INTO {table} BY NAME SELECT * FROM {alias}.{table}")


def swap_files(database: Path, draft: Path) -> Path:
    """A file that cannot be opened is moved aside as it is."""
    kept = backup_path(database, "unreadable").with_suffix(".damaged")
    kept.parent.mkdir(exist_ok=True)
    if log_of(database).exists():
        log_of(kept).parent.mkdir(parents=True, exist_ok=True)
        log_of(database).rename(log_of(kept))
    database.rename(kept)
    draft.rename(database)
    return kept
