"""The last screen of a game."""

import streamlit as st

from dashboard.play.tools import leave
from dashboard.shell import address, frame, navigation
from dashboard.widgets.ratings import ask_ratings
from engine.play import hosting, screens
from engine.play.sitting import Sitting
from engine.review.game.bid_review import solvable

LONGEST_MINUTES = 1000
_WATCH_SECONDS = 2


def offer_saving(sitting: Sitting) -> None:
    """The clock is only right if the game was entered as it was played, so its length can be changed."""
    clocked = min(round(sitting.game.seconds / 60), LONGEST_MINUTES) or None
    with st.container(key="saving"), st.form("save"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.markdown("**Not in your record yet.** Check the last turn, then save.", width="stretch")
        minutes = st.number_input("Minutes played", 1, LONGEST_MINUTES, clocked, placeholder="Not known", width=150)
        if st.form_submit_button("Save game", type="primary", icon=":material/check:"):
            hosting.close(sitting.store, sitting.game, minutes)
            st.rerun()


def _offer_rematch(sitting: Sitting) -> None:
    """The button says when another device has started it."""
    with frame.no_tracebacks():
        game, store = sitting.game, sitting.store
        begun = (game.live_id, game.seed) in hosting.rematched and game.way != "screen"
        label = "Join the rematch" if begun else "Rematch"
        if st.button(label, key="rematch", type="primary", icon=":material/replay:"):
            again = hosting.rematch(store, game)
            address.change({"table": again.live_id} if sitting.own is None else {"seat": again.tokens[sitting.own]})
            st.rerun()


def show_ending(sitting: Sitting, host: bool) -> None:
    game, store = sitting.game, sitting.store
    record = hosting.recorded(store, game)
    if record is None:
        st.info("This game was abandoned before its first reveal, so there was nothing to keep.")
    elif not record.outcome().finished:
        st.info("This game was abandoned. It is kept as an unfinished game, with no winner.")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            st.fragment(_offer_rematch, run_every=None if game.way == "screen" else _WATCH_SECONDS)(sitting)
        if host:
            st.button("New game", on_click=leave)
        if host and record:
            navigation.link("games", "The game's record", game=str(game.game_id))
            if solvable(game.rules):
                navigation.link("games", "Review the bids", game=str(game.game_id), review="1")
    if record:
        st.html(screens.ending(record))
        ask_ratings(store, game.game_id or 0, None if sitting.own is None else [sitting.own])
