"""A button that makes something, however often it is hit."""

import threading
from collections.abc import Callable

import streamlit as st

_making = threading.Lock()


def made_once(pressed: bool, make: Callable[[], int]) -> int | None:
    """Each half of a double click runs the page, perhaps side by side. Both get the number of the one thing made."""
    made: list[int] = st.session_state.setdefault("made", [])
    with _making:
        if not pressed:
            made.clear()
        elif not made:
            made.append(make())
        return made[0] if made else None
