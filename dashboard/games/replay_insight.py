"""A closer look at the turn that a replay shows. Each takes some work, so each waits to be switched on."""

import streamlit as st

from dashboard.games.bid_review import show_bid_review
from dashboard.shell import address
from dashboard.widgets.sections import show_section
from engine.review.game.bid_review import solvable
from engine.review.game.replay import Course
from engine.store.database import Store
from engine.store.selection import Filter, Selection


def show_insight(store: Store, game_id: int, course: Course, turn: int) -> None:
    rules, inference = course.record.rules, course.game.power_inference
    st.session_state["review"] = st.query_params.get("review") == "1"
    with st.container(horizontal=True, gap="medium"):
        review = (st.session_state["review"] or solvable(rules)) and st.toggle(
            "Compare with best play",
            key="review",
            on_change=lambda: address.change({"review": 1 if st.session_state["review"] else None}),
        )
        read = inference and any(course.powers) and st.toggle("Show what gave the powers away", key="read-powers")
    if review:
        show_bid_review(store, game_id, course.record, turn)
    if read and inference:
        with store.read() as con:
            section = inference.in_game(Selection(con, Filter(rules)), game_id, turn)
        if section:
            show_section(section)
        else:
            st.caption("There is nothing to read here: the powers were public, or one was not written down.")
