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
    """Another device may rate for the same player meanwhile, so only what was changed on this form is saved."""
    key, state = f"rating-{game_id}-{rating.seat}", st.session_state

    def fill(rating: Rating) -> None:
        marks = {part: mark if (mark := getattr(rating, part)) in remarks.SCALE else None for part in _ASKED}
        state[f"{key}-shown"] = shown = {**marks, "comment": rating.comment or ""}
        state.update({f"{key}-{part}": value for part, value in shown.items()})

    def save() -> None:
        with no_tracebacks():
            given = {part: state[f"{key}-{part}"] for part in state[f"{key}-shown"]}
            changed = {part: value for part, value in given.items() if value != state[f"{key}-shown"][part]}
            with store.write() as con:
                stored = next((now for _, now in remarks.raters(con, game_id) if now.seat == rating.seat), rating)
                remarks.rate(con, game_id, merged := stored._replace(**changed))
            fill(merged)
            state[f"{key}-saved"] = True

    if f"{key}-comment" not in state:
        fill(rating)
    with st.form(key):
        st.markdown(f"**{plain(name)}**")
        scales = st.container(horizontal=True, gap="medium")
        for part, label in _ASKED.items():
            scales.segmented_control(label, remarks.SCALE, key=f"{key}-{part}")
        st.text_area(plain(f"Comment from {name}"), height=68, key=f"{key}-comment")
        st.form_submit_button(plain(f"Save ratings from {name}"), on_click=save, key=f"{key}-save")
        if st.session_state.pop(f"{key}-saved", False):
            st.success("Saved. Thank you.")
