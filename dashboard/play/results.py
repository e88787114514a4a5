"""The scorekeeper for games with no referee: who played, and how it ended."""

import streamlit as st

from dashboard.play.ending import LONGEST_MINUTES
from dashboard.shell import address, frame, navigation
from dashboard.widgets.changes import made_once
from dashboard.widgets.ratings import ask_ratings
from dashboard.widgets.text import plain
from engine.core.record import Record
from engine.core.rules import Rules
from engine.play import results, seating
from engine.play.results import Placing
from engine.store import live
from engine.store.database import Store
from engine.store.editing.remarks import LONGEST_NAME
from engine.store.loading import load_games
from engine.table import table_html

_TO_THE_TOP = "<script>document.querySelector('[data-testid=stMain]').scrollTo(0, 0)</script>"
_MOST_SCORE = 1e9
_ENDINGS: dict[results.Ending, str] = {
    "won": "A win",
    "drew": "The ticked players drew",
    "lost": "Everybody lost to the game",
}


def ask_result(store: Store, rules: Rules) -> None:
    with store.read() as con:
        last, powers = results.latest(con, rules), results.powers_seen(con, rules)
        recent = [player.name for player in last.players] if last else live.latest_names(con)
        playtest = last.session if last and last.date == live.evening(con) else None
    st.caption("Play with real cards, then enter the result. Facedown has no referee for it, so nothing is checked.")
    sizes = range(results.FEWEST_PLAYERS, rules.seats + 1)
    size = st.segmented_control("Players", sizes, default=len(last.players) if last else sizes[0], required=True)
    names = seating.suggested_names(recent)
    with st.form("result", border=False, enter_to_submit=False, width=760):
        placings = [_ask_placing(seat, names[seat], ", ".join(powers) or "Optional") for seat in range(size)]
        st.caption("Give every score, or tick the winner, or both. Tick a whole team if it won together.")
        ending = st.radio("How it ended", _ENDINGS, format_func=_ENDINGS.__getitem__, horizontal=True)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            minutes = st.number_input("Minutes", 1, LONGEST_MINUTES, None, placeholder="Not known", width=160)
            version = st.text_input("Version (optional)", (last and last.version) or "", LONGEST_NAME, width=160)
            session = st.text_input("Playtest (optional)", playtest or "", 80, placeholder="Friday night", width=160)
            saving = st.form_submit_button("Save result", type="primary", icon=":material/check:", width=160)
    with frame.no_tracebacks():
        if saved := made_once(saving, lambda: results.keep(store, rules, placings, session, version, minutes, ending)):
            address.change({"result": saved})
            st.rerun()


def _ask_placing(seat: int, name: str, hint: str) -> Placing:
    with st.container(horizontal=True, vertical_alignment="bottom", border=True, key=f"placing-{seat}"):
        typed = st.text_input(f"Name in seat {seat + 1}", name, seating.MOST_NAME)
        score = st.number_input("Score", -_MOST_SCORE, _MOST_SCORE, None, 1.0, "%g", f"score-{seat}")
        power = st.text_input("Power or role", "", LONGEST_NAME, f"power-{seat}", placeholder=hint)
        return Placing(typed, score, power, st.checkbox("Won", key=f"won-{seat}"))


def saved_result(store: Store) -> tuple[int, Record] | None:
    """The result that the address names."""
    game_id = address.whole_number("result") or 0
    record = store.ask(load_games, [game_id]).get(game_id) if game_id else None
    return (game_id, record) if record and record.stated else None


def show_result(store: Store, game_id: int, record: Record) -> None:
    said = table_html.result(record.outcome(), [player.name for player in record.players])
    # The form's button lies far down a phone's page.
    st.html(_TO_THE_TOP, unsafe_allow_javascript=True)
    st.success(plain(f"Saved as game {record.label}. {said}"))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Next game", type="primary", on_click=address.change, args=({"result": None},))
        navigation.link("games", "The game's record", game=str(game_id))
    ask_ratings(store, game_id)
