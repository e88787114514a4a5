"""Saving a rule set that the bots tried, and going straight to the table with it."""

from collections.abc import Sequence

import streamlit as st

from dashboard.rules.saving import offer_toml
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.rule_forms import tidy_name
from engine.store import rule_sets


def _play(name: str) -> None:
    address.change({**dict.fromkeys(address.FILTERS), "rules": name})
    navigation.go("play", rules=name)


def offer_to_keep(tool: str, book: Catalogue, parent: Rules, tried: Sequence[Rules]) -> None:
    if not tried:
        return
    rules, box = tried[0], st.container(border=True)
    box.subheader("Try it with people", anchor=False)
    with box.container(horizontal=True, vertical_alignment="bottom"):
        if len(tried) > 1:
            rules = st.selectbox("Rule set that was tried", tried, format_func=lambda one: one.name, width=250)
        if known := next((one for one in book.rule_sets.values() if one.signature == rules.signature), None):
            if st.button(plain(f"Play {known.name}"), icon=":material/playing_cards:", type="primary"):
                _play(book.address(known))
            offer_toml(known, f"toml-{tool}")
            return
        name = st.text_input("Name to save it by", rules.name, max_chars=60, width=230)
        playing = st.button("Save and play", icon=":material/playing_cards:", type="primary")
        saving = st.button("Save", icon=":material/save:")
        offer_toml(rules, f"toml-{tool}")
    if playing or saving:
        try:
            with user_store().write() as con:
                kept = rule_sets.save_version(con, parent, rules, tidy_name(name))
                kept_as = rule_sets.catalogue(con).address(kept)
        except FacedownError as error:
            box.error(plain(error))
            return
        if playing:
            _play(kept_as)
        changes.announce(f"Saved {kept.name}.")
        st.rerun()
