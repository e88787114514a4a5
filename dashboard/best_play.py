"""Many games beside best play, with a button to review those that have not been."""

from functools import partial

import streamlit as st

from dashboard import solving
from dashboard.scope import Scope
from dashboard.sections import show_section
from dashboard.text import plain
from engine.core.answers import Section
from engine.core.hindsight import NoExactAnswer, duration
from engine.core.words import count
from engine.games import game_of
from engine.review import hindsight

_A_FIRST_LOOK = 200


def show_best_play(scope: Scope) -> None:
    try:
        solver = hindsight.solver_of(scope.rules)
    except NoExactAnswer as reason:
        show_section(Section("best-play", "How close to best play are the bids?", str(reason)))
        return
    with scope.source() as source:
        section = game_of(scope.rules).part("views.best_play").closeness_to_best(source)
        waiting, left_out = hindsight.waiting(source), hindsight.left_out(source)
    show_section(section, scope)
    if left_out:
        st.caption(plain(left_out))
    if solving.show_work() or not waiting:
        return
    offers = {f"Review {count(len(waiting), 'more game' if section.figures else 'game')}": waiting}
    if len(waiting) > _A_FIRST_LOOK:
        offers = {f"Review the latest {_A_FIRST_LOOK} games": waiting[:_A_FIRST_LOOK], **offers}
    with st.container(horizontal=True, vertical_alignment="center"):
        for at, (label, games) in enumerate(offers.items()):
            job = f"Reviewing {count(len(games), 'game')}", partial(hindsight.review_games, scope.store, games)
            st.button(label, type="secondary" if at else "primary", on_click=solving.start, args=job)
        seconds = len(waiting) * solver.seconds_a_game(scope.rules)
        st.caption(f"All of them take {duration(seconds)}. Each is solved once and kept.", width="content")
