"""The user's database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from engine.core import progress
from engine.core.errors import StoreError
from engine.core.paths import database_path
from engine.store.database import Store


@cache
def _store(path: Path) -> Store:
    return Store(path, patience=10)


def user_store() -> Store:
    return _store(database_path())


@contextmanager
def _bar(task: str) -> Iterator[Callable[[float], Any]]:
    place = st.empty()
    yield lambda share: place.progress(share, f"{task}. This happens once, after an update.")
    place.empty()


def upgrade_with_progress() -> None:
    """Before any page asks for it. A fault is left for the page to tell: one of them restores backups."""
    shown = progress.bar.set(_bar)
    with suppress(StoreError):
        user_store().prepare()
    progress.bar.reset(shown)
