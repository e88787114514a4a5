"""Facedown from Python. These names are the public ones; the modules beside them may change."""

from typing import TYPE_CHECKING

from engine.core.errors import FacedownError

if TYPE_CHECKING:
    from engine.api import Database

__all__ = ["Database", "FacedownError"]


def __getattr__(name: str) -> object:
    """`Database` is loaded on first use, so that the command line starts without the heavy libraries."""
    if name != "Database":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from engine.api import Database

    return Database
