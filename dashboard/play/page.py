"""The play page: the address says whether it is the set-up, the host's table or one seat."""

import streamlit as st

from dashboard.play import links
from dashboard.play.board import show_board, show_learning
from dashboard.play.ending import offer_saving, show_ending
from dashboard.play.setup import show_setup
from dashboard.play.tools import leave, show_note, show_tools
from dashboard.shell import address, frame
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError, StoreError
from engine.core.paths import TABLE_ASSETS
from engine.play import hosting, moves
from engine.play.sitting import Sitting


def show_guest() -> None:
    """All that a browser without the host's key gets."""
    if "seat" in st.query_params:
        show_play(host=False)
    else:
        st.info("Open your seat's link to play. Everything else needs the host's key: reload this page to enter it.")


def show_play(host: bool) -> None:
    """Without `host`, nothing in the address counts but a seat's token."""
    token, table = st.query_params.get("seat"), address.whole_number("table")
    if host and token is None and table is None:
        st.session_state.pop("sitting", None)
        st.session_state.pop("noting", None)
        show_setup(user_store())
        return
    try:
        sitting = _sitting(table if token is None and table is not None else token or "")
    except StoreError:
        raise
    except FacedownError as error:
        st.error(plain(error))
        if host:
            st.button("Back to the games", on_click=leave)
        return
    show_note(sitting)
    frame.style("table.css", TABLE_ASSETS)
    frame.style("board.css", TABLE_ASSETS)
    frame.style("play.css")
    with st.container(key="table", gap="xsmall"):
        if sitting.game.closed:
            show_ending(sitting, host)
        else:
            _show_game(sitting)
    changes.show_notice()


def _sitting(place: int | str) -> Sitting:
    """From the number of a table, or the token of a seat."""
    known: tuple[int | str, Sitting] | None = st.session_state.get("sitting")
    if known and known[0] == place:
        known[1].refresh()
        known[1].cover()
        return known[1]
    store = user_store()
    sitting = Sitting(store, place) if isinstance(place, int) else Sitting(store, *hosting.seat_of(store, place))
    st.session_state["sitting"] = place, sitting
    return sitting


def _show_game(sitting: Sitting) -> None:
    game = sitting.game
    show_tools(sitting)
    if show_learning(sitting):
        return
    with st.container():
        if game.way == "devices" and sitting.own is None:
            links.show_seat_links(sitting)
    show_board(sitting)
    if game.way == "scorekeeper" and moves.asked(game) is None:
        offer_saving(sitting)
    if game.way == "scorekeeper":
        links.offer_phone(sitting)
