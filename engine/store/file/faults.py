"""What went wrong with the file, in words that say what to do.

The system words its errors in the user's language, so nothing hangs on those words alone. A file is called damaged
only when DuckDB, in its own words, has found bytes missing or wrong.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from engine.core.errors import Place, StoreError

_BUSY = ("could not set lock", "conflicting lock", "already open in", "file handle conflict", "different configuration")
_FULL = ("no space left", "not enough space", "disk quota", "file too large")
_DENIED = ("permission denied", "read-only file system", "access is denied", "operation not permitted")
_NO_FILE = ("is a directory", "not a directory", "file exists")
_FOREIGN = ("not a valid duckdb", "extension", "in-memory database")
_CAUSES = {
    _BUSY: "Another program holds the database open. Close it (a notebook, perhaps) and try again.",
    _FULL: "The disk is full. All that was stored before is safe. Free some space and try again.",
    _DENIED: "The database or its folder cannot be written to. Allow writing there, or choose another file with --db.",
    _NO_FILE: "This path cannot be a file. Give the name of a file in a folder, such as games.duckdb.",
    ("out of memory",): "There is not enough memory. Nothing was changed. Close other programs and try again.",
}
_WRONG_FILES = {
    _FOREIGN: ("This is not a Facedown database.", "Choose another file with --db, or restore a backup."),
    ("version number", "newer version"): ("This database is from a newer release.", "Update Facedown to open it."),
}
_DAMAGE = ("corrupt database file", "could not read enough bytes", "corrupt wal")
_IN_ENGLISH: dict[int | None, str] = {errno.ENOSPC: _FULL[0], errno.EACCES: _DENIED[0], errno.EROFS: _DENIED[1]}
_FILE_FAULTS = (
    OSError,
    duckdb.OperationalError,
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.CatalogException,
)


class WrongFile(StoreError):
    """The file is damaged, is not ours, or is from a newer release."""

    def __init__(self, cause: str, fix: str, place: Place) -> None:
        super().__init__(f"{cause} It was left as it is. {fix}", place)
        self.cause = cause


class Damaged(WrongFile):
    """Bytes of the database are missing or wrong."""

    def __init__(self, place: Place) -> None:
        fix = (
            'Save all that can be read with "facedown rescue" or on the page "Export and backup", or restore a backup.'
        )
        super().__init__("The database is damaged, and takes no new games.", fix, place)


def _worded(error: Exception, path: Path) -> str:
    """Without the path, in which any word may stand."""
    return str(error).replace(str(path), "the file").replace(f"{path.parent}/", "").replace(f"{path.parent}\\", "")


def fault(error: Exception, path: Path) -> StoreError | None:
    """None for an error that is not the file's, such as a wrong query."""
    text, place = _worded(error, path), Place(str(path))
    words, detail = _IN_ENGLISH.get(getattr(error, "errno", None), text.lower()), text.partition("\n")[0][:200]
    if isinstance(error, duckdb.SerializationException) or any(sign in words for sign in _DAMAGE):
        return Damaged(place)
    for signs, cause in _CAUSES.items():
        if any(sign in words for sign in signs):
            return StoreError(cause, place)
    for marks, (cause, fix) in _WRONG_FILES.items():
        if any(mark in words for mark in marks):
            return WrongFile(cause, fix, place)
    if isinstance(error, _FILE_FAULTS):
        fix = "Another program may hold it open: close that and try again, or choose another file with --db."
        return StoreError(f"The database cannot be used just now ({detail}). {fix}", place)
    return None


def worth_waiting(error: Exception, path: Path) -> bool:
    """Whether a file that would not open may only be locked. Windows says so in words that we cannot know."""
    words = _worded(error, path).lower()
    known = (*_DAMAGE, *(sign for signs in (*_CAUSES, *_WRONG_FILES) for sign in signs))
    unexplained = isinstance(error, duckdb.IOException) and path.is_file() and not any(s in words for s in known)
    return unexplained or any(sign in words for sign in _BUSY)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, duckdb.Error) as error:
        if found := fault(error, path):
            raise found from error
        raise
