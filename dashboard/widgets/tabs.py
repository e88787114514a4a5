"""A page's questions as tabs. Only the open one is asked, and `?tab=` or an anchor opens it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import streamlit as st

from dashboard.shell import address, frame
from dashboard.shell.scope import Scope
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Tab


class Panel(NamedTuple):
    """A tab that draws itself, since it has controls."""

    key: str
    label: str
    draw: Callable[[Scope], None]
    anchors: tuple[str, ...] = ()


@cache
def _script() -> str:
    return (frame.ASSETS / "anchors.js").read_text(encoding="utf-8")


def show_tabs(scope: Scope, page: str, tabs: Sequence[Tab | Panel]) -> None:
    if not tabs:
        return
    homes = {anchor: tab for tab in tabs for anchor in tab.anchors} | {tab.key: tab for tab in tabs}
    asked = st.query_params.get("tab", "")
    opened, place = homes.get(asked, tabs[0]), st.container()
    if len(tabs) > 1:
        labels, key = {plain(tab.label): tab.key for tab in tabs}, f"tabs-{page}"
        st.session_state[key] = plain(opened.label)
        places = place.tabs(
            [*labels], key=key, on_change=lambda: address.change({"tab": labels[st.session_state[key]]})
        )
        place = places[tabs.index(opened)]
    with place:
        _show(opened, scope)

    def follow() -> None:
        address.change({"tab": st.session_state["anchors"].get("anchor")})

    data = {"tabs": {anchor: tab.key for anchor, tab in homes.items()}, "open": opened.key, "asked": asked}
    st.components.v2.component("facedown_anchors", js=_script())(key="anchors", data=data, on_anchor_change=follow)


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
