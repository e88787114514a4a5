"""Many games beside best play, with a button to review those that have not been."""

from functools import partial

import streamlit as st

from dashboard.shell.scope import Scope
from dashboard.widgets import solving
from dashboard.widgets.sections import show_section
from dashboard.widgets.tabs import Panel
from dashboard.widgets.text import plain
from engine.core.judged_bids import duration
from engine.core.words import count
from engine.review.game import bid_review

_A_FIRST_LOOK = 200


def show_best_play(scope: Scope) -> None:
    solver = bid_review.solver_of(scope.rules)
    with scope.source() as source:
        section = solver.closeness_to_best(source)
        waiting, left_out = bid_review.waiting(source), bid_review.left_out(source)
    show_section(section, scope, opening=True)
    if left_out:
        st.caption(plain(left_out))
    if solving.show_work() or not waiting:
        return
    offers = {f"Review {count(len(waiting), 'more game' if section.figures else 'game')}": waiting}
    if len(waiting) > _A_FIRST_LOOK:
        offers = {f"Review the latest {_A_FIRST_LOOK} games": waiting[:_A_FIRST_LOOK], **offers}
    with st.container(horizontal=True, vertical_alignment="center"):
        for at, (label, games) in enumerate(offers.items()):
            job = f"Reviewing {count(len(games), 'game')}", partial(bid_review.review_games, scope.store, games)
            st.button(label, type="secondary" if at else "primary", on_click=solving.start, args=job)
        seconds = len(waiting) * solver.seconds_a_game(scope.rules)
        st.caption(f"All of them take {duration(seconds)}. Each is solved once and kept.", width="content")


PANEL = Panel("best-play", "Best play", show_best_play)
