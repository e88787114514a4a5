"""A game's notes, beside its replay."""

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.games.replay_turns import go_to
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.record import Note
from engine.core.words import sentence
from engine.review.game.replay import Course
from engine.store.editing import remarks


def show_notes(game_id: int, course: Course, turn: int, editable: bool) -> None:
    notes = [(at, note) for at in sorted(course.notes) for note in course.notes[at]]
    if not (notes or editable):
        return
    st.header("Notes", anchor="notes")
    for index, (at, note) in enumerate(notes):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.button(
                sentence(course.when(at)) if at else "The game",
                key=f"note-{index}",
                on_click=go_to,
                args=(at,),
                disabled=not at,
            )
            whose = "" if note.seat is None else f"{course.names[note.seat]}: "
            st.markdown(plain(whose + note.text), width="stretch")
            if editable:
                _offer_removal(game_id, note, changes.fresh(f"remove-note-{index}"))
    if editable:
        _offer_note(game_id, course, turn)


def _offer_removal(game_id: int, note: Note, key: str) -> None:
    with st.popover("Remove", type="tertiary", key=key):
        if st.button("Remove this note for good", key=f"{key}-confirm"):
            changes.make(lambda con: remarks.remove_note(con, game_id, note), "Removed the note.")


def _offer_note(game_id: int, course: Course, turn: int) -> None:
    """It has one button, which Ctrl+Enter presses. What is typed stays until it is added, whatever else changes."""

    def add(con: Connection) -> str:
        remarks.add_note(con, game_id, course.new_note(0 if whole else turn, text))
        st.session_state["notes-added"] = added + 1
        return "Added the note."

    added = st.session_state.get("notes-added", 0)
    with st.form(key := f"note-{game_id}-{added}", border=False):
        text = st.text_area("A new note", height=68, key=f"{key}-text")
        with st.container(horizontal=True, vertical_alignment="center"):
            adding = st.form_submit_button(
                f"Add to {course.when(turn)}" if turn else "Add to the game", key=f"{key}-add"
            )
            whole = turn and st.checkbox("It is about the whole game", key=f"{key}-whole")
        if adding:
            changes.make(add)
