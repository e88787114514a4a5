"""What is one tap from the table: the rules, a note, and leaving."""

from itertools import groupby

import streamlit as st

from dashboard.shell import address, frame
from dashboard.widgets.text import plain
from engine.core.record import Note
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.play import hosting, moves
from engine.play.sitting import Sitting
from engine.store.database import Store


def show_rules(rules: Rules) -> None:
    with st.popover("Rules", icon=":material/menu_book:"):
        parts = []
        for heading, clauses in groupby(game_of(rules).explain(rules), lambda clause: clause.heading):
            lines = (f"- {plain(clause.text)}{' *(our ruling)*' if clause.ruling else ''}" for clause in clauses)
            parts += [f"**{plain(heading)}**", "\n".join(lines)]
        st.markdown("\n\n".join([plain(f"The rules of {rules.name}"), *parts]))


def leave() -> None:
    address.change({"table": None, "seat": None})


def show_tools(sitting: Sitting) -> None:
    """A seat's link leads nowhere else, and cannot end the game for the others."""
    with st.container(horizontal=True, gap="xsmall", key="table-tools"):
        show_rules(sitting.game.rules)
        if st.button("Note", icon=":material/edit_note:"):
            _note(sitting)
        if sitting.own is None:
            st.button("Pause", on_click=leave, help="The game waits in the list of unfinished games.")
            if st.button("Abandon"):
                confirm_abandoning(sitting.store, sitting.live_id)


@st.dialog("Add a note")
def _note(sitting: Sitting) -> None:
    with frame.no_tracebacks():
        turns = {f"Round {round_}, turn {turn}": (round_, turn) for round_, turn in reversed(moves.turns(sitting.game))}
        turns["The whole game"] = (0, 0)
        # A note may give a hand away, so each is read only where it was written, until the game ends.
        for note in sitting.game.notes:
            if note.seat == sitting.seat:
                st.caption(plain(f"Round {note.round}, turn {note.turn}: {note.text}" if note.round else note.text))
        with st.form("note", border=False):
            turn = st.selectbox("About", turns, key="note-turn")
            text = st.text_area("What happened?", max_chars=moves.MOST_NOTE)
            if st.form_submit_button("Save note", type="primary"):
                note = Note(*turns[turn], sitting.seat, text)
                sitting.change(lambda game: moves.noted(game, note))
                st.session_state["said"] = "The note is saved."
                st.rerun()


@st.dialog("Abandon this game?")
def confirm_abandoning(store: Store, live_id: int) -> None:
    with frame.no_tracebacks():
        st.write("It cannot be resumed. The turns that were played are kept, as an unfinished game.")
        with st.container(horizontal=True):
            if st.button("Abandon game", type="primary"):
                hosting.close(store, hosting.load(store, live_id))
                st.rerun()
            if st.button("Keep it"):
                st.rerun()
