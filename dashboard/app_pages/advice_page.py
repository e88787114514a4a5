"""What to change before the next playtest."""

import streamlit as st

from dashboard.advice.consulting import show_consultation
from dashboard.lab.choosing import chosen_rules
from dashboard.shell import frame
from dashboard.shell.scope import page_head

book, rules = chosen_rules(head := page_head())
with head:
    frame.style("advice.css")
with st.container(key="advice"):
    show_consultation(book, rules)
