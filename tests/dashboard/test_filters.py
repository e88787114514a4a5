import datetime as dt
from dataclasses import replace

import pytest
import streamlit as st

from dashboard.shell import navigation
from engine.core.record import Player
from engine.review.sample_games import bot_games
from engine.store.editing import players, playtests
from tests.clicking import press
from tests.pages import open_page, ran, text_of
from tests.playing import rules_like, stored

VIEWS = ("overview", "bids", "ties", "powers", "modifiers")


@pytest.fixture
def evenings(store):
    """Two games of Red and Blue in March, one of Red and Green in April, and one with bots."""
    games = bot_games(rules_like("mana"), 4)
    march = {"session": "March", "date": dt.date(2026, 3, 14), "players": (Player("Red"), Player("Blue"))}
    april = {"session": "April", "date": dt.date(2026, 4, 2), "players": (Player("Red"), Player("Green"))}
    stored(store, [replace(games[0], **march), replace(games[1], **march), replace(games[2], **april), games[3]])


@pytest.mark.parametrize("page", VIEWS)
def test_an_empty_database_shows_labelled_samples_and_stays_empty(page, facedown):
    app = open_page(page)
    assert "Sample games" in text_of(app) and "From 24 games" in text_of(app)
    assert page == "overview" or (app.get("plotly_chart") and app.get("download_button"))
    assert facedown("games", "--json").json == []


def test_samples_leave_once_there_are_games(evenings):
    text = text_of(open_page("ties"))
    assert "From 3 games" in text and "Sample games, played" not in text
    assert "Bots played in 1 of 4" in text_of(open_page("ties", who="all"))


@pytest.mark.parametrize(
    ("filters", "says"),
    [
        ({"playtest": "March"}, "From 2 games"),
        ({"since": "2026-04-01"}, "From 1 game."),
        ({"until": "2026-03-31"}, "From 2 games"),
        ({"player": "Red"}, "From 3 games"),
        ({"who": "people", "player": "Red"}, 'From 3 games. Only games with "Red" and between people are shown.'),
        ({"who": "bots"}, "From 1 game."),
        ({"player": "Green", "playtest": "March"}, "No games pass these filters"),
        ({"rules": "gops"}, "no games of gops yet"),
        ({"rules": "chess"}, 'no rule set called "chess"'),
        ({"since": "soon"}, "not a date"),
    ],
)
def test_the_address_chooses_the_games(evenings, filters, says):
    assert says in text_of(open_page("ties", **filters))


def test_a_filter_that_is_set_goes_into_the_address(evenings):
    app = open_page("ties")
    app.selectbox(key="filter-player").select("Green")
    assert "From 1 game." in text_of(ran(app))
    assert app.query_params["player"] in ("Green", ["Green"])


def test_a_page_that_does_not_apply_offers_the_rule_sets_that_it_does(evenings):
    app = open_page("modifiers", rules="mana")
    assert "mana has no modifiers" in text_of(app)
    assert "no games of waves yet" in text_of(press(app, "waves"))


@pytest.mark.parametrize(
    ("rules", "hidden"),
    [
        ("mana", {"Modifiers"}),
        ("gops", {"Modifiers", "Powers"}),
        ("waves", {"Bids", "Powers"}),
        ("freeform", {"Advice", "Lab"}),
    ],
)
def test_the_menu_lists_only_the_pages_that_apply(store, monkeypatch, rules, hidden):
    menus, draw = [], st.navigation
    monkeypatch.setattr(st, "navigation", lambda menu, **more: menus.append(menu) or draw(menu, **more))
    open_page("playtests", rules=rules)
    listed = {page.title for group in menus[0].values() for page in group if page.visibility == "visible"}
    assert {page.title for page in navigation.PAGES.values()} - listed == hidden


def test_a_bookmark_follows_a_merged_player_and_a_renamed_playtest(evenings, store):
    with store.write() as con:
        ids = {known.name: known.player_id for known in players.everybody(con)}
        players.merge(con, ids["Green"], ids["Blue"])
        playtests.change(con, 2, playtests.Plan("Easter", dt.date(2026, 4, 2)))
    text = text_of(open_page("games", player="Green", playtest="April, 2026-04-02"))
    assert 'From 1 game. Only games of the playtest "Easter, 2026-04-02" and with "Blue"' in text


def test_an_empty_page_names_its_cause(evenings, store):
    assert "There are games of:" in text_of(open_page("games", rules="gops"))
    with store.write() as con:
        playtests.leave_out(con, [3], "teaching")
    assert "You have left all these games out" in text_of(open_page("ties", player="Green"))


def test_a_damaged_database_gets_a_message_and_no_traceback(database):
    database.write_bytes(b"not a database")
    assert "not a Facedown database" in text_of(open_page("overview"))
    assert "Restore" in text_of(open_page("data"))
