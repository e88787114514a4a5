"""Choosing a rule set, and reading it."""

from collections.abc import Mapping

import streamlit as st

from dashboard.invitations.inviting import offer_invitation
from dashboard.rules import handing_out, saving
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.shell.scope import Scope
from dashboard.widgets import changes
from dashboard.widgets.rule_text import show_rules
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.games.register import game_of
from engine.review.compare.version_history import changed_from
from engine.review.overview.overview_sections import rulings
from engine.rulesets import rule_forms
from engine.rulesets.catalogue import Catalogue, built_in, is_built_in
from engine.store import listing
from engine.store.selection import Filter


def choose(book: Catalogue, in_use: Mapping[str, int], page: str = "rules") -> Rules:
    """Any rule set can be chosen here, with games or without."""
    own = [name for name in reversed(book.rule_sets) if name not in built_in()]
    names = dict.fromkeys((*in_use, *own, *built_in()))
    rules = book.rule_sets[next(iter(names))]
    if asked := address.filters().get("rules"):
        try:
            rules = book.named(asked)
        except RulesError:
            st.warning(plain(f"There is no rule set called {quoted(asked)}. Choose one here."))

    labels = {book.address(book.rule_sets[name]): f"{name} ({count(in_use.get(name, 0), 'game')})" for name in names}
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        tied = address.bound("rules", book.address(rules), ("playtest", "player"))
        st.selectbox("Rule set", labels, format_func=labels.__getitem__, width=240, **tied)
        if page != "rules":
            return rules
        with st.popover("More", key=changes.fresh("rules-more")), st.container(width=340):
            if not is_built_in(rules):
                saving.offer_upkeep(book, rules)
            saving.offer_toml(rules, "toml")
            saving.offer_upload(book, in_use)
    return rules


def show_rule_set(book: Catalogue, rules: Rules) -> None:
    game, parent = game_of(rules), book.parent(rules)
    changed = rule_forms.changes(parent, rules) if parent else []
    text = f"{rules.name} is {'a built-in' if is_built_in(rules) else 'your own'} rule set"
    text += f" for {rules.seats} players." if game.refereed else ", with no referee."
    if parent:
        text += (
            f" It differs from {parent.name} in {count(len(changed), 'way')}:"
            if changed
            else f" It plays like {parent.name}."
        )
    with st.container(key="answer-rules"):
        st.markdown(plain(text))
    if changed:
        st.markdown("\n".join(f"- {plain(line)}" for line in changed))
    if rules.notes.why:
        st.markdown(f"**Why:** {plain(rules.notes.why)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        handing_out.offer_kit(book, rules)
        offer_invitation(book, rules)
        if changed and not is_built_in(rules):
            handing_out.offer_sharing(book, rules)
        for page, label in (("play", "Play it"), ("lab", "Try it in the lab")) if game.refereed else ():
            navigation.link(page, label, rules=book.address(rules))
    show_rules(rules, changed_from(book, rules))
    if game.rulings:
        _show_rulings(book, rules)


def _show_rulings(book: Catalogue, rules: Rules) -> None:
    chosen = Filter(rules)
    with user_store().read() as con:
        census = listing.census(con, chosen)
    if not census.games:
        return
    scope = Scope(user_store(), False, book, rules, chosen, census, {"rules": book.address(rules)})
    with scope.source() as source:
        section = rulings(source)
    show_section(section, scope)
    with_bots = f" Bots played in {census.with_bots:,} of them." if census.with_bots else ""
    st.caption(f"From all your games of this rule set: {census.games:,}.{with_bots}")
