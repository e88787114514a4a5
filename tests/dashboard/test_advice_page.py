"""The loop: eight games, one press, a change, its kit, eight more games, and whether it helped."""

import datetime as dt
import re
import threading
from dataclasses import replace

import pypdfium2
import pytest

from dashboard.widgets import jobs
from engine.advice import advising
from engine.review.sample_games import bot_games
from engine.store import rule_sets
from tests.browsing import PHONE
from tests.clicking import control, fill, press
from tests.evening import played
from tests.pages import open_page, ran, text_of
from tests.playing import rules_like, stored


def evening(rules, day):
    """Both players match the pot, and so tie often."""
    games = zip(played(8), bot_games(rules, 8, bots=("matcher", "matcher")), strict=True)
    return [replace(old, steps=new.steps, state=new.state, date=dt.date(2026, 3, day)) for old, new in games]


def after_the_work(app):
    for thread in threading.enumerate():
        if thread.name == jobs.THREAD:
            thread.join()
    return ran(app)


def test_a_search_can_be_stopped_and_is_dropped_when_a_rule_is_locked(store, monkeypatch):
    def endless(brief, report):
        while True:
            report(0.5, "Trying changes")

    monkeypatch.setattr(advising, "advise", endless)
    app = press(open_page("advice", start="1"), "Stop")
    assert "a change to mana” was stopped" in text_of(after_the_work(app))
    ran(fill(press(app, "Find a change"), "multiselect", "Never change", ["tie"]))
    assert "stopped" not in text_of(after_the_work(app))
    assert control(open_page("advice"), "multiselect", "Never change").value == ["tie"]


def test_a_design_with_no_referee_is_told_why_it_gets_no_advice():
    assert "freeform has no referee for bots to play by" in text_of(open_page("advice", rules="freeform"))


@pytest.mark.browser
def test_eight_games_lead_to_a_printed_change_and_eight_more_say_that_it_helped(store, server, visit):
    stored(store, evening(rules_like("mana"), 13))
    page = visit(server.url, viewport=PHONE)
    page.get_by_role("link", name="What should I change?").click()
    page.get_by_role("button", name="Stop").last.wait_for()
    page.reload()
    page.get_by_text("With the change").first.wait_for(timeout=240_000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Print the kit").first.click()
    *_, for_the_designer = pypdfium2.PdfDocument(download.value.path())
    assert "What changed from mana" in for_the_designer.get_textpage().get_text_range()
    page.get_by_role("link", name="Saved as").wait_for()

    with store.read() as con:
        *_, version = rule_sets.catalogue(con).rule_sets.values()
    stored(store, evening(version, 20))
    assert re.search(
        r"\bYes\b.*: “(Turns tied|Cards lost to ties)” fell", text_of(open_page("compare", rules=version.name))
    )
