"""What to change before the next playtest."""

import streamlit as st

from dashboard.advice.consulting import show_consultation
from dashboard.rules.overview import choose
from dashboard.shell import frame
from dashboard.shell.database import user_store
from dashboard.shell.scope import page_head
from dashboard.widgets import changes
from engine.store import listing, rule_sets

changes.show_notice()
head = page_head("Advice")
with user_store().read() as con:
    book, in_use = rule_sets.catalogue(con), listing.rule_sets_in_use(con)
with head:
    frame.style("advice.css")
    rules = choose(book, in_use, "advice")
with st.container(key="advice"):
    show_consultation(book, rules)
