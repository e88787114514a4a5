"""Bringing deleted games back."""

from collections.abc import Sequence

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.games.game_list import PAGE_SIZE, turn_pages
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.game_links import link_to_game
from dashboard.widgets.text import dotted, plain
from engine.core.words import count
from engine.review.game import result_words
from engine.store import listing
from engine.store.editing import restoring
from engine.store.editing.restoring import Standin


def _bring_back(con: Connection, game_ids: Sequence[int], swap: bool) -> str:
    back, held = restoring.restore_games(con, game_ids, swap)
    stayed = f" {count(len(held), 'game')} stayed deleted: a copy or a correction is in the record." if held else ""
    return f"Brought back {count(len(back), 'game')}.{stayed}"


def why_held(standin: Standin) -> str:
    return "it has been imported again since" if standin.identical else "another version stands in its place"


def offer_back(game_id: int, label: str, standin: Standin | None) -> None:
    """A game that has a stand-in comes back only in its place, so it is never counted twice."""
    action = f"Swap game {label} back in" if standin else f"Bring back game {label}"
    hint = "The version in the record is deleted in its turn, and can be brought back too." if standin else None
    if st.button(plain(action), key=f"restore-{game_id}", icon=":material/restore_from_trash:", help=hint):
        if standin and "game" in st.query_params:
            address.change({"game": standin.game_id})  # The two trade contents, and keep their ids.
        changes.make(lambda con: _bring_back(con, [game_id], swap=standin is not None))


def show_deleted() -> None:
    if not (total := user_store().ask(restoring.count_deleted)):
        return
    box = st.expander("Deleted games", icon=":material/delete:", key="deleted-games", on_change="rerun")
    if box.open:
        with box:
            _show_page(total)


def _show_page(total: int) -> None:
    st.caption(f"{count(total, 'game')}, under any rule set. Nothing is ever erased.")
    rows = st.container(gap=None)
    skip = turn_pages("deleted-page", total)
    with user_store().read() as con:
        undone = restoring.last_deleted(con, PAGE_SIZE, skip)
        games = listing.games(con, list(undone)).rows_by_key("game_id", named=True, unique=True, include_key=True)
        standins = restoring.standins(con, list(undone))
        last = restoring.deleted_with(con, next(iter(undone), 0))
    for game_id, with_import in undone.items():
        game, standin = games[game_id], standins.get(game_id)
        why = why_held(standin) if standin else "its import was undone" if with_import else None
        with rows.container(horizontal=True, vertical_alignment="center", key=f"game-row-deleted-{game_id}"):
            with st.container(gap=None):
                link_to_game(game, {})
                st.caption(dotted(result_words.scores(game), game["rules"], game["playtest"], why))
            offer_back(game_id, game["game"], standin)
    if len(last) > 1 and st.button(f"Bring back all {len(last):,} that were deleted with the first one here"):
        changes.make(lambda con: _bring_back(con, last, swap=False))
