"""Opening the file. A connection lasts for one operation, so that other programs get their turn."""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import duckdb
from duckdb import DuckDBPyConnection as Connection
from fasteners import ReaderWriterLock

from engine.core.errors import Place
from engine.core.paths import database_path
from engine.store.file import migrations
from engine.store.file.copies import backup_path, copy_database, draft_beside
from engine.store.file.faults import Damaged, WrongFile, explained, worth_waiting
from engine.store.file.opening import Opener
from engine.store.tables import read_whole

P = ParamSpec("P")
T = TypeVar("T")
_files: dict[Path, tuple[ReaderWriterLock, Opener]] = {}
"""DuckDB opens a file either to read or to write, so one process's threads take turns."""
_sound: dict[Path, tuple[int, int]] = {}
"""Each file's size and time when it was last known to be undamaged."""


class Store:
    """One database file, made on first use. `patience` is how many seconds to wait for another program."""

    def __init__(self, path: str | Path | None = None, patience: float = 30) -> None:
        self.path = database_path(path)
        self.patience = patience
        self.turns, self._opener = _files.setdefault(self.path, (ReaderWriterLock(), Opener(self.path)))
        self._checked = False

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._explained():
            self._prepare()
            with self._connect(read_only=True) as con:
                self._format(con)
                yield con

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        with self._explained():
            self._prepare()
            with self._connect(read_only=False) as con:
                self._format(con)
                self._look_over(con)
                con.begin()
                yield con
                con.commit()
            _sound[self.path] = self._stamp()

    def ask(self, question: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self.read() as con:
            return question(con, *args, **kwargs)

    def is_damaged(self) -> bool:
        try:
            if self.path.exists():
                self.ask(self._look_over)
        except Damaged:
            return True
        return False

    def _stamp(self) -> tuple[int, int]:
        found = self.path.stat()
        return found.st_size, found.st_mtime_ns

    def _look_over(self, con: Connection) -> None:
        """DuckDB would add to a damaged file. So it is read whole, unless only this process has changed it since."""
        if _sound.get(self.path) != self._stamp():
            read_whole(con)
            _sound[self.path] = self._stamp()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except Damaged:
            _sound.pop(self.path, None)
            raise

    @contextmanager
    def _connect(self, read_only: bool) -> Iterator[Connection]:
        """Patience starts anew whenever the file changes: behind a queue of imports, one's turn will come."""
        with self.turns.read_lock() if read_only else self.turns.write_lock(), ExitStack() as held:
            deadline, pause, seen = time.monotonic() + self.patience, 0.01, self._stamp()
            while True:
                try:
                    con = held.enter_context(self._opener.connection(read_only))
                    break
                except duckdb.Error as error:
                    before, seen = seen, self._stamp()
                    if not worth_waiting(error, self.path) or (seen == before and time.monotonic() > deadline):
                        raise
                if seen != before:
                    deadline = time.monotonic() + self.patience
                time.sleep(random.uniform(0, pause))
                pause = min(2 * pause, 0.2)
            yield con

    def _prepare(self) -> None:
        """Make the file, or look it over without writing: one that is not ours must stay as it is."""
        if not self.path.exists():
            self._create()
        elif self._checked:
            return
        with self._connect(read_only=True) as con:
            outdated = migrations.outdated(con, self._format(con))
        if outdated:
            with self._connect(read_only=False) as con:
                found = self._format(con)
                if migrations.outdated(con, found):  # Another program may have been quicker.
                    copy_database(con, backup_path(self.path, f"format-{found}"))
                    con.begin()
                    migrations.upgrade(con, found)
                    con.commit()
        self._checked = True

    def _format(self, con: Connection) -> int:
        try:
            found = con.execute("SELECT max(format) FROM facedown").fetchall()[0][0]
        except (duckdb.CatalogException, duckdb.BinderException):
            found = None
        if not isinstance(found, int) or found < 1:
            raise WrongFile("This is not a Facedown database.", "Choose another file with --db.", Place(str(self.path)))
        if found > migrations.current_format():
            raise WrongFile(
                f"This database has format {found}, from a newer Facedown; this one reads up to format "
                f"{migrations.current_format()}.",
                "Update Facedown to open it.",
                Place(str(self.path)),
            )
        return found

    def _create(self) -> None:
        """Build the file under another name, so that it appears whole or not at all."""
        with draft_beside(self.path) as draft:
            with Opener(draft).connection(read_only=False) as con:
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
