"""Renaming and merging players."""

from collections.abc import Mapping

import streamlit as st

from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.words import count, listed
from engine.store.editing import players
from engine.store.editing.players import Known, Merge


def _choose(label: str, known: Mapping[int, Known], key: str) -> Known | None:
    def shown(player_id: int) -> str:
        return f"{known[player_id].name} ({count(known[player_id].games, 'game')})"

    chosen = st.selectbox(label, known, index=None, format_func=shown, key=changes.fresh(key))
    return None if chosen is None else known[chosen]


def _rename(known: Mapping[int, Known]) -> None:
    st.subheader("Rename a player", anchor=False)
    player = _choose("Player to rename", known, "rename-player")
    if player and player.former_names:
        st.caption(plain(f"Also known as {listed(player.former_names)}."))
    wanted = st.text_input("New name", key=changes.fresh("new-name"))
    if st.button("Rename", disabled=player is None) and player:
        changes.make(lambda con: f"{player.name} is now {players.rename(con, player.player_id, wanted)}.")


def _merge(known: Mapping[int, Known]) -> None:
    st.subheader("Merge two names of one person", anchor=False)
    gone, kept = _choose("Name to give up", known, "merge-gone"), _choose("Name to keep", known, "merge-kept")
    if gone is None or kept is None:
        return
    try:
        user_store().ask(players.check_merge, gone.player_id, kept.player_id)
    except FacedownError as error:
        st.error(plain(error))
        return

    st.caption(plain(f"{kept.name} will get the {count(gone.games, 'game')} of {gone.name}."))
    if st.button("Merge the players", type="primary"):
        changes.make(lambda con: players.merge(con, gone.player_id, kept.player_id), f"{gone.name} is now {kept.name}.")


def _offer_undo(merged: Merge) -> None:
    said = f"{merged.gone} has {count(merged.games, 'game')} back. Any imported since stay with {merged.kept}."
    label = plain(f"Undo the merge of {merged.gone} into {merged.kept}")
    if st.button(label, key=f"unmerge-{merged.gone_id}", type="tertiary", icon=":material/undo:"):
        changes.make(lambda con: players.undo_merge(con, merged.gone_id), said)


def show_names() -> None:
    with user_store().read() as con:
        known = {player.player_id: player for player in players.everybody(con)}
        merges = players.merges(con)
    with st.expander("Rename or merge players", icon=":material/edit:", key="player-names"):
        st.caption("A change holds for every rule set. Later sheets that use an old name still reach the right player.")
        for column, show in zip(st.columns(2, border=True), (_rename, _merge), strict=True):
            with column:
                show(known)
    for merged in merges:
        _offer_undo(merged)
