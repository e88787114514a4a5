"""What can be done to some games: move them to a playtest, leave them out of the statistics, correct or delete them."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.shell.scope import DAYS
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.words import count, sentence
from engine.store.editing import playtests
from engine.store.saving import delete_games


def show_actions(games: Sequence[Mapping[str, Any]], key: str) -> None:
    """Buttons for one or more rows of the games' listing, to be drawn in a horizontal container."""
    ids, key = [game["game_id"] for game in games], changes.fresh(key)
    these = f"game {games[0]['game']}" if len(games) == 1 else count(len(games), "game")
    left_out = [game["left_out"] is not None for game in games]
    with st.popover("Move", icon=":material/drive_file_move:", key=f"{key}-move"):
        _move(ids, these, key)
    if not all(left_out):
        with (
            st.popover("Leave out", icon=":material/block:", key=f"{key}-leave-out"),
            st.form(f"{key}-reason", border=False),
        ):
            st.markdown(plain(f"{sentence(these)} will stay in the record, but out of every chart and finding."))
            reason = st.text_input("Reason", placeholder="Teaching game")
            if st.form_submit_button("Leave out of the statistics", type="primary"):
                changes.make(lambda con: playtests.leave_out(con, ids, reason), f"Left {these} out of the statistics.")
    if any(left_out) and st.button("Count again", icon=":material/undo:", key=f"{key}-count"):
        changes.make(lambda con: playtests.count_again(con, ids), f"The statistics count {these} again.")
    if len(games) == 1:
        navigation.link("import", "Correct this game", correct=str(ids[0]))
    question = f"Delete {these}? Deleted games can be brought back, at the foot of the Games page."
    if changes.confirmed("Delete", question, f"{key}-delete"):
        changes.make(lambda con: delete_games(con, ids), f"Deleted {these}.")


def _move(ids: Sequence[int], these: str, key: str) -> None:
    titles = {playtest.playtest_id: playtest.title for playtest in user_store().ask(playtests.every_playtest)}
    options = {**titles, 0: "A new playtest…"}
    target = st.selectbox("Move to", options, format_func=options.__getitem__, key=f"{key}-to")
    plan = playtests.Plan()
    if not target:
        name = st.text_input("Name of the new playtest", key=f"{key}-name")
        plan = playtests.Plan(name, st.date_input("Its date", None, *DAYS, key=f"{key}-date"))
    if st.button(plain(f"Move {these}"), type="primary", key=f"{key}-moved"):
        changes.make(
            lambda con: playtests.move_games(con, ids, target or playtests.create(con, plan)), f"Moved {these}."
        )
