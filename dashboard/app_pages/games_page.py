"""The games: a list, how close they were, and each one's replay."""

import streamlit as st

from dashboard.games.deleted_games import show_deleted
from dashboard.games.game_list import show_list
from dashboard.games.replay import show_replay
from dashboard.shell.scope import Scope, open_page
from dashboard.widgets.game_links import address_of
from dashboard.widgets.tabs import Panel, show_tabs
from engine.games.register import game_of
from engine.review.game import closeness
from engine.review.overview import overview_sections
from engine.review.players import opinions


def show_games(scope: Scope) -> None:
    total, unit = scope.census.games + scope.census.left_out, game_of(scope.rules).score_unit
    st.header("Which game would you like to step through?", anchor="list")
    show_list(scope.store, scope.filter, total, unit, address_of(scope), "games")


if "game" in st.query_params:
    show_replay()
else:
    # With nothing to list the page stops early, which is just when deleted games are wanted. So they are drawn first.
    top = st.container()
    show_deleted()
    with top:
        scope = open_page()
        decided = [closeness.DECIDED] if game_of(scope.rules).refereed else []
        tabs = [closeness.CLOSENESS, *decided, overview_sections.ENDINGS, opinions.TAB]
        show_tabs(scope, "games", [Panel("list", "All games", show_games), *tabs])
