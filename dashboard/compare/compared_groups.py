"""The two sides of a comparison: their controls, and their parts of the address, such as `a_rules`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell.scope import WHO, rules_called
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.review.compare.version_history import changed_from
from engine.review.compare.visitors import on_both_sides
from engine.rulesets.catalogue import Catalogue
from engine.store import listing, names
from engine.store.selection import Filter, people_first

SIDES = ("a", "b")
_LISTS = ("version", "playtest", "player")
_PARTS = ("rules", *_LISTS, "who")


def _relative(book: Catalogue, rules: Rules, played: Sequence[Rules]) -> Rules | None:
    """Of those with games: the version before it, its nearest forebear, or else the latest one made from it."""
    kept = list(book.rule_sets)
    earlier = [book.rule_sets[name] for name in reversed(kept[: kept.index(rules.name)])]
    forebears = [*(one for one in earlier if one.bare_name == rules.bare_name), *book.lineage(rules)[1:]]
    later = (one for one in played if rules in book.lineage(one)[1:] or one.bare_name == rules.bare_name)
    return next((one for one in (*forebears, *later) if one in played), None)


def suggested(
    con: Connection, book: Catalogue, rules: Rules, in_use: Sequence[str], version: str = ""
) -> dict[str, str]:
    """The likeliest question about a rule set. A is always the one that was made first, whichever was played last.

    That is a version and its parent, two of the sheets' versions, the nearest rule set, or the last two playtests.
    """
    alike = [one for name in in_use if (one := book.rule_sets[name]).design == rules.design and name != rules.name]
    both = {"a_rules": book.pinned(rules), "b_rules": book.pinned(rules)}
    other, versions = _relative(book, rules, alike), listing.versions(con, Filter(rules))
    if len(versions) > 1 and (version in versions or not other):
        at = max(versions.index(version), 1) if version in versions else len(versions) - 1
        return both | {"a_version": versions[at - 1], "b_version": versions[at]}
    if alike and not other:
        other = min(alike, key=lambda one: sum(rules.settings().get(k) != v for k, v in one.settings().items()))
    playtests = listing.playtests(con, people_first(con, Filter(rules)))
    if not other and len(playtests) > 1:
        return both | {"a_playtest": playtests[1], "b_playtest": playtests[0]}
    pair = sorted(
        (rules, other or changed_from(book, rules) or rules), key=lambda one: [*book.rule_sets].index(one.name)
    )
    return {"a_rules": book.pinned(pair[0]), "b_rules": book.pinned(pair[1])}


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


def _asked_for(con: Connection, side: str, rules: Rules) -> Filter:
    """A bookmark may be older than a rename or a merge."""
    versions, playtests, players = (st.query_params.get_all(f"{side}_{part}") for part in _LISTS)
    playtests = [names.playtest_now(con, title) for title in playtests]
    players = [names.player_now(con, name) for name in players]
    return Filter(rules, (*dict.fromkeys(playtests),), players=(*dict.fromkeys(players),), versions=(*versions,))


def _whose(con: Connection, side: str, chosen: Filter, carried: str | None, paired: bool) -> Filter:
    """The side says whose games count. The other pages' choice holds only where it leaves some."""
    for who in (who for who in WHO if who == st.query_params.get(f"{side}_who", carried)):
        if f"{side}_who" in st.query_params or listing.census(con, replace(chosen, who=who)).games:
            return replace(chosen, who=who)
    return chosen if paired else people_first(con, chosen)


def _controls(
    con: Connection, book: Catalogue, in_use: Mapping[str, int], side: str, rules: Rules, chosen: Filter
) -> None:
    name, every = side.upper(), Filter(rules)
    kept = {book.pinned(book.rule_sets[stored]): stored for stored in (*in_use, rules.name)}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.selectbox(
            f"{name}, {'before' if side == 'a' else 'after'}",
            kept,
            format_func=lambda key: f"{key} ({count(in_use.get(kept[key], 0), 'game')})",
            **_bound(side, "rules", book.pinned(rules)),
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
    if chosen.narrowed:
        st.caption(plain(f"Only games {listed(chosen.narrowed)}."))


def choose(con: Connection, book: Catalogue, filters: Mapping[str, str]) -> list[Filter]:
    """Draw both sides' controls. An address that names neither side gets a suggestion written into it."""
    in_use = listing.rule_sets_in_use(con)
    rules = rules_called(book, filters.get("rules"), book.rule_sets[next(iter(in_use))])
    if not any(f"{side}_{part}" in st.query_params for side in SIDES for part in _PARTS):
        st.query_params.update(suggested(con, book, rules, list(in_use), filters.get("version", "")))
    rule_sets = [rules_called(book, st.query_params.get(f"{side}_rules"), rules) for side in SIDES]
    asked = [_asked_for(con, side, own) for side, own in zip(SIDES, rule_sets, strict=True)]
    paired, chosen = bool(on_both_sides(con, *asked)), []
    for side, own, narrowed, column in zip(SIDES, rule_sets, asked, st.columns(2), strict=True):
        with column, st.container(key=f"side-{side}", gap="xsmall"):
            if f"{side}_rules" not in st.query_params:
                _set(f"{side}_rules", book.pinned(own))
            chosen.append(_whose(con, side, narrowed, filters.get("who"), paired))
            _controls(con, book, in_use, side, own, chosen[-1])
    return chosen
