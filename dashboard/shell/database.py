"""The user's database."""

from functools import cache
from pathlib import Path

from engine.core.paths import database_path
from engine.store.database import Store


@cache
def _store(path: Path) -> Store:
    return Store(path, patience=10)


def user_store() -> Store:
    return _store(database_path())
