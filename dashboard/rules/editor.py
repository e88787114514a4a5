"""Making a rule set, with a form or from a TOML file."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell import address
from dashboard.widgets import changes
from dashboard.widgets.table import show_deck
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count
from engine.games import rule_forms
from engine.games.rule_forms import Field
from engine.games.rulebook import Rulebook, built_in
from engine.store import rule_sets


def offer_toml(rules: Rules, key: str) -> None:
    file = re.sub(r"[^\w-]+", "-", rules.name).strip("-") or "rules"
    st.download_button(
        "Download as TOML",
        rules.to_toml(),
        f"{file}.toml",
        "application/toml",
        key=key,
        on_click="ignore",
        icon=":material/download:",
    )


def _control(field: Field, key: str) -> Any:
    """A label carries its key, since findings, errors and TOML files speak of keys."""
    label, hint = f"{field.label} `{field.key}`", field.hint or None
    if field.kind == "switch":
        return st.checkbox(label, field.value, key, hint)
    if field.kind == "choice":
        options = list(field.choices)
        return st.radio(label, options, options.index(field.value), field.choices.__getitem__, key, hint)
    if field.kind == "number":
        return st.number_input(label, field.least, field.most, field.value, key=key, help=hint)
    if field.kind == "counts":
        st.markdown(label)
        with st.container(horizontal=True):
            return {
                kind: st.number_input(plain(kind), field.least, field.most, n, key=f"{key}-{kind}", width=140)
                for kind, n in field.value.items()
            }
    typed = (st.text_area if field.optional else st.text_input)(label, field.value, key=key)
    if hint:
        st.caption(hint)
    return typed


def _free_name(book: Rulebook, base: Rules) -> str:
    if base.bare_name not in built_in():
        return base.bare_name
    names = (f"{base.bare_name}-variant{f'-{n}' if n > 1 else ''}" for n in range(1, len(book.rule_sets) + 2))
    return next(name for name in names if name not in book.rule_sets)


def show_form(book: Rulebook, base: Rules, in_use: Mapping[str, int]) -> None:
    key = changes.fresh(f"rule-form-{list(book.rule_sets).index(base.name)}")
    form, preview = st.columns([2, 3], gap="medium")
    with form:
        st.caption(plain(f"Starting from {base.name}. To start from another, choose it above."))
        name = st.text_input("Name of the rule set", _free_name(book, base), key=f"{key}-name")
        typed = {field.key: _control(field, f"{key}-{field.key}") for field in rule_forms.fields(base)}
    with preview, st.container(border=True, key="rule-preview"):
        st.subheader("Preview", anchor=False)
        try:
            rules = rule_forms.filled(base, name, typed)
        except RulesError as error:
            st.error(plain(error))
            return
        _preview(book, base, rules, in_use, "form")


def show_upload(book: Rulebook, shown: Rules, in_use: Mapping[str, int]) -> None:
    upload = st.file_uploader("A rule set as a TOML file", key=changes.fresh("rule-upload"), max_upload_size=1)
    if upload is None:
        st.caption("A file names the rule set that it starts from, and the keys that it changes:")
        st.code('name = "mana-cheap-ties"\nextends = "mana"\ntie = "discard"', "toml")
        return
    try:
        rules = book.parse(upload.getvalue(), upload.name)
    except RulesError as error:
        st.error(plain(error))
        return
    _preview(book, shown if shown.design == rules.design else book.named(rules.root), rules, in_use, "upload")


def _fate(book: Rulebook, kept: Rules, in_use: Mapping[str, int]) -> str:
    """What saving will do."""
    if kept.name in book.rule_sets:
        return f"These are just the rules of {kept.name}, which is here already."
    versions = [known.name for known in book.rule_sets.values() if known.bare_name == kept.bare_name]
    if not versions:
        return f"It will be saved as {kept.name}."
    games = sum(in_use.get(name, 0) for name in versions)
    old = f"The {count(games, 'game')} played so far will keep the old rules" if games else "The old one stays too"
    return f"It will be saved as {kept.name}, a new version of {kept.bare_name}. {old}."


def _preview(book: Rulebook, base: Rules, rules: Rules, in_use: Mapping[str, int], key: str) -> None:
    def save(con: Connection) -> str:
        _, stored = rule_sets.keep(con, rules)
        address.change({**dict.fromkeys(address.FILTERS), "rules": rule_sets.rulebook(con).address(stored)})
        st.session_state["rules-saved"] = True
        return f"Saved {stored.name}."

    kept, changed = book.placed(rules), rule_forms.changes(base, rules)
    st.markdown(plain(f"Changed from {base.name}:" if changed else f"No rule differs from {base.name}."))
    if changed:
        st.markdown("\n".join(f"- {plain(line)}" for line in changed))
    st.markdown(plain(_fate(book, kept, in_use)))
    with st.container(horizontal=True):
        saved = st.button("Save the rule set", f"save-{key}", type="primary", disabled=kept.name in book.rule_sets)
        offer_toml(rules, f"toml-{key}")
    if saved:
        changes.make(save)
    show_deck(rules)
