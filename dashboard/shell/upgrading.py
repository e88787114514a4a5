"""Bringing the user's database up to date before any page asks for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from dashboard.shell.database import user_store
from engine.core import progress
from engine.core.errors import StoreError


@contextmanager
def _bar(task: str) -> Iterator[Callable[[float], None]]:
    place = st.empty()

    def show(share: float) -> None:
        place.progress(share, f"{task}. This happens once, after an update.")

    yield show
    place.empty()


def upgrade_with_progress() -> None:
    """A fault is left for the page to tell: one of them restores backups."""
    store, shown = user_store(), progress.bar.set(_bar)
    try:
        with suppress(StoreError):
            if store.path.exists():
                store.prepare()
    finally:
        progress.bar.reset(shown)
