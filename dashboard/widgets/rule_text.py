"""A rule set in plain words, with what is new and Facedown's rulings marked."""

from itertools import groupby

import streamlit as st
from markupsafe import Markup

from dashboard.shell import frame
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.rulesets.differences import open_rulings

_RULING = Markup(' <span class="fd-ruling-tag">Our ruling</span>')
_NEW = Markup('<span class="fd-new-tag">New</span> ')


def show_rules(rules: Rules, parent: Rules | None = None) -> None:
    game, ours = game_of(rules), open_rulings(rules)
    old = {clause.text for clause in game.explain(parent or rules)}
    parts = Markup().join(
        Markup("<section><h3>{}</h3><ul>{}</ul></section>").format(
            heading,
            Markup().join(
                Markup("<li>{}{}{}</li>").format(_NEW * (one.text not in old), one.text, _RULING * (one.ruling in ours))
                for one in clauses
            ),
        )
        for heading, clauses in groupby(game.explain(rules), lambda clause: clause.heading)
    )
    frame.style("rules.css")
    st.html(Markup('<div class="fd-rules">{}</div>').format(parts))
    if ours:
        st.caption("A ruling of ours is not the designer's rule. It fills a gap, where the post is silent or unclear.")
