"""A rule set in plain words, changing it, its aims and its history."""

import streamlit as st

from dashboard.rules import own_notes, reading, saving
from dashboard.rules.editor import show_editor
from dashboard.shell import frame
from dashboard.shell.scope import choose_rules, page_head
from dashboard.widgets.tabs import open_tab

TABS = {"rulebook": "Rulebook", "edit": "Change it", "aims": "Aims", "title": "Title page", "history": "History"}

frame.style("rules.css")
with page_head().container(horizontal=True, vertical_alignment="bottom", width="content"):
    book, in_use, rules = choose_rules()
    saving.offer_more(book, rules, in_use)
tab, place = open_tab("rules", TABS)
with place:
    if tab == "rulebook":
        reading.show_rule_set(book, rules, in_use.get(rules.name, 0))
    elif tab == "edit":
        show_editor(book, rules, in_use)
    elif tab == "aims":
        st.caption("Findings and advice judge the game by these. They pass on to its next versions.")
        own_notes.show_aims(rules)
        own_notes.show_locks(rules)
    elif tab == "title":
        own_notes.show_title_page(rules)
    else:
        reading.show_history(book, rules)
