"""A rule set in plain words, changing it, its aims and its history."""

import streamlit as st

from dashboard.rules import overview
from dashboard.rules.aims import show_aims
from dashboard.rules.editor import show_editor
from dashboard.rules.history import show_history
from dashboard.rules.own_notes import show_locks, show_title_page
from dashboard.shell import address, frame
from dashboard.shell.database import user_store
from dashboard.shell.scope import page_head
from engine.store import listing, rule_sets

TABS = {"": "Rulebook", "edit": "Change it", "aims": "Aims", "title": "Title page", "history": "History"}


def turned() -> None:
    address.change({"tab": next(tab or None for tab, title in TABS.items() if title == st.session_state["rules-tab"])})


head = page_head()
with user_store().read() as con:
    book, in_use = rule_sets.catalogue(con), listing.rule_sets_in_use(con)
with head:
    frame.style("rules.css")
    rules = overview.choose(book, in_use)
st.session_state["rules-tab"] = TABS.get(st.query_params.get("tab", ""), TABS[""])
words, form, aims, title, history = st.tabs(list(TABS.values()), key="rules-tab", on_change=turned)
if words.open:
    with words:
        overview.show_rule_set(book, rules)
if form.open:
    with form:
        show_editor(book, rules, in_use)
if aims.open:
    with aims:
        st.caption("Findings and advice judge the game by these. They pass on to its next versions.")
        show_aims(rules)
        show_locks(rules)
if title.open:
    with title:
        show_title_page(rules)
if history.open:
    with history:
        show_history(book, rules)
