"""The pages: their addresses, titles and icons, the rule sets that each applies to, and the ways to them."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.store import listing, rule_sets


class Page(NamedTuple):
    group: str
    title: str
    icon: str
    applies: Callable[[Rules], bool] = lambda rules: True
    needs: str = ""


def _view(page: str) -> Callable[[Rules], bool]:
    return lambda rules: bool(game_of(rules).pages.tabs(page, rules))


def _refereed(rules: Rules) -> bool:
    return game_of(rules).refereed


PAGES = {
    "overview": Page("", "Overview", "dashboard"),
    "play": Page("Record", "Play", "playing_cards"),
    "import": Page("Record", "Import", "upload_file"),
    "games": Page("Record", "Games", "list_alt"),
    "playtests": Page("Record", "Playtests", "event_note"),
    "data": Page("Record", "Export and backup", "save"),
    "bids": Page("Review", "Bids", "grid_on", _view("bids")),
    "ties": Page("Review", "Ties", "balance", _view("ties")),
    "powers": Page("Review", "Powers", "local_fire_department", _view("powers")),
    "modifiers": Page("Review", "Modifiers", "waves", _view("modifiers")),
    "players": Page("Review", "Players", "group"),
    "advice": Page("Experiment", "Advice", "lightbulb", _refereed, "referee for bots to play by"),
    "compare": Page("Experiment", "Compare", "compare_arrows"),
    "lab": Page("Experiment", "Lab", "science", _refereed, "referee for bots to play by"),
    "rules": Page("Experiment", "Rules", "menu_book"),
}
"""By address. Each is drawn by the file of its name in `app_pages`."""
_SEATS = Page("Review", "Seats", "chair")
"""What is left of Powers where there are none, but somebody goes first."""


def file(page: str) -> str:
    return f"app_pages/{page}_page.py"


def offered(page: str, rules: Rules) -> Page | None:
    """The page as the menu lists it for a rule set."""
    if PAGES[page].applies(rules):
        return PAGES[page]
    return _SEATS if page == "powers" and game_of(rules).pages.tabs(page, rules) else None


def link(page: str, label: str | None = None, /, **query: str) -> None:
    """With the page's icon, and its title unless there is a `label`."""
    st.page_link(file(page), label=label, icon=f":material/{PAGES[page].icon}:", query_params=query)


def go(page: str, /, **query: str) -> None:
    st.switch_page(file(page), query_params=query)


def _rules_shown() -> Rules | None:
    """Those in the address, else the last to get a game. Any fault is left for the page to tell."""
    with suppress(FacedownError), user_store().read() as con:
        book = rule_sets.catalogue(con)
        if asked := address.rules_name():
            return book.named(asked)
        return book.rule_sets[next(iter(listing.rule_sets_in_use(con) or book.rule_sets))]
    return None


def run() -> None:
    """Draw the menu, and the page that the address names."""
    rules = _rules_shown()
    menu: dict[str, list[st.Page]] = {}
    for page, usual in PAGES.items():
        shown = offered(page, rules) if rules else usual
        group, title, icon, *_ = shown or usual
        entry = st.Page(
            file(page), title=title, icon=f":material/{icon}:", url_path=page, default=page == "overview",
            visibility="visible" if shown else "hidden",
        )  # fmt: skip
        menu.setdefault(group, []).append(entry)
    opened = st.navigation(menu, expanded=True)
    st.session_state["page"], st.session_state["page-title"] = opened.url_path or "overview", opened.title
    changes.show_notice()
    opened.run()
