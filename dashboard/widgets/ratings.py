"""Asking the players what they thought of a game."""

from collections.abc import Collection

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.record import Rating
from engine.store.database import Store
from engine.store.editing import remarks

_ASKED = {"fun": "Fun", "clarity": "Clarity of the rules", "fairness": "Fairness"}


def ask_ratings(store: Store, game_id: int, seats: Collection[int] | None = None) -> None:
    """A form for each person at the table; with `seats`, for those alone."""
    asked = [pair for pair in store.ask(remarks.raters, game_id) if seats is None or pair[1].seat in seats]
    if not asked:
        return
    st.caption("How was it? 1 is poor and 5 is great. Any part may be left blank.")
    for start in range(0, len(asked), 2):
        for column, (name, rating) in zip(st.columns(min(len(asked), 2)), asked[start : start + 2], strict=False):
            with column:
                _ask(store, game_id, name, rating)


def _ask(store: Store, game_id: int, name: str, rating: Rating) -> None:
    """Each answer is saved alone, at once: the page may be left at any time, and another device may answer too."""
    key, state = f"rating-{game_id}-{rating.seat}", st.session_state

    def save(part: str) -> None:
        with no_tracebacks(), store.write() as con:
            stored = next((now for _, now in remarks.raters(con, game_id) if now.seat == rating.seat), rating)
            remarks.rate(con, game_id, stored._replace(**{part: state[f"{key}-{part}"]}))
            state[f"{key}-saved"] = True

    with st.container(border=True):
        st.markdown(f"**{plain(name)}**")
        scales = st.container(horizontal=True, gap="small")
        for part, label in _ASKED.items():
            state.setdefault(f"{key}-{part}", mark if (mark := getattr(rating, part)) in remarks.SCALE else None)
            scales.segmented_control(label, remarks.SCALE, key=f"{key}-{part}", on_change=save, args=(part,))
        state.setdefault(f"{key}-comment", rating.comment or "")
        st.text_area(plain(f"Comment from {name}"), height=68, key=f"{key}-comment", on_change=save, args=("comment",))
        with st.container(horizontal=True, vertical_alignment="center"):
            # A comment is sent when its box is left, and this gives it somewhere to go.
            st.button(plain(f"Save ratings from {name}"), key=f"{key}-save")
            if state.get(f"{key}-saved"):
                st.caption(":material/check: Saved", width="content")
