"""The pages, their addresses and their menu."""

import streamlit as st

# Each page's address, title and icon.
_MENU: dict[str, list[tuple[str, str, str]]] = {
    "": [("overview", "Overview", "dashboard")],
    "Record": [
        ("play", "Play", "playing_cards"),
        ("import", "Import", "upload_file"),
        ("games", "Games", "list_alt"),
        ("playtests", "Playtests", "event_note"),
        ("data", "Export and backup", "save"),
    ],
    "Review": [
        ("bids", "Bids", "grid_on"),
        ("ties", "Ties", "balance"),
        ("powers", "Powers", "local_fire_department"),
        ("modifiers", "Modifiers", "waves"),
        ("players", "Players", "group"),
    ],
    "Experiment": [
        ("advice", "Advice", "lightbulb"),
        ("compare", "Compare", "compare_arrows"),
        ("lab", "Lab", "science"),
        ("rules", "Rules", "menu_book"),
    ],
}


def file(page: str) -> str:
    """What `st.page_link` and `st.switch_page` take for the page at this address."""
    return f"app_pages/{page}_page.py"


def menu() -> dict[str, list[st.Page]]:
    return {
        group: [
            st.Page(file(page), title=title, icon=f":material/{icon}:", url_path=page, default=page == "overview")
            for page, title, icon in pages
        ]
        for group, pages in _MENU.items()
    }
