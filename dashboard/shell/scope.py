"""Which games a page is about: the filters in the address, their controls, and what to say of them."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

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
from engine.store import listing, names, rule_sets
from engine.store.database import Store
from engine.store.selection import Filter, Selection, Who, people_first

WHO: dict[Who, str] = {"all": "All games", "people": "People only", "bots": "With bots"}
DAYS = (dt.date(1900, 1, 1), dt.date(2200, 12, 31))
_RENAMED: dict[str, Callable[[Connection, str], str]] = {"player": names.player_now, "playtest": names.playtest_now}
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


def page_head() -> DeltaGenerator:
    """The open page's title, in a row that has room for its controls."""
    head = st.container(horizontal=True, vertical_alignment="bottom", key="page-head")
    head.title(st.session_state["page-title"], anchor=False)
    return head


def open_page(charts: bool = True) -> Scope:
    """Draw the open page's title and filters. With no games to show, say what to do next and stop.

    A page with `charts` leaves out bots' games wherever people's games exist, unless the address asks for them.
    """
    head, filters = page_head(), address.filters()
    with user_store().read() as con:
        has_games, book = bool(listing.rule_sets_in_use(con)), rule_sets.catalogue(con)
    samples = not has_games or "samples" in filters
    store = sample_store() if samples else user_store()
    with store.read() as con:
        in_use = listing.rule_sets_in_use(con)
        known = [book.rule_sets[name] for name in in_use]
        rules = _chosen_rules(book, filters, known)
        filters = _up_to_date(con, filters)
        asked = _asked_for(rules, filters)
        chosen = people_first(con, asked) if charts and "who" not in filters else asked
        census, undated = listing.census(con, chosen), _undated(con, chosen)
        with head.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
            _offer_rule_sets(book, [*in_use, rules.name], in_use, rules)
            _offer_filters(con, asked, chosen.who)
    if samples:
        label_samples(has_games)
    offer_others(rules, book, known)
    if charts and not census.games and not (census.left_out and address.page() == "games"):
        if rules.name in in_use:
            _say_filtered(asked, census, undated)
        else:
            _say_unplayed(rules, book, known, samples)
        st.stop()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="basis"):
        # The filters sit in a closed menu, so the page says which are set.
        only = (narrowed := listed(asked.narrowed)) and f"Only games {narrowed} are shown."
        said = (completeness(census), unchecked(rules), only, undated, chosen.about_bots)
        st.caption(plain(" ".join(filter(None, said))), width="content")
        if chosen.bots_left_out:
            st.button("Include bots' games", type="tertiary", on_click=address.change, args=({"who": "all"},))
        if census.with_bots and charts and not samples:
            played = f"Bots played in {census.with_bots:,} of {count(census.games, 'game')}"
            st.badge(played, icon=":material/smart_toy:", color="orange")
    return Scope(store, samples, book, rules, chosen, census, {**filters, "rules": book.address(rules)})


def _up_to_date(con: Connection, filters: dict[str, str]) -> dict[str, str]:
    """A bookmark may be older than a rename or a merge."""
    now = {key: find(con, filters[key]) for key, find in _RENAMED.items() if key in filters}
    if not now.items() <= filters.items():
        address.change(now)
    return filters | now


def _undated(con: Connection, chosen: Filter) -> str:
    """What a date filter drops for want of a date."""
    if not (chosen.since or chosen.until):
        return ""
    test, values = replace(chosen, since=None, until=None).sql()
    [(games,)] = con.execute(f"SELECT count(*) FROM games WHERE date IS NULL AND {test}", values).fetchall()
    return f"{count(games, 'game has', 'games have')} no date, and so cannot pass." if games else ""


def rules_called(book: Catalogue, name: str | None, otherwise: Rules) -> Rules:
    try:
        return book.named(name) if name else otherwise
    except RulesError:
        st.warning(plain(f"There is no rule set called {quoted(name or '')}. Choose another here."))
        return otherwise


def _offer_rule_sets(book: Catalogue, names: Iterable[str], in_use: Mapping[str, int], rules: Rules) -> None:
    games = {book.address(book.rule_sets[name]): count(in_use.get(name, 0), "game") for name in names}
    tied = address.bound("rules", book.address(rules), ("playtest", "player", "game"))
    st.selectbox("Rule set", games, format_func=lambda name: f"{name} ({games[name]})", width=218, **tied)


def choose_rules() -> tuple[Catalogue, dict[str, int], Rules]:
    """For a page that takes any rule set, with games or without. Also gives how many games each has."""
    with user_store().read() as con:
        book, in_use = rule_sets.catalogue(con), listing.rule_sets_in_use(con)
    names = [*in_use, *(name for name in reversed(book.rule_sets) if name not in built_in()), *built_in()]
    rules = rules_called(book, address.filters().get("rules"), book.rule_sets[names[0]])
    _offer_rule_sets(book, names, in_use, rules)
    return book, in_use, rules


