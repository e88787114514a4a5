"""The two sides of a comparison: their controls, and their parts of the address, such as `a_rules`."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell.scope import WHO as WHO
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.games.rulebook import Rulebook
from engine.store import listing
from engine.store.selection import Filter, Who

SIDES = ("a", "b")
_PARTS = ("rules", "playtest", "player", "who")


def _named(book: Rulebook, name: str | None, otherwise: Rules) -> Rules:
    try:
        return otherwise if name is None else book.named(name)
    except RulesError:
        st.warning(plain(f"There is no rule set called {quoted(name or '')}. Choose one below."))
        return otherwise


def suggested(con: Connection, book: Rulebook, rules: Rules, in_use: Sequence[str]) -> dict[str, str]:
    """The likeliest question about a rule set, with the older games as A.

    That is against the latest other rule set of its game, or else its last playtest against the one before.
    """
    others = [book.rule_sets[name] for name in in_use if name != rules.name]
    alike = [other for other in others if other.design == rules.design]
    playtests = listing.playtests(con, Filter(rules))
    if alike:
        nearest = min(alike, key=lambda other: sum(rules.settings().get(k) != v for k, v in other.settings().items()))
        older = rules.name in in_use and in_use.index(rules.name) > in_use.index(nearest.name)
        a, b = (rules, nearest) if older else (nearest, rules)
        return {"a_rules": book.address(a), "b_rules": book.address(b)}
    both = {"a_rules": book.address(rules), "b_rules": book.address(rules)}
    return both | {"a_playtest": playtests[1], "b_playtest": playtests[0]} if len(playtests) > 1 else both


def _set(key: str, value: str | list[str] | None) -> None:
    if value and (key.partition("_")[2], value) != ("who", "all"):
        st.query_params[key] = value
    else:
        st.query_params.pop(key, None)


def _bound(side: str, part: str, value: object) -> dict[str, Any]:
    key = f"{side}_{part}"
    st.session_state[key] = value

    def changed() -> None:
        _set(key, st.session_state[key])
        if part == "rules":
            _set(f"{side}_playtest", None)
            _set(f"{side}_player", None)

    return {"key": key, "on_change": changed}


def swap() -> None:
    before = {f"{side}_{part}": st.query_params.get_all(f"{side}_{part}") for side in SIDES for part in _PARTS}
    for part in _PARTS:
        _set(f"a_{part}", before[f"b_{part}"])
        _set(f"b_{part}", before[f"a_{part}"])


def _controls(con: Connection, book: Rulebook, in_use: Mapping[str, int], side: str, rules: Rules) -> Filter:
    name = side.upper()
    names = {book.address(book.rule_sets[stored]): stored for stored in (*in_use, rules.name)}
    playtests, players = (list(dict.fromkeys(st.query_params.get_all(f"{side}_{part}"))) for part in _PARTS[1:3])
    who: Who = next((key for key in WHO if key == st.query_params.get(f"{side}_who")), "all")
    st.selectbox(
        f"Rule set {name}",
        names,
        format_func=lambda key: f"{key} ({count(in_use.get(names[key], 0), 'game')})",
        **_bound(side, "rules", book.address(rules)),
    )
    with st.container(horizontal=True):
        for label, part, chosen, choices in (
            ("Playtests", "playtest", playtests, listing.playtests(con, Filter(rules))),
            ("Players", "player", players, listing.players(con, Filter(rules))),
        ):
            options = dict.fromkeys([*choices, *chosen])
            st.multiselect(f"{label} in {name}", options, placeholder="All", **_bound(side, part, chosen))
    st.radio(f"Games in {name}", WHO, format_func=WHO.__getitem__, horizontal=True, **_bound(side, "who", who))
    return Filter(rules, tuple(playtests), players=tuple(players), who=who)


def choose(con: Connection, book: Rulebook, filters: Mapping[str, str]) -> list[Filter]:
    """Draw both sides' controls. An address that names neither side gets a suggestion written into it."""
    in_use = listing.rule_sets_in_use(con)
    rules = _named(book, filters.get("rules"), book.rule_sets[next(iter(in_use))])
    if not any(f"{side}_{part}" in st.query_params for side in SIDES for part in _PARTS):
        st.query_params.update(suggested(con, book, rules, list(in_use)))
    chosen = []
    for side, column in zip(SIDES, st.columns(2), strict=True):
        with column, st.container(border=True, key=f"side-{side}", gap="xsmall"):
            own = _named(book, st.query_params.get(f"{side}_rules"), rules)
            if f"{side}_rules" not in st.query_params:
                _set(f"{side}_rules", book.address(own))
            chosen.append(_controls(con, book, in_use, side, own))
    return chosen
