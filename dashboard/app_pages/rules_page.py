"""A rule set in plain words, how often its rulings mattered, and making a new one."""

import streamlit as st

from dashboard.rules import editor
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.shell.scope import Scope, page_head
from dashboard.widgets import changes
from dashboard.widgets.rule_text import show_rules
from dashboard.widgets.sections import show_section
from dashboard.widgets.table import show_deck
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.games import rule_forms
from engine.games.register import game_of
from engine.games.rulebook import Rulebook, built_in, version
from engine.review.overview import rulings
from engine.store import listing, rule_sets
from engine.store.selection import Filter

TABS = ("In plain words", "Make a rule set", "Upload TOML")


def choose(book: Rulebook, in_use: dict[str, int]) -> Rules:
    """Any rule set can be chosen here, with games or without."""
    names = dict.fromkeys(
        (*in_use, *reversed([name for name in book.rule_sets if name not in built_in()]), *built_in())
    )
    rules = book.rule_sets[next(iter(names))]
    if asked := address.filters("rules").get("rules"):
        try:
            rules = book.named(asked)
        except RulesError:
            st.warning(plain(f"There is no rule set called {quoted(asked)}. Choose one below."))

    def chosen() -> None:
        new = book.address(book.rule_sets[st.session_state["rules-shown"]])
        address.change({"rules": new, "playtest": None, "player": None})

    st.session_state["rules-shown"] = rules.name
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        st.selectbox(
            "Rule set",
            names,
            format_func=lambda name: f"{name} ({count(in_use.get(name, 0), 'game')})",
            key="rules-shown",
            on_change=chosen,
            width=280,
        )
        editor.offer_toml(rules, "toml")
    return rules


def introduce(book: Rulebook, rules: Rules) -> None:
    game = game_of(rules)
    earlier = [r for r in book.rule_sets.values() if r.bare_name == rules.bare_name and version(r) < version(rules)]
    if alike := [r for r in earlier if r.design == rules.design]:
        base = max(alike, key=version)
    elif rules.name in built_in():
        base = built_in()[rules.root]
    else:
        base = min((built_in()[name] for name in game.built_in), key=lambda r: len(rule_forms.changes(r, rules)))
    changed = rule_forms.changes(base, rules)
    whose = "a built-in" if rules.name in built_in() else "your own"
    text = f"{rules.name} is {whose} rule set for {rules.seats} players."
    if changed:
        text += f" It differs from {base.name} in {count(len(changed), 'way')}:"
    elif base.name != rules.name:
        text += f" It plays just like {base.name}."
    with st.container(key="answer-rules"):
        st.markdown(plain(text))
    if changed:
        st.markdown("\n".join(f"- {plain(line)}" for line in changed))
    with st.container(horizontal=True):
        for page, label, icon in (("play", "Play it", "playing_cards"), ("lab", "Try it in the lab", "science")):
            link = {"rules": book.address(rules)}
            st.page_link(navigation.file(page), label=label, icon=f":material/{icon}:", query_params=link)


def show_rulings(book: Rulebook, rules: Rules) -> None:
    chosen = Filter(rules)
    with user_store().read() as con:
        census = listing.census(con, chosen)
    if not census.games:
        st.caption("Once you have games of this rule set, you will see here how often each ruling decided something.")
        return
    scope = Scope(user_store(), False, book, rules, chosen, census, {"rules": book.address(rules)})
    with scope.source() as source:
        section = rulings(source)
    show_section(section, scope)
    with_bots = f" Bots played in {census.with_bots:,} of them." if census.with_bots else ""
    st.caption(f"From all your games of this rule set: {census.games:,}.{with_bots}")


changes.show_notice()
head = page_head("Rules")
with user_store().read() as con:
    book, in_use = rule_sets.rulebook(con), listing.rule_sets_in_use(con)
with head:
    rules = choose(book, in_use)
if st.session_state.pop("rules-saved", False):
    st.session_state["rules-tab"] = TABS[0]
words, form, upload = st.tabs(TABS, key="rules-tab", on_change="rerun")
if words.open:
    with words:
        introduce(book, rules)
        show_rules(rules)
        st.header("The deck", anchor="deck")
        show_deck(rules)
        show_rulings(book, rules)
# These are drawn even when closed, so that a look at the rules does not lose what was typed.
with form:
    editor.show_form(book, rules, in_use)
with upload:
    editor.show_upload(book, rules, in_use)
