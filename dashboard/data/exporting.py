"""Taking games out as a file."""

import datetime as dt
from functools import partial

import streamlit as st

from dashboard.shell.scope import open_page, page_head
from engine.core.words import count
from engine.intake.exporting import log
from engine.sheets.export.writing import FORMATS
from engine.store import listing
from engine.store.database import Store
from engine.store.selection import Filter


def show_export(store: Store) -> None:
    if not (stored := sum(store.ask(listing.rule_sets_in_use).values())):
        page_head()
        st.info("There are no games of yours to export yet. Import a sheet or play a game, or restore a backup below.")
        return
    scope = open_page(charts=False)
    st.header("Export", anchor="export")
    st.write("A row for each bid or card, with notes and rule sets. An export imports again as the same games.")
    parts = {f"Everything: {count(stored, 'game')}": Filter()}
    if not scope.samples:
        passing = count(scope.census.games + scope.census.left_out, "game")
        parts[f"The rule set and filters above: {passing}"] = scope.filter
    chosen = parts[st.radio("Which games", parts, horizontal=True)]
    with st.container(horizontal=True):
        for ending, (title, mime, _) in FORMATS.items():
            file, make = f"facedown-{dt.date.today()}.{ending}", partial(_file, store, chosen, ending)
            st.download_button(f"Download {title}", make, file, mime, on_click="ignore", icon=":material/download:")


def _file(store: Store, chosen: Filter, ending: str) -> bytes:
    return FORMATS[ending].write(log(store, chosen))
