"""Stepping through a game: the table at one turn, the lead over all of them, and the notes."""

from functools import partial

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell import address, frame
from dashboard.widgets import changes
from dashboard.widgets.sections import show_chart
from dashboard.widgets.text import plain
from engine.answers import plots
from engine.answers.sections import Chart
from engine.core.paths import TABLE_ASSETS
from engine.core.words import sentence
from engine.games.register import tabletop_of
from engine.review.game.lead_chart import lead_chart
from engine.review.game.replay import Course
from engine.store.editing import remarks
from engine.table import table_html

_ONLOOKER = -1


def go_to(turn: int) -> None:
    address.change({"turn": turn})


def show_turns(game_id: int, course: Course) -> int:
    """Returns the turn that is shown."""
    asked = address.whole_number("turn")
    turn = 1 if asked is None else min(asked, course.turns)
    st.header("Replay", anchor="replay")
    _steps(course, turn)
    table, chart = st.columns([6, 5])
    with table:
        _show_table(game_id, course, turn)
    with chart:
        _show_lead(game_id, course, turn)
        if turn:
            _show_remarks(course, turn)
    return turn


def show_turn_table(game_id: int, course: Course) -> None:
    with st.expander("Every turn, as a table", expanded=not course.game.refereed, icon=":material/table:"):
        marks = "A * marks a value that was worked out, and a ? one that is uncertain." if course.record.marks else ""
        show_chart(Chart(f"game-{game_id}-turns", "What was played on each turn?", marks, None, course.table()))


def _steps(course: Course, turn: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Back", shortcut="Left", on_click=go_to, args=(turn - 1,), disabled=turn == 0)
        last = turn == course.turns
        st.button("Next turn", shortcut="Right", type="primary", on_click=go_to, args=(turn + 1,), disabled=last)
        for label, icon, target in (
            ("Turning point", "star", course.turning_point),
            ("When it was decided", "gavel", course.decided),
            ("End", "last_page", course.turns),
        ):
            if target:
                st.button(label, icon=f":material/{icon}:", on_click=go_to, args=(target,))
    turns = {at: sentence(course.when(at)) if at else "Start" for at in range(course.turns + 1)}
    bound = address.bound("turn", turn)
    st.select_slider("Turn", turns, format_func=turns.__getitem__, label_visibility="collapsed", **bound)


def _show_table(game_id: int, course: Course, turn: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{course.place(turn)}**", width="content")
        if turn == course.turning_point:
            st.badge("Turning point", icon=":material/star:", color="orange")
        if turn == course.decided:
            st.badge("Decided here", icon=":material/gavel:", color="violet")
    board = st.container()
    eyes = {_ONLOOKER: "An onlooker", **dict(enumerate(course.names))}
    seat = st.selectbox("As seen by", eyes, format_func=eyes.__getitem__, key=f"eyes-{game_id}", width=220)
    view = course.state_after(turn).view(None if seat == _ONLOOKER else seat)
    frame.style("table.css", TABLE_ASSETS)
    board.html(table_html.lay_out(tabletop_of(course.record.rules).scene(view, course.names), course.record.players))


def _show_remarks(course: Course, turn: int) -> None:
    for note in course.notes.get(turn, ()):
        st.info(plain(note.text), icon=":material/sticky_note_2:")
    for mark in course.marks(turn):
        st.warning(plain(mark), icon=":material/calculate:")
    if took := course.times([turn]):
        st.caption(plain(f"Time taken on this turn: {took}."))


def _show_lead(game_id: int, course: Course, turn: int) -> None:
    key, title = f"lead-{game_id}", "Who was ahead?"

    def jump() -> None:
        if points := st.session_state[key].selection.points:
            go_to(int(points[0]["x"]))

    with st.container(border=True, gap="xsmall"):
        st.subheader(title, anchor="lead")
        chart = lead_chart(course, turn)
        st.plotly_chart(chart, key=key, config=plots.CONFIG, alt=title, on_select=jump, selection_mode="points")
        caption = "Select a turn to go to it."
        if course.at_face_value:
            caption += " A player whose power is unknown is scored at face value, so the true lead may differ."
        if course.turning_point:
            caption += " At the turning point the winner took the lead for good."
        if course.decided:
            caption += " Once it was decided, nothing could have changed the result."
        st.caption(caption)


def show_notes(game_id: int, course: Course, turn: int, editable: bool) -> None:
    notes = [(at, note) for at in sorted(course.notes) for note in course.notes[at]]
    if not (notes or editable):
        return
    st.header("Notes", anchor="notes")
    for index, (at, note) in enumerate(notes):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            when = sentence(course.when(at)) if at else "The game"
            st.button(when, key=f"note-{index}", on_click=go_to, args=(at,), disabled=not at)
            whose = "" if note.seat is None else f"{course.names[note.seat]}: "
            st.markdown(plain(whose + note.text), width="stretch")
            if editable and changes.confirmed("Remove", "Remove this note for good?", f"remove-note-{index}"):
                changes.make(partial(remarks.remove_note, game_id=game_id, note=note), "Removed the note.")
    if editable:
        _offer_note(game_id, course, turn)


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
            adding = st.form_submit_button(f"Add to {course.when(turn) if turn else 'the game'}", key=f"{key}-add")
            whole = turn and st.checkbox("It is about the whole game", key=f"{key}-whole")
        if adding:
            changes.make(add)
