"""What is one tap from the table: the rules, a note, and leaving."""

from typing import NamedTuple

import streamlit as st

from dashboard.shell import address, frame
from dashboard.widgets import changes
from dashboard.widgets.rule_text import show_rulebook
from dashboard.widgets.text import plain
from engine.core.live_game import LiveGame
from engine.core.record import Note
from engine.core.referee import Seat
from engine.core.rules import Rules
from engine.play import hosting, moves
from engine.play.sitting import Sitting
from engine.store.database import Store


@st.fragment
def _rulebook(rules: Rules) -> None:
    book = st.popover("Rules", icon=":material/menu_book:", key="rulebook", on_change="rerun")
    if book.open:
        with book, st.container(width=720):
            show_rulebook(rules)


def show_rules(rules: Rules) -> None:
    with st.container(width="content"):
        _rulebook(rules)


def leave() -> None:
    address.change({"table": None, "seat": None})


def show_tools(sitting: Sitting) -> None:
    """A seat's link leads nowhere else, and cannot end the game for the others."""
    with st.container(horizontal=True, gap="xsmall", key="table-tools"):
        show_rules(sitting.game.rules)
        st.button("Note", icon=":material/edit_note:", on_click=_begin_note, args=(sitting,))
        if sitting.own is None:
            st.button("Pause", on_click=leave, help="The game waits in the list of unfinished games.")
            if st.button("Abandon"):
                confirm_abandoning(sitting.store, sitting.live_id)


class _Noting(NamedTuple):
    """A note that is being written. It outlasts the game's end."""

    live_id: int
    seat: Seat | None
    turns: dict[str, tuple[int, int]]
    earlier: list[Note]


def _begin_note(sitting: Sitting) -> None:
    game, seat = sitting.game, sitting.seat
    turns = {f"Round {round_}, turn {turn}": (round_, turn) for round_, turn in reversed(moves.turns(game))}
    # A note may give a hand away, so each is read only where it was written, until the game ends.
    earlier = [note for note in game.notes if note.seat == seat]
    st.session_state["noting"] = _Noting(game.live_id, seat, {**turns, "The whole game": (0, 0)}, earlier)


def _end_note() -> None:
    st.session_state.pop("noting", None)


def show_note(sitting: Sitting) -> None:
    noting: _Noting | None = st.session_state.get("noting")
    if noting and noting.live_id == sitting.live_id:
        _note(sitting, noting)


@st.dialog("Add a note", on_dismiss=_end_note)
def _note(sitting: Sitting, noting: _Noting) -> None:
    with frame.no_tracebacks():
        for note in noting.earlier:
            st.caption(plain(f"Round {note.round}, turn {note.turn}: {note.text}" if note.round else note.text))
        with st.form("note", border=False):
            turn = st.selectbox("About", noting.turns, key="note-turn")
            text = st.text_area("What happened?", max_chars=moves.MOST_NOTE)
            if st.form_submit_button("Save note", type="primary"):
                hosting.add_note(sitting.store, sitting.game, Note(*noting.turns[turn], noting.seat, text))
                _end_note()
                changes.announce("The note is saved.")
                st.rerun()


@st.dialog("Abandon this game?")
def confirm_abandoning(store: Store, live_id: int) -> None:
    with frame.no_tracebacks():
        game = hosting.load(store, live_id)
        if game.state.outcome().finished:
            st.write(
                "This game has reached its end. Abandoned, it loses its deciding turn and has no winner. "
                "To keep the result, keep the game and save it."
            )
        else:
            st.write("It cannot be resumed. The turns that were played are kept, as an unfinished game.")
        shown = _ask_hidden(game)
        with st.container(horizontal=True):
            if st.button("Abandon game", type="primary"):
                hosting.abandon(store, game, shown)
                st.rerun()
            if st.button("Keep it"):
                st.rerun()


def _ask_hidden(game: LiveGame) -> dict[Seat, str | None]:
    hidden = moves.still_hidden(game)
    if hidden is None:
        return {}
    need, values = hidden
    entered = game.committed if game.pending and game.pending.kind == need.kind else {}
    return {
        seat: st.selectbox(
            plain(f"{game.players[seat].name}'s {need.kind}"),
            values,
            values.index(entered[seat]) if entered.get(seat) else None,
            placeholder="Not known",
        )
        for seat in need.seats
    }
