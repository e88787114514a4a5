"""Changing a rule set."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby
from pathlib import Path

import streamlit as st

from dashboard.rules import controls, glance, saving
from dashboard.shell.database import user_store
from dashboard.widgets.rule_text import show_rules
from dashboard.widgets.text import bullets, plain
from engine.core.rules import Rules, WrongKey
from engine.games.register import game_of
from engine.rulesets.catalogue import Catalogue, built_in
from engine.rulesets.differences import drafted_differences, reprint, wordings
from engine.rulesets.drafting import RulesDraft
from engine.rulesets.rule_forms import every_field

_drafts: dict[tuple[Path, Rules], RulesDraft] = {}
"""They belong to the database and not to a browser's session, so that a reload loses nothing."""


def show_editor(book: Catalogue, base: Rules, in_use: Mapping[str, int]) -> None:
    def forget() -> None:
        _drafts.pop(where, None)
        st.session_state["drafts-done"] = st.session_state.get("drafts-done", 0) + 1

    where = user_store().path, base
    draft, rules, problem = _drafts.setdefault(where, RulesDraft(base, base.whole())), None, None
    draft.base = base
    key = f"draft-{list(book.rule_sets).index(base.name)}-{st.session_state.get('drafts-done', 0)}"
    try:
        rules = draft.rules()
    except WrongKey as error:
        problem = error
    form, side = st.columns([3, 2], gap="medium")
    with form:
        _show_form(draft, rules or base, problem, key)
    with side, st.container(border=True):
        st.subheader(plain(f"Changes from {base.name}"), anchor=False)
        _show_changes(draft, rules, problem)
        later = st.container()
        saving.offer_to_save(book, draft, rules, in_use, key, forget)
    if rules:
        with st.expander("The rules as they now read", expanded=rules.signature != base.signature):
            show_rules(rules, base, whole=False)
        with later:
            glance.show_moves(base, rules, draft.watch or "")


def _show_changes(draft: RulesDraft, rules: Rules | None, problem: WrongKey | None) -> None:
    if changed := drafted_differences(draft.base, rules.whole() if rules else draft.keys):
        st.markdown(bullets(one.text for one in changed))
    if problem:
        where = wordings(draft.base).get(problem.key)
        st.caption(plain(f"Save waits for the problem under “{where.group}”." if where else problem))
    elif not changed:
        st.caption("None yet. Change a rule, and you will see here what it does.")
    elif rules and game_of(rules).form.faces(rules):
        st.caption(plain(f"{reprint(draft.base, rules)}."))


def _show_form(draft: RulesDraft, rules: Rules, problem: WrongKey | None, key: str) -> None:
    fields, said = every_field(draft.base), wordings(draft.base)
    groups = {group: list(keys) for group, keys in groupby(said, lambda name: said[name].group)}
    rulings = any(clause.ruling for clause in game_of(rules).explain(rules))
    titles = [*groups, *(["Rulings"] if rulings else [])]
    tabs = st.container(key="rule-groups").tabs(titles, key=f"{key}-group") if titles[1:] else [st.container()]
    # A change under one tab can cause a problem under another, so it is told in both.
    told_at = {said[name].group: name for name in (draft.last, problem.key) if name in said} if problem else {}
    for tab, names in zip(tabs, groups.values(), strict=False):
        with tab.container(horizontal=True, vertical_alignment="bottom", key=f"keys-{key}-{names[0]}"):
            for name in names:
                wrong = told_at.get(said[name].group) == name
                if not said[name].edited_with and (wrong or name in draft.changed or said[name].applies(draft.keys)):
                    controls.show_key(draft, fields[name], said[name], key)
                if wrong:
                    st.error(plain(problem))
    if rulings:
        with tabs[-1]:
            _show_rulings(draft, rules, key)


def _show_rulings(draft: RulesDraft, rules: Rules, key: str) -> None:
    st.caption("Where the designer's post is silent, Facedown ruled. Tick those that are what you meant.")
    fields, root = every_field(rules), built_in()[rules.root].whole()
    switches = {said.ruling: (name, said) for name, said in wordings(rules).items() if said.ruling}
    texts: dict[str, list[str]] = {}
    for clause in game_of(rules).explain(rules):
        texts.setdefault(clause.ruling, []).append(clause.text)
    for ruling in filter(None, texts):
        name, said = switches.get(ruling, ("", None))
        switched = bool(name) and draft.keys[name] != root[name]
        with st.container(key=f"ruling-{ruling}", gap="xsmall"):
            tick = partial(draft.ticked.__setitem__, ruling)
            ticked = controls.bound(f"{key}-confirmed-{ruling}", switched or ruling in draft.confirmed, tick)
            st.checkbox(plain(" ".join(texts[ruling])), disabled=switched, **ticked)
            if said:
                controls.show_key(draft, fields[name], said, f"{key}-ruling")
