"""Whole games in all four ways. The tests share one browser and one database, and each has its own rule sets."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from engine.core.record import Rating
from engine.games.waves.play.narration import spoken
from engine.games.waves.rules.cards import FACES
from engine.play import hosting, moves
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.loading import load_games
from tests.browsing import PHONE, Visitor, move_to, settle
from tests.evening import rows
from tests.play import wire
from tests.play.counting import assert_counted_as_if_imported
from tests.playing import enter, positions, rules_like, seated, short

pytestmark = pytest.mark.browser
GAMES = ("mana", "mana-3p", "waves")
PLAYABLE = "button[data-act=move]:enabled"
# Chromium's offline mode leaves an open connection alone, so a test must be able to cut it.
KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(...all) { super(...all); window.socket = this } }"
PATIENCE = {"timeout": 60_000}


@pytest.fixture(scope="module")
def server(one_server, tmp_path_factory):
    one_server.use(tmp_path_factory.mktemp("play") / "games.duckdb")
    yield one_server
    one_server.assert_no_faults()


def phone(chromium, server):
    """A browser that lasts for all these tests, since loading a page costs as much as a dozen turns."""
    visitor = Visitor(chromium, viewport=PHONE, has_touch=True)
    visitor.page.heard = wire.listen(visitor.page)
    visitor.page.add_init_script(KEEP_SOCKET)
    yield visitor.go(f"{server.url}/play")
    visitor.close()
    assert visitor.outside_requests == []


@pytest.fixture(scope="module")
def page(chromium, server):
    yield from phone(chromium, server)


@pytest.fixture(scope="module")
def other_page(chromium, server):
    yield from phone(chromium, server)


@pytest.fixture
def store(server):
    return Store(server.database)


def start(store, name, way, people=None, tag=""):
    rules = short(name).changed({"name": f"{name}-{way}{tag}"})
    with store.write() as con:
        rule_sets.keep(con, rules)
    return hosting.start(store, rules, way, seated(rules, people), seed="a seed that no browser may see")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def at_table(page, game):
    page.locator(f".st-key-board-{game.live_id} .fd-felt").wait_for()
    page.locator(".fd-result").wait_for(state="detached")


def answered(page):
    """Looks at every frame, where a locator would come back only after up to half a second."""
    page.wait_for_function("!document.querySelector('.fd-felt [aria-busy]')")


def tap(page, target):
    """A click without the wait for cards to stop moving."""
    target.dispatch_event("click", {"detail": 1})
    answered(page)


def play_on(page, choices, cover=None):
    """Takes whatever the table offers until the game is over. Returns how many cards were pressed."""
    taps, next_up = 0, page.locator(f"{PLAYABLE}, [data-act=uncover], .fd-result")
    while "fd-result" not in (style := next_up.first.get_attribute("class")):
        if "fd-action" in style:
            cover()
            continue
        cards = page.locator(".fd-spread:not(:has(.fd-chosen))").first.locator(PLAYABLE)
        tap(page, cards.nth(next(choices) % cards.count()))
        taps += 1
    return taps


def record_of(store, live_id):
    game_id = hosting.load(store, live_id).game_id
    with store.read() as con:
        return load_games(con, [game_id])[game_id]


def assert_ended(page, store, game, folder):
    button(page, "Rematch").wait_for()
    page.locator("[data-step]").wait_for(state="detached")
    record = record_of(store, game.live_id)
    scores = " to ".join(map(str, sorted(record.outcome().scores, reverse=True)))
    assert record.outcome().finished and re.search(f", {scores}[.:]", page.locator(".fd-result").inner_text())
    assert_counted_as_if_imported(store, game.rules, folder)


def test_start_game_then_one_press_a_turn_plays_mana_against_a_bot(page, store, tmp_path):
    move_to(page, "/play")
    [(before,)] = rows(store, "SELECT count(*) FROM live_games")
    page.get_by_role("button", name="Start game").dblclick(delay=20)
    bids = [*range(1, 11), *range(10, 0, -1), *range(1, 11)]
    for at, bid in enumerate(bids):
        if at == 4:
            page.reload()
        progress = f"Round {at // 10 + 1} of 3 · Turn {at % 10 + 1} of 10"
        page.wait_for_function("now => document.querySelector('.fd-progress')?.textContent === now", arg=progress)
        if at == 5:
            assert button(page, "Bid 5").is_disabled() and page.get_by_text("Last reveal").is_visible()
        if at in (0, 9):
            # After the round's last bid, the second click would find the same button ready again.
            button(page, f"Bid {bid}").dblclick(delay=300)
        else:
            page.keyboard.press(str(bid % 10))
    game = hosting.load(store, int(page.url.rpartition("table=")[2]))
    assert rows(store, "SELECT count(*) FROM live_games") == [(before + 1,)]
    assert_ended(page, store, game, tmp_path)
    record = record_of(store, game.live_id)
    assert [step.values[0] for step in record.steps if step.kind == "bid"] == bids
    assert len(record.seconds) == 30 and record.players[1].bot and record.rules == rules_like("mana")
    button(page, "Rematch").click()
    expect(button(page, "Bid 10")).to_be_enabled(**PATIENCE)
    for name in GAMES[1:]:
        game = start(store, name, "screen", people=1, tag="-bots")
        move_to(page, f"?table={game.live_id}")
        at_table(page, game)
        play_on(page, cycle([0, 2, -1]))
        assert_ended(page, store, game, tmp_path)


def test_one_screen_is_covered_between_the_players(page, store, tmp_path):
    covers = []

    def lift_cover():
        covers.append(page.locator(".fd-felt").inner_html())
        page.keyboard.press("Space")
        answered(page)

    for name in GAMES:
        game = start(store, name, "screen", people=2)
        move_to(page, f"?table={game.live_id}")
        at_table(page, game)
        covers.clear()
        assert play_on(page, cycle([0, 0, -1, 1, -1]), lift_cover) == len(covers)
        assert not re.search('fd-pick|title="Power"|to you', "".join(covers))
        assert_ended(page, store, game, tmp_path)


def test_two_devices_play_each_other_and_learn_nothing_of_each_other(page, other_page, store, tmp_path):
    pages = [page, other_page]
    for name in GAMES:
        game, choices = start(store, name, "devices", people=2), cycle([0, 0, -1, 1, -1])
        for device, token in zip(pages, game.tokens, strict=False):
            # Whatever was on its way from an earlier game has arrived once the refusal has.
            move_to(device, "?seat=none")
            device.get_by_text("This link opens no seat").wait_for()
            device.heard.clear()
            move_to(device, f"?seat={token}")
            at_table(device, game)
        while waiting := moves.waiting(now := hosting.load(store, game.live_id)):
            for seat in waiting:
                offered = f'[data-step="{len(now.steps)}"] {PLAYABLE}'
                pages[seat].wait_for_function("cards => document.querySelector(cards) !== null", arg=offered)
                cards = pages[seat].locator(offered)
                tap(pages[seat], cards.nth(next(choices) % cards.count()))
        assert_ended(pages[0], store, game, tmp_path)
        assert pages[1].locator(".fd-result").inner_text() == pages[0].locator(".fd-result").inner_text()
        for seat, device in enumerate(pages):
            assert_no_secrets(device.heard, game, record_of(store, game.live_id), seat)
    button(pages[0], "Rematch").click()
    button(pages[1], "Join the rematch").click()
    tap(pages[1], pages[1].locator(PLAYABLE).first)
    pages[0].get_by_role("group", name="Blue").get_by_text("Ready").wait_for()


def assert_no_secrets(frames, game, record, seat):
    everything, tables = b"".join(frames), wire.boards(frames)
    assert game.seed.encode() not in everything and game.tokens[1 - seat].encode() not in everything
    assert tables and not any(f'data-seat="{1 - seat}"' in table for table in tables)
    for step in record.steps:
        if step.kind == "power":
            shown = {power for table in tables for power in re.findall(r'title="Power">.*?</span>(\w+)', table)}
            assert shown == {step.values[seat]}
        if step.kind == "hand":
            played = {past.values.get(1 - seat) for past in record.steps if past.kind == "play"}
            own, theirs = (set(step.values[holder]) & set(FACES) for holder in (seat, 1 - seat))
            assert all(f" {spoken(card)}".encode() in everything for card in own)
            assert not any(
                re.search(rf'[ "]({spoken(card)}|{card})\b'.encode(), everything) for card in theirs - played
            )


def test_a_scorekeeper_enters_real_games_on_a_phone(page, store, tmp_path):
    for name in GAMES:
        game = start(store, name, "scorekeeper")
        move_to(page, f"?table={game.live_id}")
        at_table(page, game)
        if name == "mana":
            for label in ("Turn 3 fire", "Red bids 2", "Blue bids 2"):
                button(page, label).click()
            page.get_by_role("status").get_by_text("Both bid 2: the next card joins the pot.").wait_for()
            assert button(page, "Turn 3 fire").is_disabled()
            tap(page, button(page, "Undo"))
            tap(page, button(page, "Undo"))
        assert page.evaluate(
            "[...document.querySelectorAll('.fd-felt *')].every(e => e.getBoundingClientRect().right <= 390)"
        )
        taps = play_on(page, cycle([0, 1, 0] if name != "waves" else [0, 11, -1, -1, 23]))
        assert name != "mana" or taps == 3 * len(game.rules.deck) + 2
        page.set_viewport_size({**PHONE, "height": 420})
        for scrolled in (0, 10_000):
            page.evaluate("to => document.querySelector('[data-testid=stMain]').scrollTo(0, to)", scrolled)
            expect(page.get_by_role("button", name="Save game")).to_be_in_viewport(ratio=1, **PATIENCE)
        page.set_viewport_size(PHONE)
        page.get_by_role("button", name="Save game").click()
        assert_ended(page, store, game, tmp_path)


def tap_twice(page, target, ms):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    for pause in (ms, 0):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def opened(page, store, name, way, tag, people=None):
    game = start(store, name, way, people, tag)
    move_to(page, f"/play?table={game.live_id}")
    at_table(page, game)
    return game


def test_no_second_tap_stray_key_or_back_button_gives_a_hand_away(page, store):
    game = opened(page, store, "mana", "screen", "-slips")
    button(page, "Show Red's hand").tap()
    button(page, "Bid 2").tap()
    button(page, "Show Blue's hand").wait_for()
    # The cover takes no tap anywhere, so it does not matter which card lay where its button is now.
    page.wait_for_timeout(300)
    button(page, "Show Blue's hand").tap(force=True)
    answered(page)
    assert page.locator(PLAYABLE).count() == 0
    tap_twice(page, page.locator("[data-act=uncover]:not([aria-disabled])"), 450)
    page.locator(PLAYABLE).first.wait_for()
    page.get_by_role("button", name="Rules").click()
    page.get_by_role("heading", name="Set-up").wait_for()
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("1")
    answered(page)
    assert hosting.load(store, game.live_id).version == 1
    page.keyboard.press("Escape")
    move_to(page, "/games")
    page.get_by_role("heading", name="Games", level=1).wait_for()
    page.go_back()
    at_table(page, game)
    assert page.locator(PLAYABLE).count() == 0 and button(page, "Show Blue's hand").is_visible()


def test_enter_after_a_cards_key_leaves_the_next_cover_down(page, store):
    opened(page, store, "mana", "screen", "-enter")
    button(page, "Show Red's hand").press("Enter")
    button(page, "Bid 2").wait_for()
    page.keyboard.press("2")
    button(page, "Show Blue's hand").wait_for()
    page.keyboard.press("Enter")
    answered(page)
    assert page.locator(PLAYABLE).count() == 0
    page.keyboard.press("Space")
    button(page, "Bid 2").wait_for()


def test_one_players_save_and_a_rematch_keep_both_players_ratings(page, store):
    game = start(store, "mana", "screen", tag="-rated")
    game = hosting.change(store, game, lambda game: [*positions(game)][-1])
    move_to(page, f"/play?table={game.live_id}")
    for seat, mark in enumerate("42"):
        page.locator(f".st-key-rating-{game.game_id}-{seat}-fun").get_by_text(mark).click()
    button(page, "Save ratings from Red").click()
    page.get_by_label("Comment from Blue").fill("Too swingy")
    button(page, "Rematch").click()
    button(page, "Show Red's hand").wait_for()
    assert record_of(store, game.live_id).ratings == [Rating(0, 4), Rating(1, 2, comment="Too swingy")]


def test_ctrl_enter_files_a_note_on_the_turn_that_the_replay_has_reached(page, store):
    game = start(store, "mana", "screen", people=0, tag="-noted")
    move_to(page, f"/games?game={game.game_id}")
    page.get_by_label("A new note").fill("The swing")
    for turn in (2, 3):
        page.get_by_role("button", name="Next turn").click()
        page.get_by_text(f"After round {(turn + 1) // 2}, turn {2 - turn % 2}").wait_for()
    settle(page)
    page.get_by_label("A new note").press("Control+Enter")
    page.get_by_text("Added the note").wait_for()
    assert record_of(store, game.live_id).notes == [(2, 1, None, "The swing")]


def test_a_scorekeepers_two_quick_stops_both_count_and_the_computer_follows(page, other_page, store):
    game = start(store, "waves", "scorekeeper", tag="-stops")
    hosting.change(store, game, lambda game: enter(game, 0, "highest hearts", "7H", "2H"))
    for device in (other_page, page):
        move_to(device, f"/play?table={game.live_id}")
        at_table(device, game)
    tap_twice(page, button(page, "Red stops"), 250)
    for device in (page, other_page):
        device.get_by_text("Which wave was turned?").wait_for()
    tap(page, button(page, "Undo"))
    # However slow the answer to the first is.
    button(page, "Red stops").evaluate("stop => { stop.click(); stop.click() }")
    page.get_by_text("Which wave was turned?").wait_for()


def test_a_note_being_typed_outlasts_the_end_of_the_game(page, other_page, store):
    game = start(store, "mana", "devices", tag="-note")
    *_, last_bid, _ = positions(game)
    game = hosting.change(store, game, lambda game: last_bid)
    [seat] = moves.waiting(game)
    for device, token in ((page, game.tokens[1 - seat]), (other_page, game.tokens[seat])):
        move_to(device, f"/play?seat={token}")
        at_table(device, game)
    page.get_by_role("button", name="Note").click()
    page.get_by_label("What happened?").press_sequentially("Half a")
    page.get_by_label("What happened?").evaluate("box => box.addEventListener('blur', () => (window.blurred = true))")
    tap(other_page, other_page.locator(PLAYABLE).first)
    page.locator(".fd-result").wait_for()
    settle(page)
    assert not page.evaluate("window.blurred")
    page.keyboard.type(" thought")
    page.get_by_role("button", name="Save note").click()
    page.get_by_role("dialog").wait_for(state="detached")
    assert record_of(store, game.live_id).notes == [(2, 2, 1 - seat, "Half a thought")]
    button(page, "Rematch").wait_for()


def test_a_device_that_goes_offline_plays_on_when_it_returns(page, store):
    game = start(store, "mana", "devices", tag="-offline")
    move_to(page, f"/play?seat={game.tokens[0]}")
    at_table(page, game)
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    button(page, "Bid 3").tap()
    hosting.change(store, game, lambda game: moves.commit(game, len(game.steps), 1, "1"))
    assert hosting.load(store, game.live_id).committed == {1: 1}
    page.context.set_offline(False)
    page.get_by_role("status").get_by_text("3 beats 1").wait_for()
    assert [turn.bids for turn in hosting.load(store, game.live_id).state.history] == [{0: 3, 1: 1}]


def test_a_server_that_is_killed_resumes_the_game_where_it_was(server, page, store, tmp_path):
    game = start(store, "mana", "screen", people=1, tag="-killed")
    move_to(page, f"?table={game.live_id}")
    at_table(page, game)
    tap(page, button(page, "Bid 2"))
    page.get_by_role("button", name="Note").click()
    page.get_by_label("What happened?").fill("A <b>close</b> call")
    page.get_by_role("button", name="Save note").click()
    page.get_by_role("dialog").wait_for(state="detached")
    before = page.locator(".fd-felt").inner_text()
    server.kill()
    server.start()
    page.goto(f"{server.url}/play")
    button(page, f"Resume game {game.live_id}").click()
    at_table(page, game)
    assert page.locator(".fd-felt").inner_text() == before
    play_on(page, cycle([0]))
    assert_ended(page, store, game, tmp_path)
    assert [note.text for note in record_of(store, game.live_id).notes] == ["A <b>close</b> call"]


@pytest.mark.parametrize("name", ["mana", "waves"])
def test_all_that_a_seat_is_sent_stays_the_same_when_the_secrets_change(server, store, name):
    game = start(store, name, "devices", tag="-secrets")
    cards = moves.options(game, 1)
    game = hosting.change(store, game, lambda game: moves.commit(game, len(game.steps), 1, str(cards[0])))
    if name == "mana":
        [other_deal], other_move = set(game.rules.powers) - set(game.state.powers), cards[-1]
    else:
        other_deal, other_move = " ".join(game.state.deck[:3]), game.state.deck[0]

    def sent_after(*changes):
        with store.write() as con:
            for change, value in changes:
                assert con.execute(f"UPDATE {change} AND live_id = ?", [value, game.live_id]).fetchall() == [(1,)]
        return wire.elements(wire.frames_of(server, "play", seat=game.tokens[0]))

    deal = "live_moves SET value = ? WHERE kind IN ('power', 'hand') AND seat = "
    before = sent_after()
    assert before == sent_after(
        (f"{deal}1", other_deal),
        ("live_moves SET value = ? WHERE kind IN ('bid', 'play')", str(other_move)),
        ("live_games SET seed = ? WHERE true", "another seed"),
        ("live_seats SET token = ? WHERE seat = 1", "another token"),
    )
    given_up = next(step.values[1] for step in game.steps if step.kind in ("power", "hand"))
    assert before != sent_after((f"{deal}0", str(given_up)))
