"""A file on the page, with all that the user has said about it so far."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from dashboard.shell.database import user_store
from engine.core.errors import Place
from engine.intake.choices import Choices
from engine.intake.preview import Preview, preview


@dataclass
class Upload:
    """`key` is the file's own, for its controls. `edits` counts changes, so that those controls can start afresh."""

    key: str
    name: str
    content: bytes
    choices: Choices = field(default_factory=Choices)
    replacing: bool | frozenset[Place] = False
    edits: int = 0
    _previewed: tuple[object, Preview] | None = None

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
        self.edits += 1

    def fix(self, sheet: str, line: int, rows: list[list[str]] | None) -> None:
        """None puts the line back as the file has it."""
        fixes = {at: fixed for at, fixed in self.choices.fixes.items() if at != (sheet, line)}
        self.choose(fixes=fixes if rows is None else {**fixes, (sheet, line): rows})

    def preview(self) -> Preview:
        asked = (self.choices, st.session_state.get("changes-made"))
        if self._previewed is None or self._previewed[0] != asked:
            with st.spinner("Checking every game against the rules…"):
                self._previewed = asked, preview(user_store(), self.name, self.content, self.choices)
        return self._previewed[1]


def on_the_desk(files: dict[str, tuple[str, bytes]]) -> list[Upload]:
    """The uploads for these names and contents, by key. Those that were taken away are forgotten."""
    known: dict[str, Upload] = st.session_state.get("uploads", {})
    uploads = {key: known.get(key) or Upload(key, *file) for key, file in files.items()}
    st.session_state["uploads"] = uploads
    return list(uploads.values())
