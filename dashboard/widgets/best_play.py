"""Reviewing games against best play. The solver does one review at a time, whichever page asked for it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dashboard.shell.scope import Scope
from dashboard.widgets import jobs
from dashboard.widgets.sections import show_section
from dashboard.widgets.tabs import Panel
from dashboard.widgets.text import plain
from engine.core.judged_bids import Progress, duration
from engine.core.words import count
from engine.review.game import bid_review

_A_FIRST_LOOK = 200
_reviews = jobs.Jobs[None]()


def start_review(title: str, work: Callable[[Progress], None]) -> None:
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


def show_best_play(scope: Scope) -> None:
    solver = bid_review.solver_of(scope.rules)
    with scope.source() as source:
        section = solver.closeness_to_best(source)
        waiting, left_out = bid_review.waiting(source), bid_review.left_out(source)
    show_section(section, scope, opening=True)
    if left_out:
        st.caption(plain(left_out))
    if show_work() or not waiting:
        return
    offers = {f"Review {count(len(waiting), 'more game' if section.figures else 'game')}": waiting}
    if len(waiting) > _A_FIRST_LOOK:
        offers = {f"Review the latest {_A_FIRST_LOOK} games": waiting[:_A_FIRST_LOOK], **offers}
    with st.container(horizontal=True, vertical_alignment="center"):
        for at, (label, games) in enumerate(offers.items()):
            job = f"Reviewing {count(len(games), 'game')}", partial(bid_review.review_games, scope.store, games)
            st.button(label, type="secondary" if at else "primary", on_click=start_review, args=job)
        seconds = len(waiting) * solver.seconds_a_game(scope.rules)
        st.caption(f"All of them take {duration(seconds)}. Each is solved once and kept.", width="content")


PANEL = Panel("best-play", "Best play", show_best_play)