def _chosen_rules(book: Catalogue, filters: Mapping[str, str], known: Sequence[Rules]) -> Rules:
    """Without one in the address, the last to get a game of those that the page applies to."""
    if "rules" in filters:
        return rules_called(book, filters["rules"], known[0])
    fitting = next((rules for rules in known if navigation.offered(address.page(), rules)), known[0])
    if fitting is not known[0]:
        address.change({"rules": book.address(fitting)})
        st.rerun()  # The menu was drawn for another.
    return fitting


def _day(filters: Mapping[str, str], key: str) -> dt.date | None:
    try:
        day = dt.date.fromisoformat(filters[key]) if key in filters else None
    except ValueError:
        day = dt.date.min
    if day is None or DAYS[0] <= day <= DAYS[1]:
        return day
    st.warning(plain(f"{quoted(filters[key])} in the address is not a date like 2026-03-14, so it is ignored."))
    return None


def _asked_for(rules: Rules, filters: Mapping[str, str]) -> Filter:
    playtests, players, versions = ((filters[k],) if k in filters else () for k in ("playtest", "player", "version"))
    who: Who = next((key for key in WHO if key == filters.get("who")), "all")
    return Filter(rules, playtests, _day(filters, "since"), _day(filters, "until"), players, who, versions=versions)


def _offer_filters(con: Connection, chosen: Filter, who: Who) -> None:
    active, every = len(chosen.narrowed), Filter(chosen.rules)
    with st.popover(f"Filters ({active})" if active else "Filters", icon=":material/filter_list:", key="filters-menu"):
        for key, values, known in (
            ("version", chosen.versions, listing.versions(con, every)),
            ("playtest", chosen.playtests, listing.playtests(con, every)),
            ("player", chosen.players, listing.players(con, every)),
        ):
            if options := dict.fromkeys([*known, *values]):
                tied = address.bound(key, min(values, default=None))
                st.selectbox(key.capitalize(), options, None, placeholder="All", **tied)
        for label, key, day in (("From", "since", chosen.since), ("Until", "until", chosen.until)):
            st.date_input(label, None, *DAYS, **address.bound(key, day))
        st.radio("Played by", WHO, format_func=WHO.__getitem__, horizontal=True, **address.bound("who", who))
    if active:
        st.button("Clear filters", type="tertiary", on_click=address.change, args=(dict.fromkeys(_NARROWING),))


def label_samples(has_games: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="samples"):
        st.markdown(":material/smart_toy: **Sample games**, played by bots. They are never mixed with yours.")
        if has_games:
            st.button("Back to my games", type="primary", on_click=address.forget_filters)
        else:
            navigation.link("import", "Import your own games")


def offer_others(rules: Rules, book: Catalogue, in_use: Sequence[Rules]) -> None:
    """Where the open page does not apply to a rule set, offer those that it does, and stop unless a part applies."""
    page = navigation.PAGES[address.page()]
    if page.applies(rules):
        return
    others = [*filter(page.applies, in_use)] or [*filter(page.applies, built_in().values())]
    _offer(f"The rule set {rules.name} has no {page.needs or page.title.lower()}. These do:", book, others)
    if not navigation.offered(address.page(), rules):
        st.stop()


def _offer(text: str, book: Catalogue, others: Sequence[Rules]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(text), width="content")
        for other in others:
            changes = {"rules": book.address(other), "playtest": None, "player": None}
            st.button(plain(other.name), key=f"{text}{other.name}", on_click=address.change, args=(changes,))


def _say_filtered(asked: Filter, census: listing.Census, undated: str) -> None:
    if census.left_out:
        st.info("You have left all these games out of the statistics.")
        navigation.link("games", "See the games", **address.filters())
    else:
        st.info(plain(f"No games pass these filters: there are none {listed(asked.narrowed)}. {undated}"))


def _say_unplayed(rules: Rules, book: Catalogue, in_use: Sequence[Rules], samples: bool) -> None:
    st.info(plain(f"There are no games of {rules.name} yet."))
    if others := [other for other in in_use if navigation.PAGES[address.page()].applies(other)]:
        _offer("There are games of:", book, others)
    with st.container(horizontal=True, vertical_alignment="center"):
        navigation.link("play", "Play one", rules=book.address(rules))
        navigation.link("import", "Import a sheet")
        if rules.name in built_in() and game_of(rules).refereed and not samples:
            changes = {**dict.fromkeys(_NARROWING), "samples": "1", "rules": rules.name}
            st.button("Show sample games", on_click=address.change, args=(changes,))
