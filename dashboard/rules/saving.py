"""Saving a rule set from the editor or from a file, renaming it and deleting it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.rules import glance
from dashboard.rules.controls import bound
from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import bullets, plain
from engine.core.errors import RulesError
from engine.core.rule_set_notes import MOST_LETTERS
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.games.register import game_of
from engine.review.overview.aimed_measures import measures_of
from engine.rulesets import rule_forms
from engine.rulesets.catalogue import Catalogue, is_built_in
from engine.rulesets.drafting import RulesDraft
from engine.store import rule_sets


def offer_toml(rules: Rules, key: str) -> None:
    book = user_store().ask(rule_sets.catalogue)
    file, kind = book.file_name(rules, ".toml"), "application/toml"
    st.download_button(
        "Download as TOML", book.toml(rules), file, kind, key=key, on_click="ignore", icon=":material/download:"
    )


def _go_to(con: Connection, rules: Rules | None) -> str:
    """Returns the word that it is saved."""
    name = rules and rule_sets.catalogue(con).address(rules)
    address.change({**dict.fromkeys(address.FILTERS), "rules": name, "tab": None})
    return f"Saved {rules.name}." if rules else ""


def _ask_why(rules: Rules, why: Mapping[str, Any], watch: Mapping[str, Any]) -> tuple[str, str]:
    """`why` and `watch` are each control's key and state."""
    labels = {name: measure.label for name, measure in measures_of(rules).items()}
    said = st.text_area(
        "Why this change?", height=68, max_chars=MOST_LETTERS, placeholder="What went wrong at the table?", **why
    )
    chosen = st.selectbox(
        "Which measure should move?", labels, format_func=labels.__getitem__, placeholder="None in particular", **watch
    )
    return said, chosen or ""


def _may_take(book: Catalogue, parent: Rules | None, rules: Rules, in_use: Mapping[str, int], key: str) -> Rules | None:
    """The rule set as it will be stored, once a name that is taken has been questioned."""
    holders = book.holders(rules.bare_name)
    if not holders:
        return book.placed(rules)
    last, kept = holders[-1], book.placed(rules.replaced({"name": holders[-1].bare_name}))
    if kept.name in book.rule_sets:
        return kept
    if last.design != rules.design:
        st.error(plain(f"The name {quoted(rules.bare_name)} is taken by {game_of(last).title}. Choose another."))
        return None
    games = sum(in_use.get(one.name, 0) for one in holders)
    old = f"The {count(games, 'game')} played so far will keep the old rules" if games else "The old one stays too"
    if parent in holders and parent and not is_built_in(parent):
        st.caption(plain(f"It will be saved as {kept.name}. {old}."))
        return kept
    st.warning(plain(f"The name {quoted(rules.bare_name)} is taken. Choose another, or make this its next version."))
    return kept if st.checkbox(plain(f"Save it as {kept.name}. {old}."), key=f"{key}-as-{kept.name}") else None


def offer_to_save(
    book: Catalogue,
    draft: RulesDraft,
    rules: Rules | None,
    in_use: Mapping[str, int],
    key: str,
    forget: Callable[[], None],
) -> None:
    """`rules` is None while the draft has a problem. With no rule changed, only what is confirmed is left to save."""

    def part(name: str, value: object) -> dict[str, Any]:
        return bound(f"{key}-{name}", value, partial(setattr, draft, name))

    base, kept, confirmed, why, watch = draft.base, None, draft.confirmed, "", ""
    if changed := rules is None or rules.signature != base.signature:
        watched = draft.watch if draft.watch in measures_of(rules or base) else None
        why, watch = _ask_why(rules or base, part("why", draft.why), {"index": None, **part("watch", watched)})
    name = st.text_input("Name", **part("name", book.next_name(base) if draft.name is None else draft.name))
    untouched = not changed and name == book.next_name(base)
    only_rulings = untouched and set(confirmed) != set(base.notes.confirmed)
    try:
        named = rules and rules.replaced({"name": rule_forms.tidy_name(name)})
        kept = _may_take(book, base, named, in_use, key) if named and not untouched else None
    except RulesError:
        st.error("Give it a name of 1 to 60 characters, with no @: Facedown numbers the versions itself.")
    if kept and kept.name in book.rule_sets:
        if changed:
            st.caption(plain(f"These are just the rules of {kept.name}, which is here already."))
        kept = None
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "Save the rulings" if only_rulings else "Save the rule set"
        pressed = st.button(label, f"{key}-save", type="primary", disabled=not (kept or only_rulings))
        if changed:
            st.button("Start again", f"{key}-again", on_click=forget, type="tertiary", icon=":material/undo:")
    if not pressed or rules is None:
        return
    forecast = glance.forecast(base, rules)

    def save(con: Connection) -> str:
        if only_rulings or not kept:
            saved = rule_sets.note(con, base, base.notes._replace(confirmed=confirmed))
        else:
            saved = rule_sets.save_version(con, base, rules, kept.bare_name, why, watch, forecast)
        forget()
        return _go_to(con, saved)

    if kept or only_rulings:
        changes.make(save)


def offer_more(book: Catalogue, rules: Rules, in_use: Mapping[str, int]) -> None:
    with st.popover("More", key=changes.fresh("rules-more")), st.container(width=340):
        if not is_built_in(rules):
            _offer_upkeep(book, rules)
        offer_toml(rules, "toml")
        _offer_upload(book, in_use)


def _offer_upload(book: Catalogue, in_use: Mapping[str, int]) -> None:
    upload = st.file_uploader("A rule set as a TOML file", key=changes.fresh("rule-upload"), max_upload_size=1)
    if upload is None:
        return
    try:
        rules = book.parse(upload.getvalue(), upload.name)
    except RulesError as error:
        st.error(plain(error))
        return
    parent = book.rule_sets[rules.notes.parent]
    st.markdown(bullets(rule_forms.changes(parent, rules)))
    kept = _may_take(book, parent, rules, in_use, "upload")
    if kept and kept.name in book.rule_sets:
        st.caption(plain(f"These are the rules of {kept.name}. Only its notes will be taken."))
    if st.button("Save this file's rule set", "save-upload", type="primary", disabled=not kept) and kept:
        changes.make(lambda con: _go_to(con, rule_sets.keep(con, kept)[1]))


def _offer_upkeep(book: Catalogue, rules: Rules) -> None:
    """Changing what is said of a saved rule set, renaming it and deleting it."""
    key = changes.fresh(f"upkeep-{rules.name}")
    with st.form(key, border=False):
        name = st.text_input("Rename it", rules.bare_name, help="Sheets that have the old name still import.")
        at = {measure: at for at, measure in enumerate(measures_of(rules))}.get(rules.notes.watch)
        why, watch = _ask_why(
            rules, {"value": rules.notes.why, "key": f"{key}-why"}, {"index": at, "key": f"{key}-watch"}
        )
        pressed = st.form_submit_button("Save")

    def save(con: Connection) -> str:
        saved = rule_sets.tell(con, rules, {"why": why, "watch": watch})
        if (new := rule_forms.tidy_name(name)) != rules.bare_name:
            saved = rule_sets.rename(con, saved, new)
        return _go_to(con, saved)

    def delete(con: Connection) -> str:
        rule_sets.delete(con, rules)
        _go_to(con, book.parent(rules))
        return f"Deleted {rules.name}."

    if pressed:
        changes.make(save)
    if reason := user_store().ask(rule_sets.why_kept, rules):
        st.caption(plain(reason))
    elif st.checkbox(plain(f"Delete {rules.name}"), key=f"{key}-sure") and st.button("Delete it for good"):
        changes.make(delete)
