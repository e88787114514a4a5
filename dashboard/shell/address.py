"""The filters live in the page's address, and follow the user from page to page."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

FILTERS = ("rules", "version", "playtest", "since", "until", "player", "who", "samples")


def page() -> str:
    return str(st.session_state["page"])


def in_address() -> dict[str, str]:
    return {key: value for key in FILTERS if (value := st.query_params.get(key))}


def rules_name() -> str | None:
    """Before it is known which page is open."""
    return (in_address() or st.session_state.get("filters", {})).get("rules")


def filters() -> dict[str, str]:
    """The filters in the address. The menu drops them, so on a page just reached through it they are put back."""
    found = in_address()
    if not found and st.session_state.get("filters-page") != page():
        found = st.session_state.get("filters", {})
        st.query_params.update(found)
    keep(found)
    return dict(found)


def keep(found: Mapping[str, str]) -> None:
    """Have the menu carry these filters on, from a page that does not show them."""
    st.session_state["filters"], st.session_state["filters-page"] = dict(found), page()


def change(changes: Mapping[str, object]) -> None:
    """Set parts of the address. None takes one out. A version belongs to its rule set, and goes with it."""
    if "rules" in changes:
        changes = {"version": None, **changes}
    for key, value in changes.items():
        if value is None:
            st.query_params.pop(key, None)
        else:
            st.query_params[key] = str(value)
    st.session_state["filters"] = in_address()


def bound(key: str, value: object, also_clear: Sequence[str] = ()) -> dict[str, Any]:
    """The arguments that tie a control to its part of the address."""
    widget = f"filter-{key}"
    st.session_state[widget] = value
    return {"key": widget, "on_change": lambda: change({key: st.session_state[widget], **dict.fromkeys(also_clear)})}


def forget_filters() -> None:
    """So that the next page opens on the games that came in last."""
    change(dict.fromkeys(FILTERS))


def whole_number(key: str) -> int | None:
    text = st.query_params.get(key, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
