import re
import threading

import pytest

from dashboard.widgets import jobs
from engine.review.game import bid_review
from engine.review.sample_games import bot_games
from tests.browsing import settle
from tests.clicking import control, press
from tests.evening import odd_games, played
from tests.pages import open_page, ran, text_of
from tests.playing import rules_like, stored


def after_the_work(app):
    for thread in threading.enumerate():
        if thread.name == jobs.THREAD:
            thread.join()
    return ran(app)


def test_the_review_opens_at_its_first_bid_and_steps_over_the_turns_that_it_leaves_out(store):
    stored(store, played(1, seed=3))
    app = open_page("games", game="1", review="1")
    assert "**Round 1, turn 4.** The card was" in text_of(app) and "This is hindsight" in text_of(app)
    assert re.search(r"Red had \w+ and Blue had \w+\.", text_of(app))
    assert control(app, "button", "Previous bid").disabled
    assert "It gave up" in text_of(press(app, "Costliest bid"))
    app.query_params["turn"] = "11"
    assert "**Round 2, turn 1** is not reviewed" in text_of(ran(app))
    assert "**Round 2, turn 4.**" in text_of(press(app, "Next bid"))
    assert "**Round 1, turn 10.** The last card" in text_of(press(app, "Previous bid"))
    assert "mistake" not in text_of(app)


def test_a_whole_round_is_reviewed_on_request(store):
    stored(store, bot_games(rules_like("mana", values=[1, 2, 3, 5], bids=[*range(1, 9)]), 1))
    app = open_page("games", game="1", review="1", turn="1")
    assert "A whole round takes about" in text_of(app)
    after_the_work(press(app, "Review all of round 1"))
    assert "**Round 1, turn 1.** The card was" in text_of(app)
    assert [button.label for button in app.button if "all of round" in button.label] == [
        f"Review all of round {number}" for number in (2, 3)
    ]


def test_what_cannot_be_reviewed_is_explained(store):
    odd = odd_games()
    stored(store, [odd["no power"], odd["waves"], *played(1, "gops")])
    for game, reason in enumerate(("power in this game is unknown", "no exact answer", "too big for an exact"), 1):
        assert reason in text_of(open_page("games", game=str(game), review="1"))


def test_the_bids_page_reviews_the_games_and_the_work_can_be_stopped(store, monkeypatch):
    stored(store, played(2))
    app, go_on, review = open_page("bids", tab="best-play"), threading.Event(), bid_review.review
    assert "No bids have been reviewed yet" in text_of(app)
    monkeypatch.setattr(bid_review, "review", lambda *game: go_on.wait(60) and review(*game))
    press(press(app, "Review 2 games"), "Stop the review")
    go_on.set()
    assert "The review was stopped" in text_of(after_the_work(app))
    assert "in 2 reviewed games" in text_of(after_the_work(press(app, "Review 2 games")))


@pytest.mark.browser
def test_a_game_just_played_is_reviewed_bid_by_bid_from_its_last_screen(store, server, visit):
    from playwright.sync_api import expect

    from engine.store import rule_sets

    with store.write() as con:
        rule_sets.keep(con, rules_like("gops", name="short", values=[1, 2, 3], bids=[1, 2, 3]))
    page = visit(f"{server.url}/play?rules=short")
    page.get_by_role("button", name="Start game").click()
    for bid in (2, 3, 1):
        page.get_by_role("button", name=f"Bid {bid}", exact=True).click()
        page.get_by_role("button", name=f"Bid {bid}", exact=True, disabled=False).wait_for(state="detached")
        settle(page)
    page.get_by_role("link", name="Review the bids").click()
    for turn, bid in ((1, 2), (2, 3)):
        page.get_by_text(f"Round 1, turn {turn}.", exact=True).wait_for()
        page.get_by_role("heading", name=f"Red bid {bid}").wait_for()
        expect(page.get_by_role("button", name="Next bid")).to_be_in_viewport(timeout=60_000)
        settle(page)
        page.get_by_role("button", name="Next bid").click()
    page.get_by_text("The last card was").wait_for()
