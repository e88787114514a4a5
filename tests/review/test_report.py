"""The report, from the command line and in a browser with no network."""

import re
from dataclasses import replace
from html import unescape

import pytest
from plotly.offline import get_plotlyjs

from engine.core.record import Note, Player, Rating
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import Catalogue
from engine.store.editing import playtests
from tests.evening import odd_games, played, result
from tests.playing import rules_like, stored

MARKUP = "</script><img src=http://localhost/x onerror=alert(1)><b>{{ 7 * 7 }}"
POWER = "<img src=x onerror=alert(1)>"


def words_of(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.partition("</main>")[0])).split())


@pytest.fixture
def written(facedown, tmp_path):
    def write(*options):
        ran = facedown("report", "-o", tmp_path / "report.html", *options)
        assert ran.status == 0, ran.err
        return tmp_path / "report.html"

    return write


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mana", "waves"])
def test_it_holds_the_findings_players_notes_and_rules_and_each_link_leads_to_a_part_of_it(
    store, written, facedown, name
):
    stored(store, [*played(6, name, notes=[Note(1, 1, 0, "Bold start")]), *odd_games().values()])
    page = written("--rules", name).read_text(encoding="utf-8")
    words, markup = words_of(page), page.partition("</main>")[0]
    findings = [finding["text"] for finding in facedown("findings", "--rules", name, "--json").json]
    for wanted in (*findings, "Is it skill or the shuffle?", "Round 1, turn 1 Red Bold start", f'name = "{name}"'):
        assert wanted in words
    ids, titles = re.findall(r' id="([^"]*)"', markup), re.findall(r'role="img" aria-label="([^"]*)"', markup)
    assert set(re.findall(r'href="#([^"]*)"', markup)) <= set(ids) and len(set(ids)) == len(ids)
    assert len(set(titles)) > 10 and titles.count("How many turns did games take?") <= 1


def test_a_rule_set_with_no_games_gets_its_rules_and_says_what_to_do(written):
    words = words_of(written("--rules", "gops").read_text(encoding="utf-8"))
    assert "There are no games to report on yet" in words and "What were the rules?" in words


def test_the_rule_set_can_be_copied_out_of_it(written):
    page = written("--rules", "mana-air").read_text(encoding="utf-8")
    toml = unescape(page.partition("<pre>")[2].partition("</pre>")[0])
    assert Catalogue().parse(toml) == rules_like("mana-air") and "values = [1, 2, 3, 4, 5]" in toml


def test_a_place_that_cannot_take_it_is_refused(facedown, tmp_path):
    assert facedown("report", "-o", tmp_path / "report.pdf", "--rules", "mana").status == 2
    ran = facedown("report", "-o", tmp_path / "missing" / "report.html", "--rules", "mana")
    assert ran.status == 1 and "Choose another place with -o" in ran.err


@pytest.mark.browser
def test_it_opens_with_no_network_and_users_text_stays_text(store, written, chromium):
    rules = rules_like("mana").changed({"name": f"{POWER}&", "powers": [POWER, "water", "007"]})
    said = {"notes": [Note(1, 1, 0, MARKUP)], "ratings": [Rating(0, 3, comment=MARKUP)], "session": MARKUP}
    players = (Player(MARKUP), Player("Blue"))
    stored(store, [replace(game, label=MARKUP, players=players, **said) for game in bot_games(rules, 4)])
    with store.write() as con:
        playtests.change(con, 1, playtests.Plan(MARKUP, None, MARKUP, MARKUP, MARKUP))
    address = written().as_uri()
    with chromium.new_context(offline=True, viewport={"width": 390, "height": 844}) as context:
        page, asked, faults = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address, timeout=120_000)
        page.locator(".plot").last.locator("svg").first.wait_for(timeout=120_000)
        assert page.locator(".plot:not(:has(svg))").count() == 0
        assert page.locator(".plot").count() > 10
        assert (asked, faults) == ([address], [])
        assert page.locator("img, main script, main a[href^=http]").count() == 0
        assert page.locator("h1").inner_text() == rules.name
        assert page.locator("#notes").inner_text().count(MARKUP) == 4 + 4 * 2 * 3
        assert "<img" in page.locator("#powers .plot").first.text_content()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("name", "options"), [("mana", ["--player", "Zqwill", "--version", "zq1"]), ("freeform", ["--session", "Zqday"])]
)
def test_without_names_nothing_that_was_typed_leaves_and_no_other_word_is_touched(store, written, name, options):
    """Every typed word starts with Zq, but for a player called Will."""
    own = {"text": "Zqrule"} if name == "freeform" else {"tie": "split"}
    rules = rules_like(name).changed({"name": "zqs-idea", **own})
    rules = rules.noted(rules.notes.told(dict.fromkeys(("why", "title", "author", "contact", "pitch"), "Zqnote")))
    players = (Player("Zqwill"), Player("The", "zqbot"))
    typed = {"notes": [Note(0, 0, 0, "Zqjose sulked")], "ratings": [Rating(0, 3, comment="Zqdull")], "version": "zq1"}
    games = bot_games(rules, 3) if name == "mana" else [result(rules, (3, at)) for at in range(3)]
    stored(
        store,
        [replace(one, label=f"Zq{at}", players=players, session="Zqday", **typed) for at, one in enumerate(games)],
    )
    with store.write() as con:
        playtests.change(con, 1, playtests.Plan("Zqday", None, "Zqgoal", "Zqnotes", "Zqnext"))
    pages = [written(flag, *options).read_text(encoding="utf-8") for flag in ("--names", "--no-names")]
    named, unnamed = (page.replace(get_plotlyjs(), "").lower() for page in pages)
    assert {"zqs", "zqwill", "zqjose", "zqdull", "zq1", "zqday", "zqgoal", "zqnote"} <= set(re.findall(r"zq\w+", named))
    assert "zq" not in unnamed and "player 1" in unnamed and "is it skill or the shuffle?" in unnamed
