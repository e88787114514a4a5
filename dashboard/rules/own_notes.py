"""What a rulebook opens with, and the rules that advice must leave alone. Neither makes a new version."""

from collections.abc import Mapping

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.widgets import changes
from engine.core.rule_set_notes import TEXTS
from engine.core.rules import Rules
from engine.rulesets.differences import wordings
from engine.store import rule_sets


def _save(rules: Rules, said: Mapping[str, object]) -> None:
    def save(con: Connection) -> str:
        rule_sets.tell(con, rules, said)
        return f"Saved for {rules.name} and the versions made from it."

    changes.make(save)


def show_title_page(rules: Rules) -> None:
    st.caption("The rulebook, the kit and invitations open with these, so strangers will read them.")
    with st.form(f"title-{rules.name}", border=False, width=640):
        said = {
            key: control(label, getattr(rules.notes, key), max_chars=TEXTS[key], placeholder=hint)
            for key, control, label, hint in (
                ("title", st.text_input, "Title", "What players call the game"),
                ("author", st.text_input, "Author", ""),
                ("contact", st.text_input, "Contact", "Where playtesters can reach you"),
                ("pitch", st.text_area, "Pitch", "A sentence or two that make somebody want to play"),
            )
        }
        if st.form_submit_button("Save", type="primary"):
            _save(rules, said)


def show_locks(rules: Rules) -> None:
    labels = {key: wording.label for key, wording in wordings(rules).items()}
    locked = [key for key in rules.notes.keep if key in labels]
    chosen = st.multiselect(
        "Never change",
        labels,
        locked,
        labels.__getitem__,
        f"keep-{rules.name}-{locked}",
        placeholder="Rules that advice must leave as they are",
        width=768,
    )
    if chosen != locked:
        _save(rules, {"keep": chosen})
