"""Changing the record from a page: do it, draw the page afresh, and say what was done."""

import threading
from collections.abc import Callable

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell.database import user_store
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError

_making = threading.Lock()


def make(change: Callable[[Connection], str | None], said: str = "") -> None:
    """Tell what the change returns, or else `said`. A refusal is shown in place, and what was typed stays."""
    try:
        with user_store().write() as con:
            notice = change(con) or said
    except FacedownError as error:
        st.error(plain(error))
        return
    announce(notice)
    st.rerun()


def announce(notice: str = "") -> None:
    """Note that the record has changed, with what to tell the user on the next page drawn."""
    st.session_state["change-notice"] = notice
    st.session_state["changes-made"] = st.session_state.get("changes-made", 0) + 1


def confirmed(action: str, question: str, key: str) -> bool:
    """A button for taking something away, which asks first."""
    with st.popover(action, icon=":material/delete:", key=fresh(key)):
        st.markdown(plain(question))
        return st.button(f"Yes, {action.lower()}", type="primary", key=fresh(f"{key}-yes"))


def fresh(key: str) -> str:
    """A key for a control that should empty or close itself once a change is made."""
    return f"{key}-{st.session_state.get('changes-made', 0)}"


def show_notice() -> None:
    """A toast is seen wherever on a long page the change was made."""
    if notice := st.session_state.pop("change-notice", None):
        st.toast(plain(notice), icon=":material/check_circle:", duration="long")


def made_once(pressed: bool, make: Callable[[], int]) -> int | None:
    """Each half of a double click runs the page, perhaps side by side. Both get the number of the one thing made."""
    made: list[int] = st.session_state.setdefault("made", [])
    with _making:
        if not pressed:
            made.clear()
        elif not made:
            made.append(make())
        return made[0] if made else None
