"""A rule set in plain words, with its rulings marked."""

from html import escape
from itertools import groupby

import streamlit as st

from dashboard.shell import frame
from engine.core.rules import Clause, Rules
from engine.games.register import game_of

_TAG = '<span class="fd-ruling-tag">Our ruling</span> '


def _item(clause: Clause) -> str:
    if clause.ruling:
        return f'<li class="fd-ruling">{_TAG}{escape(clause.text)}</li>'
    return f"<li>{escape(clause.text)}</li>"


def show_rules(rules: Rules) -> None:
    parts = "".join(
        f"<section><h3>{escape(heading)}</h3><ul>{''.join(map(_item, clauses))}</ul></section>"
        for heading, clauses in groupby(game_of(rules).explain(rules), lambda clause: clause.heading)
    )
    frame.style("records.css")
    st.caption(
        "All of this is Facedown's wording. A line marked “Our ruling” is not the designer's rule: it fills a gap, "
        "where the designer's post is silent or can be read in two ways."
    )
    st.html(f'<div class="fd-rules">{parts}</div>')
