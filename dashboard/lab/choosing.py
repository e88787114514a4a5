"""The rule set that the lab or advice works on."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.rules.overview import choose
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.shell.scope import offer_others
from engine.core.rules import Rules
from engine.rulesets.catalogue import Catalogue
from engine.store import listing, rule_sets


def chosen_rules(head: DeltaGenerator) -> tuple[Catalogue, Rules]:
    """The address is pinned to it: saving a change makes a newer version, which a bare name would then mean."""
    with user_store().read() as con:
        book, in_use = rule_sets.catalogue(con), listing.rule_sets_in_use(con)
    with head:
        rules = choose(book, in_use, address.page())
    offer_others(rules, book, [book.rule_sets[name] for name in in_use])
    if st.query_params.get("rules") != (pinned := book.pinned(rules)):
        address.change({"rules": pinned})
    return book, rules
