import datetime as dt
from dataclasses import replace

import pytest

from engine.core.record import Player
from engine.review.sample_games import bot_games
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
    assert "Modifiers is not for mana" in text_of(app)
    app.button(key="offer-waves").click()
    assert "no games of waves yet" in text_of(ran(app))


def test_a_damaged_database_gets_a_message_and_no_traceback(database):
    database.write_bytes(b"not a database")
    assert "not a Facedown database" in text_of(open_page("overview"))
    assert "Restore" in text_of(open_page("data"))
