"""Past imports, each of which can be undone."""

from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.words import count
from engine.store import imports

_SHOWN = 5


def show_history() -> None:
    past = user_store().ask(imports.history, 100).to_dicts()
    if not past:
        return
    st.header("Past imports", anchor="past")
    for one in past[:_SHOWN]:
        _show(one)
    if len(past) > _SHOWN and st.toggle("Show earlier imports"):
        for one in past[_SHOWN:]:
            _show(one)


def _show(one: dict[str, Any]) -> None:
    counted = ", ".join(f"{one[key]:,} {key}" for key in ("imported", "replaced", "skipped", "refused") if one[key])
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        day = f"{one['imported_at'].day} {one['imported_at']:%B %Y}"
        st.markdown(f"**{plain(one['file'])}**  \n{day}: {counted}{'. **Undone**' * one['undone']}", width="stretch")
        if one["problems"]:
            with st.popover("Problems", type="tertiary", key=f"problems-{one['id']}"):
                st.text("\n\n".join(one["problems"]))
        if (
            (one["imported"] or one["replaced"])
            and not one["undone"]
            and st.button(f"Undo import {one['id']}", icon=":material/undo:")
        ):
            _confirm(one)


@st.dialog("Undo this import?")
def _confirm(one: dict[str, Any]) -> None:
    def undo(con: Connection) -> str:
        _, gone, back = imports.undo(con, one["id"])
        return f"Removed {count(gone, 'game')}{f', and put back {back:,}' if back else ''}."

    with no_tracebacks():
        said = f"{count(one['imported'], 'game')} from {one['file']} will leave the record, and any that it changed"
        st.write(plain(f"{said} will be as before. Import the sheet again, and they are back with all your notes."))
        with st.container(horizontal=True):
            confirmed = st.button("Undo", type="primary")
            if st.button("Cancel"):
                st.rerun()
        if confirmed:
            changes.make(undo)
