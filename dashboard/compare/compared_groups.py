"""The two sides of a comparison: their controls, and their parts of the address, such as `a_rules`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell.scope import WHO as WHO
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.review.compare.comparison import described
from engine.rulesets.catalogue import Catalogue
from engine.store import listing
from engine.store.selection import Filter, Who

SIDES = ("a", "b")
_LISTS = ("version", "playtest", "player")
_PARTS = ("rules", *_LISTS, "who")


def _named(book: Catalogue, name: str | None, otherwise: Rules) -> Rules:
    try:
        return otherwise if name is None else book.named(name)
    except RulesError:
        st.warning(plain(f"There is no rule set called {quoted(name or '')}. Choose one below."))
        return otherwise


def _relatives(book: Catalogue, rules: Rules, played: Sequence[Rules]) -> tuple[Rules, Rules] | None:
    """A rule set after its nearest forebear with games, or else before the latest one made from it."""
    if older := next((one for one in book.lineage(rules)[1:] if one in played), None):
        return older, rules
    return next(((rules, one) for one in played if rules in book.lineage(one)[1:]), None)


def suggested(
    con: Connection, book: Catalogue, rules: Rules, in_use: Sequence[str], version: str = ""
) -> dict[str, str]:
    """The likeliest question about a rule set, with the older games as A.

    That is a version and its parent, two of the sheets' versions, the nearest rule set, or the last two playtests.
    """
    alike = [one for name in in_use if (one := book.rule_sets[name]).design == rules.design and name != rules.name]
    both = {"a_rules": book.address(rules), "b_rules": book.address(rules)}
    pair, versions = _relatives(book, rules, alike), listing.versions(con, Filter(rules))
    if len(versions) > 1 and (version in versions or not pair):
        at = max(versions.index(version), 1) if version in versions else len(versions) - 1
        return both | {"a_version": versions[at - 1], "b_version": versions[at]}
    if alike and not pair:
        nearest = min(alike, key=lambda other: sum(rules.settings().get(k) != v for k, v in other.settings().items()))
        older = rules.name in in_use and in_use.index(rules.name) > in_use.index(nearest.name)
        pair = (rules, nearest) if older else (nearest, rules)
    if pair:
        return {"a_rules": book.address(pair[0]), "b_rules": book.address(pair[1])}
    playtests = listing.playtests(con, Filter(rules, who="people")) or listing.playtests(con, Filter(rules))
    return both | {"a_playtest": playtests[1], "b_playtest": playtests[0]} if len(playtests) > 1 else both


def _set(key: str, value: str | list[str] | None) -> None:
    if value:
        st.query_params[key] = value
    else:
        st.query_params.pop(key, None)


def _bound(side: str, part: str, value: object) -> dict[str, Any]:
    key = f"{side}_{part}"
    st.session_state[key] = value

    def changed() -> None:
        _set(key, st.session_state[key])
        if part == "rules":
            for narrowing in _LISTS:
                _set(f"{side}_{narrowing}", None)

    return {"key": key, "on_change": changed}


def swap() -> None:
    before = {f"{side}_{part}": st.query_params.get_all(f"{side}_{part}") for side in SIDES for part in _PARTS}
    for part in _PARTS:
        _set(f"a_{part}", before[f"b_{part}"])
        _set(f"b_{part}", before[f"a_{part}"])


def _asked_for(con: Connection, side: str, rules: Rules, filters: Mapping[str, str]) -> Filter:
    """Whose games count is for the side to say, then the other pages' filter. Else people's, if there are any."""
    versions, playtests, players = (tuple(dict.fromkeys(st.query_params.get_all(f"{side}_{p}"))) for p in _LISTS)
    chosen = Filter(rules, playtests, players=players, versions=versions)
    said = st.query_params.get(f"{side}_who", filters.get("who"))
    who: Who | None = next((key for key in WHO if key == said), None)
    if who is None:
        census = listing.census(con, chosen)
        who = "people" if 0 < census.with_bots < census.games else "all"
    return replace(chosen, who=who)


def _controls(
    con: Connection, book: Catalogue, in_use: Mapping[str, int], side: str, rules: Rules, chosen: Filter
) -> None:
    name, every = side.upper(), Filter(rules)
    names = {book.address(book.rule_sets[stored]): stored for stored in (*in_use, rules.name)}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.selectbox(
            f"{name}, {'before' if side == 'a' else 'after'}",
            names,
            format_func=lambda key: f"{key} ({count(in_use.get(names[key], 0), 'game')})",
            **_bound(side, "rules", book.address(rules)),
        )
        with st.popover(f"Narrow {name}", icon=":material/filter_list:", key=f"narrow-{side}"):
            for part, values, choices in (
                ("version", chosen.versions, listing.versions(con, every)),
                ("playtest", chosen.playtests, listing.playtests(con, every)),
                ("player", chosen.players, listing.players(con, every)),
            ):
                if options := dict.fromkeys([*choices, *values]):
                    label = f"{part.capitalize()}s in {name}"
                    st.multiselect(label, options, placeholder="All", **_bound(side, part, list(values)))
            whose = _bound(side, "who", chosen.who)
            st.radio(f"Games in {name}", WHO, format_func=WHO.__getitem__, horizontal=True, **whose)
    if narrowed := described(chosen):
        st.caption(plain(f"Only {narrowed}."))


def choose(con: Connection, book: Catalogue, filters: Mapping[str, str]) -> list[Filter]:
    """Draw both sides' controls. An address that names neither side gets a suggestion written into it."""
    in_use = listing.rule_sets_in_use(con)
    rules = _named(book, filters.get("rules"), book.rule_sets[next(iter(in_use))])
    if not any(f"{side}_{part}" in st.query_params for side in SIDES for part in _PARTS):
        st.query_params.update(suggested(con, book, rules, list(in_use), filters.get("version", "")))
    chosen = []
    for side, column in zip(SIDES, st.columns(2), strict=True):
        with column, st.container(key=f"side-{side}", gap="xsmall"):
            own = _named(book, st.query_params.get(f"{side}_rules"), rules)
            if f"{side}_rules" not in st.query_params:
                _set(f"{side}_rules", book.address(own))
            chosen.append(_asked_for(con, side, own, filters))
            _controls(con, book, in_use, side, own, chosen[-1])
    return chosen
