"""Which games a page is about: the filters in the address, their controls, and what to say of them."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection as Connection
from streamlit.delta_generator import DeltaGenerator

from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.widgets.text import plain
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import count, listed, quoted
from engine.games.register import game_of
from engine.review.game.result_words import completeness, unchecked
from engine.review.sample_games import sample_store
from engine.rulesets.catalogue import Catalogue, built_in
from engine.store import listing, rule_sets
from engine.store.database import Store
from engine.store.selection import Filter, Selection, Who

WHO: dict[Who, str] = {"all": "All games", "people": "People only", "bots": "With bots"}
_NARROWING = ("version", "playtest", "since", "until", "player", "who")


@dataclass(frozen=True)
class Scope:
    """`store` is the samples' own database when `samples` is set: never write to it."""

    store: Store
    samples: bool
    book: Catalogue
    rules: Rules
    filter: Filter
    census: listing.Census
    filters: Mapping[str, str]
    """The address of these games, for links to other pages."""

    @contextmanager
    def source(self) -> Iterator[Selection]:
        """Keep it short, and do not write inside it: other programs wait while it is open."""
        with self.store.read() as con:
            yield Selection(con, self.filter)


def page_head(title: str) -> DeltaGenerator:
    """The title, in a row that has room for the page's controls."""
    head = st.container(horizontal=True, vertical_alignment="bottom", key="page-head")
    head.title(title, anchor=False)
    return head


def open_page(
    page: str,
    title: str,
    applies: Callable[[Rules], bool] = lambda rules: True,
    partly: bool = False,
    charts: bool = True,
) -> Scope:
    """Draw a page's title and filters. With no games to show, say what to do next and stop.

    A page that does not apply to the rule set offers others, and stops too unless it applies `partly`.
    One with `charts` leaves out bots' games wherever people's games exist, unless the address asks for them.
    """
    head = page_head(title)
    filters = address.filters(page)
    with user_store().read() as con:
        has_games = bool(listing.rule_sets_in_use(con))
        own_book = rule_sets.catalogue(con)
    samples = not has_games or "samples" in filters
    store = sample_store() if samples else user_store()
    with store.read() as con:
        in_use = listing.rule_sets_in_use(con)
        known = [own_book.rule_sets[name] for name in in_use]
        rules = _chosen_rules(own_book, filters, [*known, *built_in().values()], applies)
        asked = _asked_for(rules, filters)
        chosen, census = asked, listing.census(con, asked)
        bots_left_out = census.with_bots if charts and "who" not in filters and census.with_bots < census.games else 0
        if bots_left_out:
            chosen = replace(asked, who="people")
            census = listing.census(con, chosen)
        undated = _undated(con, chosen)
        with head:
            _controls(con, own_book, in_use, rules, asked, chosen.who)
    if samples:
        label_samples(has_games)
    if not applies(rules):
        _offer_others(
            title, rules, own_book, [r for r in known if applies(r)] or [*filter(applies, built_in().values())]
        )
        if not partly:
            st.stop()
    if not census.games and not census.left_out:
        _say_empty(rules, narrowed=rules.name in in_use, samples=samples, undated=undated)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="basis"):
        bots = f"{count(bots_left_out, 'game with a bot is', 'games with bots are')} left out." if bots_left_out else ""
        said = (completeness(census), unchecked(rules), _in_words(asked), undated, bots)
        st.caption(plain(" ".join(filter(None, said))), width="content")
        if bots_left_out:
            st.button("Include bots' games", type="tertiary", on_click=address.change, args=({"who": "all"},))
        if census.with_bots and charts and not samples:
            played = f"Bots played in {census.with_bots:,} of these {count(census.games, 'game')}"
            st.badge(played, icon=":material/smart_toy:", color="orange")
    return Scope(store, samples, own_book, rules, chosen, census, {**filters, "rules": own_book.address(rules)})


def _undated(con: Connection, chosen: Filter) -> str:
    """What a date filter drops for want of a date."""
    if not (chosen.since or chosen.until):
        return ""
    test, values = replace(chosen, since=None, until=None).sql()
    [(games,)] = con.execute(f"SELECT count(*) FROM games WHERE date IS NULL AND {test}", values).fetchall()
    return f"{count(games, 'game has', 'games have')} no date, and so cannot pass." if games else ""


def _chosen_rules(
    book: Catalogue, filters: Mapping[str, str], known: Sequence[Rules], applies: Callable[[Rules], bool]
) -> Rules:
    if "rules" in filters:
        try:
            return book.named(filters["rules"])
        except RulesError:
            st.warning(plain(f"There is no rule set called {quoted(filters['rules'])}. Choose one below."))
    return next(filter(applies, known))


