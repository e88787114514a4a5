import re
import textwrap
from random import Random

import pytest
from playwright.sync_api import expect

from engine.invitations import making
from engine.store import rule_sets
from tests.invitations.runtime import INSTALL, MOVES, PACKAGE, Stranger
from tests.playing import rules_like, short

NASTY = '</script><img src=x onerror="alert(1)">'


@pytest.fixture
def stranger(chromium):
    if not PACKAGE.is_dir():
        pytest.skip(f"Pyodide is not installed: {INSTALL}")
    came = []

    def come(file, **options):
        came.append(Stranger(chromium, **options))
        return came[-1].open(file)

    yield come
    for one in came:
        one.context.close()
    assert [(one.strays, one.faults) for one in came] == [([], [])] * len(came)


@pytest.fixture
def invite(store, tmp_path):
    def write(*offered, **more):
        (file := tmp_path / "invitation.html").write_bytes(making.invite(store, offered, **more).page)
        return file

    return write


def scores(result):
    return sorted(map(float, re.findall(r"\d+(?:\.\d+)?", result)))


def test_three_strangers_play_both_versions_and_the_designer_reads_their_answer(
    store, invite, stranger, facedown, tmp_path, server, visit
):
    with store.write() as con:
        old = rule_sets.keep(con, short("mana"))[1]
        new = rule_sets.save_version(con, old, old.changed({"tie": "discard"}))
    file, rng, results, thread = invite(old, new, questions=["Was it clear?"]), Random(1), [], []
    for name in ("Red", "Blue", "Green"):
        one = stranger(file)
        one.press("Skip the lesson")
        for _ in range(2):
            assert "mana-test" not in one.page.locator("body").inner_text()
            one.press("Start game")
            results.append(one.play_out(rng))
            one.page.get_by_role("radio", name="Fun: 4").check()
        one.page.locator('[data-choice="1"]').click()
        one.page.get_by_label("Was it clear?").fill(f"*Yes*, says {name}")
        one.page.get_by_label("Your name").fill(name)
        thread += [f"{name} wrote:", *(f"> {line}" for line in textwrap.wrap(one.code(), 60)), "Nice game."]
        one.context.close()
    page = visit(f"{server.url}/import")
    page.get_by_text("Paste a thread").click()
    page.get_by_role("textbox", name="The thread").fill("\n".join(thread))
    page.get_by_role("button", name="Import the codes").click()
    expect(page.get_by_text("6 games from 3 people.")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="Read what they made of it").click()
    expect(page.get_by_text("3 of 3 preferred the new tie rule (44 to 100%).")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("“*Yes*, says Blue” – Blue (visitor 2)")).to_be_visible(timeout=60_000)
    assert [sorted(game["scores"].values()) for game in facedown("games", "--json").json] == [*map(scores, results)]


def test_a_whole_game_of_mana_outlasts_a_reload_and_a_second_tab(invite, stranger, facedown, tmp_path):
    file, rng = invite(rules_like("mana")), Random(2)
    one = stranger(file)
    while not one.page.get_by_role("button", name="Start game").is_visible():
        one.page.locator("#taught button:enabled, #next:visible").first.click()
    one.press("Start game")
    one.press("Bid 7")
    expect(one.page.get_by_role("button", name="Bid 7", exact=True)).to_be_disabled(timeout=60_000)
    first, one.page = one.page, one.context.new_page()
    one.open(file).move(rng)
    expect(first.locator("#board .fd-progress")).to_contain_text("Turn 3 of 10", timeout=60_000)
    first.close()
    result, code = one.play_out(rng), one.code()
    one.page.reload()
    assert one.code() == code and len(code) <= 300
    (thread := tmp_path / "thread.txt").write_text(code, encoding="utf-8")
    assert facedown("import", thread, "--json").json["imported"] == 1
    [game] = facedown("games", "--json").json
    assert (game["origin"], game["with_bots"], sorted(game["scores"].values())) == ("invitation", True, scores(result))


def test_waves_with_an_own_modifier_is_played_against_the_bot_and_a_friend_and_given_up(
    invite, stranger, facedown, tmp_path
):
    seal = {"name": "seal <b>", "copies": 9, "does": ["change-suit", "prevent"]}
    one, rng = stranger(invite(rules_like("waves", hand_size=3, rounds=2, wrap=True, modifier=[seal]))), Random(3)
    one.press("Skip the lesson")
    one.press("Start game")
    results = [one.play_out(rng)]
    one.press("Play a friend on this device")
    expect(one.page.locator(MOVES)).to_have_text(["Show Red's hand"], timeout=60_000)
    results.append(one.play_out(rng))
    one.press("Rematch")
    one.move(rng), one.move(rng)
    one.page.get_by_text("Stop playing").click()
    one.press("Give this game up")
    (thread := tmp_path / "thread.txt").write_text(one.code(), encoding="utf-8")
    facedown("import", thread)
    games = facedown("games", "--json").json
    assert [(game["with_bots"], game["finished"]) for game in games] == [(True, True), (False, True), (True, False)]
    assert [sorted(game["scores"].values()) for game in games[:2]] == [scores(result)[:2] for result in results]


def test_without_python_it_says_so_and_still_teaches_and_a_designers_words_stay_text(invite, stranger):
    rules = short("mana").changed({"title": NASTY, "pitch": NASTY, "author": NASTY})
    one = stranger(invite(rules, questions=[NASTY], send_to=NASTY), online=False)
    expect(one.page.get_by_role("alert")).to_contain_text("could not be loaded", timeout=60_000)
    expect(one.page.get_by_role("heading", level=1)).to_have_text(NASTY)
    one.press("Rules")
    expect(one.page.get_by_role("dialog")).to_contain_text("face down")
    assert one.page.locator("img").count() == 0 and NASTY in one.page.locator("#telling").text_content()
