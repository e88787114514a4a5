"""Connections to a file, which is held only while one of them is open.

Starting DuckDB takes several times as long as opening a file. So the file is attached to a running DuckDB and
detached again, and that DuckDB is kept for the next time.
"""

import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from engine.store.file.copies import STORAGE_VERSION, attach

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "storage_compatibility_version": STORAGE_VERSION,
}
_FILES_HELD = "SELECT path FROM duckdb_databases() WHERE path IS NOT NULL"

_idle: list[Connection] = []
"""DuckDBs with no file attached."""


def _duckdb() -> Connection:
    with suppress(IndexError):
        return _idle.pop()
    # Left to itself, it would spill large queries into the current folder.
    spill = Path(tempfile.gettempdir()) / f"facedown-{uuid.uuid4().hex}"
    return duckdb.connect(config={**CONFIG, "temp_directory": str(spill)})


class Opener:
    """One file's connections in this process. They share one handle, since closing a second would drop the lock.

    Those that are open together must all read, or be one that writes.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._users = 0
        self._failed = False

    @contextmanager
    def connection(self, read_only: bool) -> Iterator[Connection]:
        with self._lock:
            if not self._users:
                self._open(read_only)
            self._users += 1
        try:
            with self._host.cursor() as con:
                yield con.execute(f"SET enable_progress_bar = false; USE {self._alias}")
        except BaseException:
            self._failed = True
            raise
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._close()

    def _open(self, read_only: bool) -> None:
        self._host, self._failed = _duckdb(), False
        try:
            self._alias = attach(self._host, self._path, f"TYPE duckdb, {'READ_ONLY' if read_only else 'READ_WRITE'}")
        except BaseException:
            self._host.close()
            raise

    def _close(self) -> None:
        """A DuckDB that met an error, or still holds another file, is shut down instead of kept.

        Should detaching fail, what was committed is safe in the file's log.
        """
        with suppress(duckdb.Error):
            if not self._failed and self._host.execute(f"DETACH {self._alias}; {_FILES_HELD}").fetchall() == []:
                _idle.append(self._host)
                return
        self._host.close()
