"""What went wrong with the file, in words that say what to do."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from engine.core.errors import Place, StoreError, WrongFile

_BUSY = (
    "could not set lock",
    "conflicting lock",
    "used by another process",
    "already open in",
    "file handle conflict",
    "different configuration",
)
_CAUSES = (
    (_BUSY, "Another program holds the database open. Close it (a notebook, perhaps) and try again."),
    (
        ("no space left", "not enough space", "disk quota", "file too large"),
        "The disk is full. All that was stored before is safe. Free some space and try again.",
    ),
    (
        ("permission denied", "read-only file system", "access is denied", "operation not permitted"),
        "The database or its folder cannot be written to. Allow writing there, or choose another file with --db.",
    ),
    (
        ("is a directory", "not a directory", "file exists"),
        "This path cannot be a file. Give the name of a file in a folder, such as games.duckdb.",
    ),
    (
        ("out of memory",),
        "There is not enough memory. Nothing was changed. Close other programs and try again.",
    ),
)
_WRONG_FILES = (
    (
        ("not a valid duckdb", "extension", "in-memory database"),
        "This is not a Facedown database, or it is damaged. It was left as it is. "
        "Choose another file with --db, or restore a backup.",
    ),
    (
        ("version number", "newer version"),
        "This database is from a newer release. It was left as it is. Update Facedown to open it.",
    ),
)
_IN_ENGLISH: dict[int | None, str] = {
    errno.ENOSPC: "no space left",
    errno.EACCES: "permission denied",
    errno.EROFS: "read-only file system",
}
_FILE_FAULTS = (
    duckdb.OperationalError,
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.CatalogException,
)


def is_busy(error: Exception) -> bool:
    return any(sign in str(error).lower() for sign in _BUSY)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, duckdb.Error) as error:
        text = str(error).replace(str(path), "the file")
        # The system words its errors in the user's language, but their numbers are the same everywhere.
        signs_in = _IN_ENGLISH.get(getattr(error, "errno", None), text.lower())
        for kind, causes in ((StoreError, _CAUSES), (WrongFile, _WRONG_FILES)):
            for signs, cause in causes:
                if any(sign in signs_in for sign in signs):
                    raise kind(cause, Place(str(path))) from error
        detail = text.partition("\n")[0][:200]
        if isinstance(error, OSError):
            reason = f"The file cannot be used ({detail}). Check the path, or choose another file with --db."
            raise StoreError(reason, Place(str(path))) from error
        if not isinstance(error, _FILE_FAULTS) and "corrupt" not in text.lower():
            raise
        raise WrongFile(
            f"The database is damaged and cannot be read ({detail}). It was left as it is. "
            'Bring a backup back with "facedown restore", or choose another file with --db.',
            Place(str(path)),
        ) from error
