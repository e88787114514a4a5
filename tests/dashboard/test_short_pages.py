"""Pages open short, and keep what the reader chose."""

import datetime as dt
from dataclasses import replace

import pytest

from tests.evening import played
from tests.measuring import SCREEN, faint_controls, length_of
from tests.pages import open_page, ran, text_of
from tests.playing import stored


@pytest.mark.browser
def test_the_overview_and_the_longest_views_open_short_with_their_charts_in_sight(store, server, visit):
    stored(store, [*played(8), *played(8, "waves")])
    page = visit(f"{server.url}/?rules=mana", viewport=SCREEN)
    overview = length_of(page)
    assert overview.height <= 1500 and overview.words <= 350 and overview.in_sight == 3
    for address in ("bids?rules=mana", "powers?rules=mana&tab=holders", "modifiers?rules=waves"):
        page.goto(f"{server.url}/{address}")
        view = length_of(page)
        assert view.height <= 2000 and view.words <= 450 and view.in_sight


@pytest.mark.browser
def test_the_menu_keeps_the_rule_set_and_filters_after_a_finding_led_to_a_game(store, server, visit):
    stored(store, [*played(8, "gops", minutes=30), *played(2)])
    page = visit(f"{server.url}/?rules=gops&player=Red")
    page.locator(".fd-leads").first.get_by_role("link", name="game").first.click()
    page.get_by_role("button", name="Next turn").wait_for()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Ties").click()
    page.get_by_role("heading", name="Are ties a spice").wait_for()
    assert "rules=gops" in page.url and "player=Red" in page.url


@pytest.mark.browser
def test_pills_and_buttons_can_be_read_in_the_dark_theme(server, visit):
    page = visit(f"{server.url}/lab?tool=What+if", color_scheme="dark")
    page.get_by_role("button", name="matcher").wait_for()
    assert faint_controls(page) == []


def test_two_evenings_first_games_are_told_apart(store):
    evenings = [played(4, "gops", seed=day, minutes=30) for day in (1, 2)]
    stored(store, [*evenings[0], *(replace(one, session="Sunday", date=dt.date(2026, 3, 15)) for one in evenings[1])])
    assert "Sunday" in text_of(open_page("overview")).partition("Replay")[2][:120]


def test_a_date_filter_says_that_it_drops_undated_games(store):
    dated, undated = played(2)
    stored(store, [dated, replace(undated, date=None, session=None)])
    assert "1 game has no date" in text_of(open_page("ties", since="2026-01-01"))


def test_ticks_in_the_games_list_outlast_turning_its_page(store):
    stored(store, played(12, "gops"))
    app = open_page("games")
    app.checkbox[0].check()
    ran(app)
    for page in (2, 1):
        app.session_state[next(one.key for one in app.get("pagination"))] = page
        ran(app)
    assert app.checkbox[0].value
