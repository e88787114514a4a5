"""A list of games, a page at a time, with boxes to tick and what can be done to those ticked."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from dashboard.games.game_actions import show_actions
from dashboard.widgets import changes
from dashboard.widgets.game_links import link_to_game
from dashboard.widgets.text import dotted, plain
from engine.core.words import count
from engine.review.game import result_words
from engine.review.players.opinions import course
from engine.store import listing
from engine.store.database import Store
from engine.store.editing import remarks
from engine.store.selection import Filter

PAGE_SIZE = 10
_MOST_NOTES = 4


def turn_pages(key: str, total: int) -> int:
    """Draw the page numbers, if there is more than one page. Returns how many rows come before the chosen one."""
    pages = math.ceil(total / PAGE_SIZE)
    if pages < 2:
        return 0
    if st.session_state.get(key, 1) > pages:
        st.session_state[key] = pages
    return (st.pagination(pages, key=key, max_visible_pages=5) - 1) * PAGE_SIZE


def show_list(
    store: Store, chosen: Filter, total: int, unit: str, filters: Mapping[str, str], key: str, said: bool = False
) -> None:
    """The newest first. With `said`, each game has its ratings, comments and notes. Sample games are only listed."""
    editable = "samples" not in filters
    rows, foot = st.container(gap=None), st.container(horizontal=True, vertical_alignment="center")
    skip = turn_pages(f"{key}-page", total)
    with store.read() as con:
        games = listing.games(con, chosen, PAGE_SIZE, skip).to_dicts()
        words = remarks.said_of(con, [game["game_id"] for game in games]) if said else {}
    # Streamlit forgets a box that is not drawn, so the ticks of all pages are kept here, until the list changes.
    held = changes.fresh(f"{key}-ticked")
    if st.session_state.get(held, (None,))[0] != chosen:
        st.session_state[held] = chosen, {}
    ticked: dict[int, Mapping[str, Any]] = st.session_state[held][1]

    def tick(some: Sequence[Mapping[str, Any]], on: bool) -> None:
        for game in some:
            ticked.pop(game["game_id"], None)
        ticked.update({game["game_id"]: game for game in some if on})

    for game in games:
        game_id, box = game["game_id"], changes.fresh(f"tick-{game['game_id']}")
        with rows.container(horizontal=True, wrap=False, gap="xsmall", key=f"game-row-{game_id}"):
            if editable:
                st.session_state[box] = on = game_id in ticked
                name = plain(f"Select game {game['game']}")
                st.checkbox(name, key=box, label_visibility="collapsed", on_change=tick, args=([game], not on))
            with st.container(gap=None):
                show_game(game, unit, filters, playtest=not said)
                _show_said(words.get(game_id, ()))
    if editable and games:
        with foot:
            more = any(game["game_id"] not in ticked for game in games)
            label, args = ("Select all shown", (games, True)) if more else ("Select none", ([*ticked.values()], False))
            st.button(label, type="tertiary", on_click=tick, args=args, key=f"{key}-all")
            if ticked:
                show_actions([*ticked.values()], key)
            if elsewhere := len(ticked.keys() - {game["game_id"] for game in games}):
                st.caption(f"With {count(elsewhere, 'game')} ticked on other pages.", width="content")
            elif not ticked:
                st.caption("Tick games to move them, leave them out or delete them.", width="content")


def show_game(game: Mapping[str, Any], unit: str, filters: Mapping[str, str], playtest: bool = True) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        link_to_game(game, filters)
        st.markdown(plain(result_words.scores(game)), width="content")
        for tag, holds in (
            ("With bots", game["with_bots"] and "samples" not in filters),
            ("Scores only", game["scores_only"]),
            ("Kept in part", game["slip"] is not None),
            ("Left out", game["left_out"] is not None),
        ):
            if holds:
                st.badge(tag, color="orange" if tag == "Left out" else "gray")
    reason = game["left_out"] and f"left out: {game['left_out']}"
    version = game["version"] and f"version {game['version']}"
    day = game["other_day"] and f"played {game['date']}"
    if details := dotted(playtest and game["playtest"], day, version, course(game, unit), reason):
        st.caption(details)


def _show_said(said: Sequence[remarks.Said]) -> None:
    rated, notes = [one for one in said if one.rated], [one for one in said if not one.rated]
    lines = [
        f"**{plain(one.about)}**{f' ({one.marks})' if one.marks else ''}"
        + (f": “{plain(one.text)}”" if one.text else "")
        for one in (*rated, *notes[:_MOST_NOTES])
    ]
    if len(notes) > _MOST_NOTES:
        lines.append(f"And {count(len(notes) - _MOST_NOTES, 'more note')} in the replay.")
    if lines:
        with st.container(key=f"said-{said[0].game_id}"):
            st.markdown("  \n".join(lines))
