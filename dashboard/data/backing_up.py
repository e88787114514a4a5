"""Making a backup, and bringing one back."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from dashboard.shell import address
from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.errors import StoreError
from engine.store.database import Store
from engine.store.file import backups, rescuing


def _offer_rescue(store: Store) -> None:
    if done := st.session_state.pop("rescued", None):
        st.success(plain(done))
    with suppress(StoreError):
        if store.is_damaged():
            st.header("The database is damaged", anchor="rescue")
            st.write("It takes no new games until it is mended. The damaged file will be kept as it is.")
            if st.button("Save all that can be read", type="primary", icon=":material/healing:"):
                with no_tracebacks(), st.spinner("Reading every game"):
                    st.session_state["rescued"] = rescuing.rescue(store).told()
                    st.rerun()


def show_backups(store: Store) -> None:
    _offer_rescue(store)
    st.header("Back up", anchor="backup")
    st.write("Everything is in one file. A backup is a whole copy of it: keep one on another disk, too.")
    st.code(str(store.path), language=None, wrap_lines=True)
    if st.button("Back up now", type="primary", icon=":material/save:"):
        with no_tracebacks():
            st.success(plain(f"Backed up to {backups.back_up(store)}"))

    st.header("Restore", anchor="restore")
    if done := st.session_state.pop("restored", None):
        st.success(plain(done))
    st.write("Restoring replaces all that is stored now. That is first kept as a backup, so you can change your mind.")
    kept = {path.name: path for path in backups.backups(store)}
    if kept:
        chosen = kept[st.selectbox("Backups beside the database", kept)]
        with st.container(horizontal=True):
            if st.button("Restore this backup", icon=":material/history:"):
                _confirm(store, chosen, chosen.name)
            st.download_button(
                "Download it", chosen.read_bytes, chosen.name, on_click="ignore", icon=":material/download:"
            )
    upload = st.file_uploader("A backup from elsewhere")
    if upload and st.button("Restore the uploaded backup", icon=":material/history:"):
        _confirm(store, upload.getvalue(), upload.name)


@st.dialog("Restore this backup?")
def _confirm(store: Store, backup: Path | bytes, name: str) -> None:
    st.write(
        plain(f"The database will hold just what {name} holds. Games added since then will be in the copy kept now.")
    )
    with st.container(horizontal=True):
        confirmed = st.button("Yes, restore it", type="primary")
        if st.button("Cancel"):
            st.rerun()
    if confirmed:
        with no_tracebacks():
            st.session_state["restored"] = backups.restore(store, backup, name).told()
            address.forget_filters()
            st.rerun()
