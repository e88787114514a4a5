"""Asking the players what they thought of a game."""

from collections.abc import Collection

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.record import Rating
from engine.store import remarks
from engine.store.database import Store

_ASKED = {"fun": "Fun", "clarity": "Clarity of the rules", "fairness": "Fairness"}


def ask_ratings(store: Store, game_id: int, seats: Collection[int] | None = None) -> None:
    """A form for each person at the table; with `seats`, for those alone."""
    with store.read() as con:
        asked = [pair for pair in remarks.raters(con, game_id) if seats is None or pair[1].seat in seats]
    if not asked:
        return
    st.caption("How was it? 1 is poor and 5 is great. Any part may be left blank.")
    for start in range(0, len(asked), 2):
        for column, (name, rating) in zip(st.columns(min(len(asked), 2)), asked[start : start + 2], strict=False):
            with column:
                _ask(store, game_id, name, rating)


def _ask(store: Store, game_id: int, name: str, rating: Rating) -> None:
    key = f"rating-{game_id}-{rating.seat}"

    def save() -> None:
        with no_tracebacks():
            with store.write() as con:
                given = (st.session_state[f"{key}-{part}"] for part in (*_ASKED, "comment"))
                remarks.rate(con, game_id, Rating(rating.seat, *given))
            st.session_state[f"{key}-saved"] = True

    with st.form(key):
        st.markdown(f"**{plain(name)}**")
        scales = st.container(horizontal=True, gap="medium")
        for part, label in _ASKED.items():
            given = getattr(rating, part)
            scales.segmented_control(
                label, remarks.SCALE, default=given if given in remarks.SCALE else None, key=f"{key}-{part}"
            )
        st.text_area(plain(f"Comment from {name}"), rating.comment or "", height=68, key=f"{key}-comment")
        st.form_submit_button(plain(f"Save ratings from {name}"), on_click=save, key=f"{key}-save")
        if st.session_state.pop(f"{key}-saved", False):
            st.success("Saved. Thank you.")
