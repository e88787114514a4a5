import re
from dataclasses import replace

import pytest

from dashboard.lab import runs
from dashboard.widgets import jobs
from engine.core.record import Player
from engine.lab import table_bot
from engine.lab.learning import players
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.store import listing, rule_sets
from engine.store.saving import add_games
from engine.store.selection import Filter
from tests.browsing import settle
from tests.clicking import control, fill, press
from tests.evening import played
from tests.pages import open_page, ran, text_of
from tests.playing import stored

MANA = built_in()["mana"]


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(runs, "PLENTY", 100)
    monkeypatch.setattr(players, "EFFORT", 0.01)
    monkeypatch.setattr(runs, "_AT_ONCE", 120)


def test_the_first_tab_says_which_mechanics_matter_and_keeps_the_answer(monkeypatch):
    app = open_page("lab", rules="gops")
    assert "of win rate" not in text_of(app)
    assert "Being hard to read is worth" in text_of(press(app, "Find out"))
    monkeypatch.setattr(runs, "_runs", jobs.Jobs())
    assert "Being hard to read is worth" in text_of(open_page("lab", rules="gops"))


def test_a_study_is_computed_only_when_pressed_and_offers_what_it_tried():
    app = open_page("lab", tool="Studies")
    assert "between bots" not in text_of(app)
    text = text_of(press(app, "Does sitting out a tie pay"))
    assert "1,200 games in 12 line-ups" in text and "The master who sits out the first tie wins" in text
    assert control(app, "button", "Play mana-3p")
    fill(app, "selectbox", "Rule set", "waves")
    assert "between bots" not in text_of(ran(app)) and control(app, "button", "Is stalling the way to win?")


def test_a_simulation_says_how_the_games_went_and_stores_no_game(store):
    app = fill(open_page("lab", tool="Simulate", rules="gops"), "selectbox", "Games", 100)
    text = text_of(press(app, "Simulate"))
    assert "Of 100 games of gops" in text and "Turns tied" in text and "of 1,300 turns" in text
    with store.read() as con:
        assert listing.census(con, Filter()).games == 0


def test_a_rule_set_that_was_tried_is_saved_under_the_name_typed(store):
    app = open_page("lab", tool="What if", key="multiplier")
    assert "Write whole numbers" in text_of(press(fill(app, "text_input", "Now it is 2", "lots"), "See what moves"))
    press(fill(app, "text_input", "Now it is 2", "4"), "See what moves")
    fill(app, "text_input", "Name to save it by", "*big* magic")
    next(button for button in app.button if button.label == "Save").click()
    assert control(ran(app), "button", "Play *big* magic")
    with store.read() as con:
        assert rule_sets.catalogue(con).named("*big* magic").multiplier == 4


def test_only_games_between_people_are_laid_over_the_bots(store):
    games = bot_games(MANA, 7)
    with store.write() as con:
        add_games(con, games[:3])
    assert "The 3 games with bots cannot stand in." in text_of(open_page("lab", tool="People against bots"))
    with store.write() as con:
        add_games(con, [replace(g, players=(Player("Red"), Player("Blue")), origin="import") for g in games[3:]])
    text = text_of(press(open_page("lab", tool="People against bots"), "Lay the bots"))
    assert "You have 4 games of mana between people. Left out: 3 games with a bot." in text
    assert "Where do people play otherwise?" in text


def test_the_table_bot_is_fitted_only_when_it_plays_and_never_stands_beside_its_own_people(store, monkeypatch):
    stored(store, played(3))
    with monkeypatch.context() as patch:
        patch.setattr(table_bot, "fitted", None)
        assert "table" not in control(open_page("lab", tool="People against bots"), "button_group", "Kinds").options
        app = fill(open_page("lab", tool="Simulate"), "selectbox", "Games", 100)
    assert "table in seat 1 won" in text_of(press(app, "Simulate"))


def test_a_run_keeps_its_inputs_and_says_how_it_ended_after_a_reload_and_a_restart(monkeypatch):
    monkeypatch.setattr(runs, "_AT_ONCE", 0)
    app = fill(open_page("lab", tool="Simulate", rules="gops"), "selectbox", "Seat 1", "random")
    press(fill(app, "selectbox", "Games", 100_000_000), "Simulate")
    [job] = [job for job in runs._runs._jobs.values() if not job.ended.is_set()]

    def reopened(restart):
        with monkeypatch.context() as patch:
            if restart:
                patch.setattr(runs, "_runs", jobs.Jobs())
            app = open_page("lab", rules="gops")
        assert [control(app, "selectbox", name).value for name in ("Seat 1", "Games")] == ["random", 100_000_000]
        return app

    title = "random against bluffer, 100,000,000 games"
    try:
        assert title in reopened(restart=False).get("progress")[0].proto.text
        assert f"“{title}” was cut off" in text_of(reopened(restart=True))
    finally:
        job.stopping.set()
        job.ended.wait()
    assert f"“{title}” was stopped" in text_of(reopened(restart=False))
    assert "It was stopped early." in text_of(reopened(restart=True))


def test_a_playtest_is_planned_for_a_win_rate_at_once_and_for_a_measure_by_bots():
    app = open_page("lab", tool="Plan a playtest")
    assert "194 must count" in text_of(app)
    assert "held in 67% of games" in text_of(ran(fill(app, "selectbox", "What are you", "A power that wins too often")))
    ran(fill(app, "selectbox", "What are you looking for?", "A change in: Turns tied"))
    assert "To see a change of 5 percentage points in “turns tied”" in text_of(press(app, "Work it out"))


def test_a_wrong_address_or_no_bots_is_said_in_place():
    app = open_page("lab", tool="Tournament", rules="nonesuch")
    assert "There is no rule set called" in text_of(app)
    fill(app, "button_group", "Kinds of bot", ["random"])
    assert "at least two kinds of bot" in text_of(press(app, "Run the tournament"))


@pytest.mark.browser
def test_a_run_outlasts_a_reload_and_can_be_stopped_and_what_it_tried_played_at_once(server, visit):
    page = visit(f"{server.url}/lab?rules=waves&tool=Simulate")
    page.get_by_role("combobox", name="Games").click()
    page.get_by_role("option", name="100,000,000").click()
    settle(page)
    page.get_by_role("button", name="Simulate").click()
    page.get_by_text(re.compile(r"have played [1-9]")).wait_for()
    page.reload()
    page.get_by_text(re.compile(r"have played [1-9]")).wait_for()
    page.get_by_role("button", name="Stop").last.click()
    page.get_by_text("100,000,000 games” was stopped early.").wait_for()

    page.goto(f"{server.url}/lab?rules=waves&tool=What+if&key=win")
    page.get_by_role("button", name="See what moves").click()
    page.get_by_role("heading", name="What if the game is won with the most markers?").wait_for()
    page.get_by_role("button", name="Save and play").click()
    page.get_by_role("button", name="Start game").wait_for()
    assert "/play?" in page.url and "rules=waves-win-most" in page.url
