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
    def remove(con: Connection) -> str:
        remarks.remove_note(con, game_id, note)
        return "Removed the note."

    with st.popover("Remove", type="tertiary", key=key):
        if st.button("Remove this note for good", key=f"{key}-confirm"):
            changes.make(remove)


def _offer_note(game_id: int, course: Course, turn: int) -> None:
    def add(at: int) -> None:
        def change(con: Connection) -> str:
            remarks.add_note(con, game_id, course.new_note(at, text))
            return "Added the note."

        changes.make(change)

    with st.form(changes.fresh(f"note-form-{game_id}"), border=False):
        text = st.text_area("A new note", height=68, key=changes.fresh(f"note-text-{game_id}"))
        with st.container(horizontal=True):
            if turn and st.form_submit_button(f"Add to {course.when(turn)}", key="note-on-turn"):
                add(turn)
            if st.form_submit_button("Add to the whole game", key="note-on-game"):
                add(0)
