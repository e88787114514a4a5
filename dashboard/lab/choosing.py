"""The rule set that the lab or advice works on."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.shell import address
from dashboard.shell.scope import choose_rules, offer_others
from engine.core.rules import Rules
from engine.rulesets.catalogue import Catalogue


def chosen_rules(head: DeltaGenerator) -> tuple[Catalogue, Rules]:
    """The address is pinned to it: saving a change makes a newer version, which a bare name would then mean."""
    with head:
        book, in_use, rules = choose_rules()
    offer_others(rules, book, [book.rule_sets[name] for name in in_use])
    if st.query_params.get("rules") != (pinned := book.pinned(rules)):
        address.change({"rules": pinned})
    return book, rules
