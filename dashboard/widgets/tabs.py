"""A page's questions as tabs. Only the open one is asked, and `?tab=` opens it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from dashboard.shell import address
from dashboard.shell.scope import Scope
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Tab


class Panel(NamedTuple):
    """A tab that draws itself, since it has controls."""

    key: str
    label: str
    draw: Callable[[Scope], None]


def show_tabs(scope: Scope, page: str, tabs: Sequence[Tab | Panel]) -> None:
    if not tabs:
        return
    opened, place = next((tab for tab in tabs if tab.key == st.query_params.get("tab")), tabs[0]), st.container()
    if len(tabs) > 1:
        labels, key = {plain(tab.label): tab.key for tab in tabs}, f"tabs-{page}"
        st.session_state[key] = plain(opened.label)
        places = place.tabs(
            [*labels], key=key, on_change=lambda: address.change({"tab": labels[st.session_state[key]]})
        )
        place = places[tabs.index(opened)]
    with place:
        _show(opened, scope)


def _show(tab: Tab | Panel, scope: Scope) -> None:
    if isinstance(tab, Panel):
        tab.draw(scope)
        return
    with scope.source() as source:
        section = tab.question(source)
    if section is None:
        st.caption("These games' record holds nothing on this yet.")
        return
    show_section(section, scope, opening=True)