def _bound(key: str, value: object, also_clear: Sequence[str] = ()) -> dict[str, Any]:
    """The arguments that tie a control to its part of the address."""
    widget = f"filter-{key}"
    st.session_state[widget] = value

    def changed() -> None:
        new = st.session_state[widget]
        address.change({key: new, **dict.fromkeys(also_clear)})

    return {"key": widget, "on_change": changed}


def _day(filters: Mapping[str, str], key: str) -> dt.date | None:
    try:
        day = dt.date.fromisoformat(filters[key]) if key in filters else None
    except ValueError:
        day = dt.date.min
    if day is None or 1900 <= day.year <= 2200:
        return day
    st.warning(plain(f"{quoted(filters[key])} in the address is not a date like 2026-03-14, so it is ignored."))
    return None


def _asked_for(rules: Rules, filters: Mapping[str, str]) -> Filter:
    playtests, players, versions = ((filters[k],) if k in filters else () for k in ("playtest", "player", "version"))
    who: Who = next((key for key in WHO if key == filters.get("who")), "all")
    return Filter(rules, playtests, _day(filters, "since"), _day(filters, "until"), players, who, versions=versions)


def _narrowed_to(chosen: Filter) -> list[str]:
    return [
        *(f"of version {quoted(version)}" for version in chosen.versions),
        *(f"of the playtest {quoted(title)}" for title in chosen.playtests),
        *(f"with {quoted(name)}" for name in chosen.players),
        *([f"dated {chosen.since} or later"] if chosen.since else []),
        *([f"dated {chosen.until} or earlier"] if chosen.until else []),
        *{"all": [], "people": ["between people"], "bots": ["with a bot"]}[chosen.who],
    ]


def _in_words(chosen: Filter) -> str:
    """The filters sit in a closed menu, so the page says which are set."""
    narrowed = _narrowed_to(chosen)
    return f"Only games {listed(narrowed)} are shown." if narrowed else ""


def _controls(
    con: Connection, book: Catalogue, in_use: Mapping[str, int], rules: Rules, chosen: Filter, who: Who
) -> None:
    names = {book.address(book.rule_sets[name]): name for name in (*in_use, rules.name)}
    active = len(_narrowed_to(chosen))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        st.selectbox(
            "Rule set",
            names,
            format_func=lambda key: f"{key} ({count(in_use.get(names[key], 0), 'game')})",
            width=218,
            **_bound("rules", book.address(rules), ("playtest", "player", "game")),
        )
        with st.popover(
            f"Filters ({active})" if active else "Filters", icon=":material/filter_list:", key="filters-menu"
        ):
            for label, key, values, choices in (
                ("Version", "version", chosen.versions, listing.versions(con, Filter(rules))),
                ("Playtest", "playtest", chosen.playtests, listing.playtests(con, Filter(rules))),
                ("Player", "player", chosen.players, listing.players(con, Filter(rules))),
            ):
                options = dict.fromkeys([*choices, *values])
                if options:
                    st.selectbox(label, options, index=None, placeholder="All", **_bound(key, next(iter(values), None)))
            for label, key, day in (("From", "since", chosen.since), ("Until", "until", chosen.until)):
                st.date_input(label, None, dt.date(1900, 1, 1), dt.date(2200, 12, 31), **_bound(key, day))
            st.radio("Played by", WHO, format_func=WHO.__getitem__, horizontal=True, **_bound("who", who))
        if active:
            st.button("Clear filters", type="tertiary", on_click=address.change, args=(dict.fromkeys(_NARROWING),))


def label_samples(has_games: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="samples"):
        st.markdown(":material/smart_toy: **Sample games**, played by bots. They are never mixed with yours.")
        if has_games:
            st.button("Back to my games", type="primary", on_click=address.forget_filters)
        else:
            st.page_link(navigation.file("import"), label="Import your own games", icon=":material/upload_file:")


def _offer_others(title: str, rules: Rules, book: Catalogue, others: Sequence[Rules]) -> None:
    st.info(plain(f"The rule set {rules.name} has no {title.lower()}. These do:"))
    with st.container(horizontal=True):
        for other in others:
            changes = {"rules": book.address(other), "playtest": None, "player": None}
            st.button(plain(other.name), key=f"offer-{other.name}", on_click=address.change, args=(changes,))


def _say_empty(rules: Rules, narrowed: bool, samples: bool, undated: str) -> None:
    if narrowed:
        st.info(f"No games pass these filters. Clear one, or all of them. {undated}")
        st.stop()
    st.info(plain(f"There are no games of {rules.name} yet. Import a sheet or play a game, and this page fills in."))
    with st.container(horizontal=True):
        st.page_link(navigation.file("import"), label="Import games", icon=":material/upload_file:")
        if rules.name in built_in() and game_of(rules).refereed and not samples:
            changes = {**dict.fromkeys(_NARROWING), "samples": "1", "rules": rules.name}
            st.button("Show sample games", on_click=address.change, args=(changes,))
    st.stop()
