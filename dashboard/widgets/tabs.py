"""A page's questions as tabs. Only the open one is asked, and `?tab=` opens it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.shell import address
from dashboard.shell.scope import Scope, open_page
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Tab
from engine.games.register import game_of


class Panel(NamedTuple):
    """A tab that draws itself, since it has controls."""

    key: str
    label: str
    draw: Callable[[Scope], None]


def open_tab(page: str, labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Draw the tabs, given by their keys in the address. Returns the open one's key, and its place."""
    asked, place = st.query_params.get("tab", ""), st.container()
    opened = asked if asked in labels else next(iter(labels))
    if len(labels) == 1:
        return opened, place
    keys, widget = {plain(label): key for key, label in labels.items()}, f"tabs-{page}"
    st.session_state[widget] = plain(labels[opened])
    places = place.tabs([*keys], key=widget, on_change=lambda: address.change({"tab": keys[st.session_state[widget]]}))
    return opened, places[[*labels].index(opened)]


def show_tabs(scope: Scope, page: str, tabs: Sequence[Tab | Panel]) -> None:
    if not tabs:
        return
    opened, place = open_tab(page, {tab.key: tab.label for tab in tabs})
    tab = next(tab for tab in tabs if tab.key == opened)
    with place:
        if isinstance(tab, Panel):
            tab.draw(scope)
            return
        with scope.source() as source:
            section = tab.question(source)
        if section is None:
            st.caption("These games' record holds nothing on this yet.")
        else:
            show_section(section, scope, opening=True)


def show_view(solved: Panel | None = None) -> None:
    """A page whose questions the game gives. `solved` is a further tab, for rule sets that can be solved."""
    scope, page = open_page(), address.page()
    game = game_of(scope.rules)
    more = [solved] if solved and game.solver and not game.solver.obstacle(scope.rules) else []
    show_tabs(scope, page, [*game.pages.tabs(page, scope.rules), *more])
