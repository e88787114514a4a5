"""One playtest: what it was for, what happened, and what the players said."""

from itertools import dropwhile, islice

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.games.game_list import show_list
from dashboard.shell import navigation
from dashboard.shell.scope import Scope
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.review.players.opinions import opinions
from engine.rulesets.catalogue import Catalogue
from engine.store import listing, rule_sets
from engine.store.database import Store
from engine.store.editing import playtests
from engine.store.editing.playtests import Playtest
from engine.store.selection import Filter

_MOST_NAMED = 6
_MOST_LOOKED_BACK = 20


def show_summary(store: Store, playtest: Playtest) -> None:
    with store.read() as con:
        names = listing.players(con, Filter(playtest_id=playtest.playtest_id))
        played = playtests.rule_sets_played(con, playtest.playtest_id)
    text = "This playtest has no games yet. Move some to it from the Games page, or import a sheet with its name."
    if played:
        who = listed(names) if len(names) <= _MOST_NAMED else count(len(names), "player")
        what = listed(played) if len(played) <= _MOST_NAMED else count(len(played), "rule set")
        text = f"{who} played {count(playtest.games, 'game')} of {what}."
    with st.container(key="answer-playtest"):
        st.markdown(plain(text))


def _before(con: Connection, book: Catalogue, playtest: Playtest, rules: Rules) -> dict[str, str]:
    """As side A of a comparison: the last playtest of the same game before this one, whatever its rule set."""
    latest_first = playtests.every_playtest(con)
    earlier = dropwhile(lambda other: other.playtest_id != playtest.playtest_id, latest_first)
    for other in islice(earlier, 1, _MOST_LOOKED_BACK):
        played = [book.rule_sets[name] for name in playtests.rule_sets_played(con, other.playtest_id)]
        if alike := [one for one in played if one.design == rules.design]:
            return {"a_rules": book.address(rules if rules in alike else alike[0]), "a_playtest": other.title}
    return {}


def show_games(store: Store, playtest: Playtest, rated: bool) -> None:
    """One rule set at a time, since figures never pool two."""
    with store.read() as con:
        played, book = playtests.rule_sets_played(con, playtest.playtest_id), rule_sets.catalogue(con)
    if not played:
        return
    st.header("What happened, and what did they say?", anchor="games")
    name = played[0]
    if len(played) > 1:
        name = st.selectbox("Games of the rule set", played, key=f"playtest-rules-{playtest.playtest_id}", width=260)
    rules = book.rule_sets[name]
    chosen = Filter(rules, playtest_id=playtest.playtest_id)
    with store.read() as con:
        census, before = listing.census(con, chosen), _before(con, book, playtest, rules)
    filters = {"rules": book.address(rules), "playtest": playtest.title}
    scope = Scope(store, False, book, rules, chosen, census, filters)
    with st.container(horizontal=True):
        navigation.link("overview", "Findings of this playtest", **filters)
        navigation.link("players", "Players of this playtest", **filters)
        if before:
            sides = {**before, "b_rules": filters["rules"], "b_playtest": playtest.title}
            navigation.link("compare", "Compare with the one before", **sides)
    unit, key = game_of(rules).score_unit, f"playtest-games-{playtest.playtest_id}"
    show_list(store, chosen, census.games + census.left_out, unit, filters, key, said=True)
    if not rated:
        return
    with scope.source() as source:
        section = opinions(source)
    if section:
        show_section(section, scope)
    else:
        st.caption("Nobody has rated these games yet. Open one to rate its fun, clarity and fairness, or to comment.")
