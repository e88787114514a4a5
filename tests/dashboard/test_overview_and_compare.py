"""The findings on the overview, and the links to other pages."""

import datetime as dt
from dataclasses import replace

import pytest

from engine.review.sample_games import bot_games
from tests.clicking import links
from tests.evening import played
from tests.pages import open_page, text_of
from tests.playing import rules_like, stored

CHANGED = rules_like("gops", tie="discard")


def before_and_after(store):
    before = played(8, "gops", minutes=30)
    after = [
        replace(old, steps=new.steps, state=new.state, session="Sunday", date=dt.date(2026, 3, 15), minutes=10 + at % 3)
        for at, (old, new) in enumerate(zip(before, bot_games(CHANGED, 8), strict=True))
    ]
    stored(store, [*before, *after])


def test_a_finding_leads_to_its_chart_its_games_and_advice(store):
    stored(store, played(8, "gops", minutes=30, label="<i>1"))
    app = open_page("overview")
    assert "Games take too long. 8 games took 30 minutes on average" in text_of(app)
    finding = next(one.proto.body for one in app.get("html") if "Games take too long" in one.proto.body)
    for wanted in ("./?rules=gops&amp;tab=endings", "./games?rules=gops&amp;game=8", "game &lt;i&gt;1"):
        assert wanted in finding
    assert links(app)["What should I change?"] == "rules=gops&start=1"
    assert links(app)["Invite strangers to play it"] == "rules=gops&invite=1"


def test_a_playtest_is_compared_with_the_one_before_under_another_rule_set(store):
    before_and_after(store)
    address = links(open_page("playtests"))["Compare with the one before"]
    assert address == "a_rules=gops&a_playtest=Friday%2C+2026-03-13&b_rules=gops-test&b_playtest=Sunday%2C+2026-03-15"


def test_a_games_page_leads_to_correcting_it(store):
    stored(store, played(1, "gops"))
    assert links(open_page("games", game="1"))["Correct this game"] == "correct=1"


@pytest.mark.browser
def test_the_overview_gives_the_report_and_a_small_view_opens_its_tab(store, server, visit):
    stored(store, played(8, "gops"))
    page = visit(server.url)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    assert download.value.suggested_filename == "gops-report.html"
    assert "From 8 games." in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("button", name="Report without names").click()
    page.frame_locator("[role=dialog] iframe").get_by_text("Notes and comments are left out.").wait_for(timeout=60_000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this").click()
    assert "Friday, 2026" not in download.value.path().read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="How much of each game was tied?").click()
    page.get_by_role("heading", name="Are ties a spice or a nuisance?").wait_for()
