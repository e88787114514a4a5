"""Bringing an invitation's codes back, on the Import page."""

import streamlit as st

from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets.text import plain
from engine.invitations import codes
from engine.invitations.receiving import Received, receive

_MOST_SHOWN = 20


def offer_pasting() -> None:
    with st.expander("Paste a thread with an invitation's codes", icon=":material/forum:"):
        with st.form("thread", border=False):
            text = st.text_area("The thread", height=150, placeholder="Paste all of it, quotes and chatter too.")
            if st.form_submit_button("Import the codes", type="primary"):
                _take("pasted thread", text.encode(errors="replace"), "thread")
        _show("thread")


def show_thread(file: str, content: bytes, key: str) -> None:
    """An uploaded file that holds codes, before and after it is stored."""
    with st.container(border=True):
        st.markdown(f"**{plain(file)}** holds an invitation's codes.")
        if st.button("Import the codes", type="primary", key=f"codes-{key}"):
            _take(file, content, key)
        _show(key)


def _take(file: str, content: bytes, key: str) -> None:
    """A second press finds the games stored, and would say only that."""
    before = st.session_state.get(f"received-{key}")
    fresh = receive(user_store(), file, content, dry_run=True)
    if not before or before[0] != content or fresh.imported or fresh.updated:
        stored = fresh.imported or fresh.updated
        st.session_state[f"received-{key}"] = content, receive(user_store(), file, content) if stored else fresh


def _show(key: str) -> None:
    if f"received-{key}" not in st.session_state:
        return
    result: Received = st.session_state[f"received-{key}"][1]
    if not (result.imported or result.skipped or result.refused):
        st.warning(f"There is no code in this text. A code starts with {codes.PREFIX}, and is made by an invitation.")
        return
    (st.success if result.imported or not result.refused else st.warning)(plain(result))
    for problem in result.problems[:_MOST_SHOWN]:
        st.caption(plain(f"Line {problem.place.line if problem.place else 1}: {problem.message}"))
    if result.playtest_id:
        navigation.link("playtests", "Read what they made of it", id=str(result.playtest_id))
