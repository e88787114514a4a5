"""A rule set's rulebook: as players get it, or with what is new and Facedown's own decisions marked."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import frame
from engine.core.paths import TABLE_ASSETS
from engine.core.rules import Clause, Rules
from engine.games.register import game_of
from engine.rulesets.differences import open_rulings
from engine.rulesets.rulebook import rulebook
from engine.rulesets.rulebook_html import fragment

_RULING = Markup(' <span class="fd-ruling-tag">Our ruling</span>')
_NEW = Markup('<span class="fd-new-tag">New</span> ')


def _show(html: Markup) -> None:
    for sheet in ("table.css", "rulebook.css"):
        frame.style(sheet, TABLE_ASSETS)
    st.html(html)


def show_rulebook(rules: Rules) -> None:
    _show(fragment(rulebook(rules)))


def show_rules(rules: Rules, parent: Rules | None = None, whole: bool = True) -> None:
    """Unless `whole`, it has no cover and no examples."""

    def marked(clause: Clause) -> Markup:
        return _NEW * (clause.text not in old) + clause.text + _RULING * (clause.ruling in ours)

    old, ours = {clause.text for clause in game_of(rules).explain(parent or rules)}, open_rulings(rules)
    frame.style("rules.css")
    if ours:
        st.caption("A ruling is Facedown's answer where the game's author left a gap. Players see no such marks.")
    _show(fragment(rulebook(rules, examples=whole), whole, marked))
