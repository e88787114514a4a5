"""Whole copies of a database. Each appears under its name complete, or not at all."""

import datetime as dt
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

STORAGE_VERSION = "v1.4.0"
"""DuckDB's own file format. It is fixed, so that a newer DuckDB does not shut out a notebook with an older one."""


def backup_folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def backup_path(database: Path, reason: str = "") -> Path:
    """A new name in the database's folder of backups."""
    stem = "-".join(filter(None, (f"{dt.datetime.now():%Y-%m-%d-%H%M%S}", reason)))
    names = (backup_folder(database) / f"{stem}{f'-{n}' if n > 1 else ''}.duckdb" for n in count(1))
    return next(name for name in names if not name.exists())


def log_of(database: Path) -> Path:
    """Where DuckDB keeps changes that are not yet in the file itself.

    It takes a `?` for the start of a web address's query, so the log of `what?/games.duckdb` is in `what.wal?`.
    """
    before, mark, after = str(database).partition("?")
    return Path(f"{before}.wal{mark}{after}")


def _sweep(folder: Path) -> None:
    """Remove the drafts of processes that were killed. No copy that is still being made is a day old."""
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.draft*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > 24 * 3600:
                draft.unlink()


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A name to build a file under, on the same disk. Whatever is left of it is removed."""
    for folder in (path.parent, log_of(path).parent):
        folder.mkdir(parents=True, exist_ok=True)
    _sweep(path.parent)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
    finally:
        for leftover in (draft, log_of(draft)):
            with suppress(OSError):
                leftover.unlink()


def attach(con: Connection, path: Path, options: str) -> str:
    """Open a file on a connection, and return the name that it goes by."""
    if "READ_WRITE" in options:
        log_of(path).parent.mkdir(parents=True, exist_ok=True)
    alias, literal = f"file_{uuid.uuid4().hex}", str(path).replace("'", "''")
    con.execute(f"ATTACH '{literal}' AS {alias} ({options})")
    return alias


def copy_database(con: Connection, target: Path) -> None:
    """DuckDB makes the copy: opening its file any other way in this process would drop its lock."""
    name = con.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
    with draft_beside(target) as draft:
        alias = attach(con, draft, f"READ_WRITE, STORAGE_VERSION '{STORAGE_VERSION}'")
        try:
            con.execute(f'COPY FROM DATABASE "{name}" TO {alias}')
            con.execute(f"CHECKPOINT {alias}")
        finally:
            con.execute(f"DETACH {alias}")
        draft.rename(target)
