"""Opening the file. A connection lasts for one operation, so that other programs get their turn."""

import os
import random
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import Place, StoreError
from engine.core.paths import database_path
from engine.store import migrations
from engine.store.faults import explained, is_busy
from engine.store.turnstile import Turnstile

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "storage_compatibility_version": "v1.4.0",
}

_turnstiles: dict[Path, Turnstile] = {}


class Store:
    """One database file, made on first use. `patience` is how many seconds to wait for another program."""

    def __init__(self, path: str | Path | None = None, patience: float = 30) -> None:
        self.path = database_path(path)
        self.patience = patience
        self._turnstile = _turnstiles.setdefault(self.path, Turnstile())
        self._checked = False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with explained(self.path):
            self._prepare()
            with self._turnstile.reading(), self._connect(read_only=True) as con:
                yield con

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with explained(self.path):
            self._prepare()
            with self._turnstile.writing(), self._connect(read_only=False) as con:
                con.begin()
                self._format(con)
                yield con
                con.commit()

    def _connect(self, read_only: bool) -> Connection:
        deadline, pause = time.monotonic() + self.patience, 0.01
        while True:
            try:
                return duckdb.connect(str(self.path), read_only=read_only, config=CONFIG)
            except duckdb.Error as error:
                if not is_busy(error) or time.monotonic() > deadline:
                    raise
            time.sleep(random.uniform(0, pause))
            pause = min(2 * pause, 0.2)

    def _prepare(self) -> None:
        """Make the file, or look it over without writing: one that is not ours must stay as it is."""
        if not self.path.exists():
            self._create()
        elif self._checked:
            return
        with self._turnstile.reading(), self._connect(read_only=True) as con:
            outdated = self._format(con) < migrations.current_format() or migrations.fact_tables() - _tables(con)
        if outdated:
            with self._turnstile.writing(), self._connect(read_only=False) as con:
                con.begin()
                migrations.upgrade(con, self._format(con))
                con.commit()
        self._checked = True

    def _format(self, con: Connection) -> int:
        try:
            found = con.execute("SELECT max(format) FROM facedown").fetchall()[0][0]
        except (duckdb.CatalogException, duckdb.BinderException):
            found = None
        if not isinstance(found, int) or found < 1:
            reason = "This is not a Facedown database. It was left as it is. Choose another file with --db."
            raise StoreError(reason, Place(str(self.path)))
        if found > migrations.current_format():
            raise StoreError(
                f"This database has format {found}, from a newer Facedown; this one reads up to format "
                f"{migrations.current_format()}. It was left as it is. Update Facedown to open it.",
                Place(str(self.path)),
            )
        return found

    def _create(self) -> None:
        """Build the file under another name, so that it appears whole or not at all."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{uuid.uuid4().hex}.duckdb")
        try:
            with duckdb.connect(str(draft), config=CONFIG) as con:
                con.begin()
                migrations.create(con)
                con.commit()
                con.execute("CHECKPOINT")
            try:
                os.link(draft, self.path)
            except OSError:
                # Either another program made it first, or this file system has no links.
                if not self.path.exists():
                    draft.rename(self.path)
        finally:
            draft.unlink(missing_ok=True)


def _tables(con: Connection) -> set[str]:
    return {name for (name,) in con.execute("SELECT table_name FROM duckdb_tables()").fetchall()}
