"""The solver does one review at a time, whichever page asked for it."""

from collections.abc import Callable

import streamlit as st

from dashboard.widgets import jobs
from dashboard.widgets.text import plain
from engine.core.judged_bids import Progress

_reviews = jobs.Jobs[None]()


def start(title: str, work: Callable[[Progress], None]) -> None:
    """For a button's callback. It joins a review that is going on."""
    st.session_state["solver-job"] = _reviews.start(lambda job: work(job.report), title)


def show_work() -> bool:
    """Show the work that is going on, and say whether there is any. Else say why this visitor's ended early."""
    if (job := _reviews.at()) and not job.ended.is_set():
        jobs.watch(job, "Stop the review")
        return True
    if ended := st.session_state.pop("solver-job", None):
        # It may have ended after the page read the database.
        stopped = "The review was stopped. What it had finished is kept."
        st.session_state["solver-problem"] = stopped if ended.stopped else ended.problem
        st.rerun()
    if problem := st.session_state.pop("solver-problem", ""):
        st.info(plain(problem))
    return False
