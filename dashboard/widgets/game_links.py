"""Short lists of games, each leading to its replay."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from dashboard.shell import navigation
from dashboard.shell.scope import Scope
from dashboard.widgets.text import dotted, plain
from engine.core.words import count
from engine.review.game import result_words
from engine.store import listing

MOST_LISTED = 24


def address_of(scope: Scope) -> dict[str, str]:
    """The filters that a link keeps. Sample games have ids of their own, so their links always say so."""
    return {**scope.filters, "samples": "1"} if scope.samples else dict(scope.filters)


def link_to_game(game: Mapping[str, Any], filters: Mapping[str, str]) -> None:
    """For a row of the games' listing."""
    label = plain(" ".join(f"Game {game['game']}: {result_words.result(game)}".split()))
    query = {**filters, "game": str(game["game_id"])}
    st.page_link(navigation.file("games"), label=label, icon=":material/play_circle:", query_params=query)


def show_games(scope: Scope, game_ids: Sequence[int]) -> None:
    """The latest of these games, with their results. Do not call it while a connection is open for writing."""
    latest = sorted(set(game_ids))[-MOST_LISTED:]
    if not latest:
        st.caption("No game is behind this.")
        return
    games = scope.store.ask(listing.games, latest).to_dicts()
    if len(game_ids) > MOST_LISTED:
        st.caption(f"The latest {MOST_LISTED} of {count(len(game_ids), 'game')}.")
    with st.container(gap=None, height=260 if len(games) > 6 else "content", border=False):
        for game in games:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                link_to_game(game, address_of(scope))
                st.caption(dotted(result_words.scores(game), game["playtest"]), width="content")
