"""Names and notes that hold HTML, Markdown, SQL and formulas are shown as they were typed, and fetch nothing."""

from dataclasses import replace
from urllib.parse import urlencode, urlsplit

import pytest

from engine.core.record import Note, Player, Rating
from engine.review.sample_games import bot_games
from tests.browsing import settle
from tests.evening import rows
from tests.playing import rules_like, stored

# Each would fetch or link to "bait" on the dashboard's own server, or set "zz" in a style, if it were obeyed.
MARKUP = "<img src=bait>![](bait)**zz**"
RED, BLUE = f"{MARKUP} <a href=bait>zz</a>", "=1+1'; DROP TABLE games; -- [zz](bait) $zz$"
WORDS = f"{MARKUP} `zz` :red[zz] <u>zz</u> %{{x}}"
POWERS = [MARKUP, "<a href=bait>$zz$", "=A1'\"; -- _zz_"]
RULES = rules_like("mana", name=f"{MARKUP}'", powers=POWERS)

OBEYED = """() => {
    const main = document.querySelector('[data-testid=stMain]');
    const roots = [main, ...[...main.querySelectorAll('*')].map(e => e.shadowRoot).filter(Boolean)];
    const all = roots.flatMap(root => [...root.querySelectorAll('*')]);
    const made = all.filter(e => e.textContent === 'zz' || e.matches('.katex, [src$=bait], [*|href=bait]'));
    const charts = all.filter(e => e.matches('.js-plotly-plot')).map(e => JSON.stringify([e.data, e.layout]));
    return [...made.map(e => e.outerHTML), ...charts.filter(chart => /<(img|a|u)\\b/.test(chart))];
}"""
CHARTS_DRAWN = "[...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(e => e.querySelector('.main-svg'))"
SHOWS = """text => {
    const main = document.querySelector('[data-testid=stMain]');
    const typed = [...main.querySelectorAll('input')].map(input => input.value);
    return [main.textContent, ...typed].join().replaceAll('\\u2060', '').includes(text);
}"""


def hostile(record, session):
    return replace(
        record,
        label=f"{MARKUP} {record.label}",
        players=(Player(RED), Player(BLUE)),
        session=session,
        origin="import",
        notes=[Note(0, 0, None, WORDS), Note(1, 1, 0, WORDS)],
        ratings=[Rating(0, 5, 4, 3, WORDS)],
    )


def check(page):
    settle(page)
    page.wait_for_function(CHARTS_DRAWN)
    page.wait_for_function(SHOWS, arg=MARKUP)
    assert page.evaluate(OBEYED) == [], page.url


@pytest.mark.browser
def test_users_text_stays_text_on_every_page_and_chart(store, server, visit):
    auctions = [hostile(game, f"{WORDS} {at % 2}") for at, game in enumerate(bot_games(RULES, 4))]
    stored(store, [*(hostile(game, WORDS) for game in bot_games(rules_like("waves"), 2)), *auctions])
    with store.write() as con:
        con.execute("UPDATE playtests SET goal = $1, notes = $1, next_steps = $1", [WORDS])
    page, fetched = visit(f"{server.url}/rules?{urlencode({'rules': RULES.name, 'player': RED})}"), []
    page.on("request", lambda request: fetched.append(urlsplit(request.url).path))
    check(page)
    # The menu is far quicker than loading each address, and it keeps the filters.
    for title in ("Overview", "Bids", "Ties", "Powers", "Players", "Compare", "Playtests", "Lab", "Games", "Play"):
        page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
        page.get_by_role("heading", name=title, level=1, exact=True).wait_for()
        check(page)
    for address in ("games?game=3&turn=1", f"modifiers?{urlencode({'rules': 'waves', 'player': RED})}"):
        page.goto(f"{server.url}/{address}")
        check(page)
    assert fetched and not [path for path in fetched if "bait" in path]
    page.get_by_role("heading", level=1).evaluate("title => title.innerHTML = '<u>zz</u>'")
    assert "<u>zz</u>" in page.evaluate(OBEYED)
    assert rows(store, "SELECT count(*) FROM games") == [(6,)]
