import datetime as dt
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from engine.api import Database
from engine.core.errors import FacedownError, StoreError
from engine.core.record import Moment, Note
from engine.play import hosting, moves
from engine.play.sitting import Sitting
from engine.store import live
from engine.store.loading import load_games
from tests.browsing import ROOT
from tests.play.counting import assert_counted_as_if_imported
from tests.playing import any_move, dealt, enter, positions, rules_like, seated

MANA, THREE, WAVES = map(rules_like, ("mana", "mana-3p", "waves"))
PRESSES = count()


def start(store, rules=MANA, way="screen", people=None, seed="seed"):
    return hosting.start(store, rules, way, seated(rules, people), seed=seed)


def finish(store, game, seed=0):
    game = hosting.change(store, game, lambda game: [*positions(game, seed)][-1])
    return hosting.close(store, game)


def record_of(store, game):
    with store.read() as con:
        return load_games(con, [game.game_id])[game.game_id]


def button(sitting, act, seat=None, value=None):
    """A press, as the browser sends it."""
    at = {"step": len(sitting.game.steps), "version": sitting.game.version}
    return {"id": next(PRESSES), "act": act, "seat": str(seat), "value": str(value), **at}


@pytest.mark.parametrize(("rules", "way"), [(THREE, "devices"), (WAVES, "screen"), (WAVES, "scorekeeper")])
def test_every_move_is_stored_as_it_is_made(store, rules, way):
    game, rng = start(store, rules, way), Random(1)
    for _ in range(7):
        game = hosting.change(store, game, lambda game: any_move(game, rng))
        assert hosting.load(store, game.live_id) == game


def test_an_undo_is_stored(store):
    game = hosting.change(store, start(store, way="scorekeeper"), lambda game: enter(game, "5 fire", 7, 2))
    game = hosting.change(store, game, moves.undo)
    assert hosting.load(store, game.live_id) == game and game.state.history == ()


def test_a_game_in_play_is_listed_but_not_counted(store):
    game = hosting.change(store, start(store), lambda game: enter(game, 7, 2, 1))
    with store.read() as con:
        assert [(g.names, g.round, g.turn) for g in live.unfinished(con)] == [(["Red", "Blue"], 1, 2)]
    assert Database().games() == [] and Database().query("FROM events").is_empty()
    finish(store, game)
    with store.read() as con:
        assert live.unfinished(con) == []
    assert [game["finished"] for game in Database().games()] == [True]


def test_an_abandoned_game_keeps_its_whole_turns_and_its_notes(store):
    game = hosting.change(store, start(store), lambda game: moves.noted(enter(game, 7, 2, 1), Note(1, 2, 0, "Dull")))
    record = record_of(store, hosting.abandon(store, game))
    assert [step.kind for step in record.steps] == ["power", "card", "bid"]
    assert not record.outcome().finished and record.notes == [Note(0, 0, 0, "Dull")]


@pytest.mark.parametrize("rules", [MANA, WAVES], ids=lambda rules: rules.name)
def test_a_scorekeepers_ended_game_that_is_abandoned_has_no_winner(store, rules):
    game = hosting.change(store, start(store, rules, "scorekeeper"), lambda game: [*positions(game)][-1])
    record = record_of(store, hosting.abandon(store, game))
    assert game.state.outcome().finished and not record.outcome().finished and not record.outcome().winners
    turns = [sum(step.kind in ("bid", "play") for step in one.steps) for one in (game, record)]
    assert turns[1] == turns[0] - 1


def test_an_abandoned_game_keeps_the_powers_that_were_turned_over(store):
    game = hosting.change(store, start(store, way="scorekeeper"), lambda game: enter(game, "5 fire", 7, 2, "1 water"))
    with pytest.raises(FacedownError, match="same power"):
        hosting.abandon(store, game, {0: "fire", 1: "fire"})
    record = record_of(store, hosting.abandon(store, game, {0: "fire", 1: "water"}))
    assert record.outcome() == (False, (10, 0), (), False)


@pytest.mark.parametrize(("hours", "playtests"), [(1, 1), (12, 2)])
def test_an_evening_that_runs_past_midnight_stays_one_playtest(store, hours, playtests):
    game = hosting.start(store, MANA, "screen", seated(MANA), "Friday")
    with store.write() as con:
        con.execute("UPDATE live_games SET date = date - 1")
    game = finish(store, hosting.load(store, game.live_id))
    with store.write() as con:
        con.execute("UPDATE live_games SET changed_at = changed_at - ?", [dt.timedelta(hours=hours)])
        con.execute("UPDATE games SET stored_at = stored_at - ?", [dt.timedelta(hours=hours)])
    assert hosting.start(store, MANA, "screen", seated(MANA), "Another").date == dt.date.today()
    finish(store, hosting.rematch(store, game))
    finish(store, hosting.start(store, MANA, "screen", seated(MANA), "Friday"))
    assert Database().query("SELECT count(DISTINCT playtest_id) FROM games").item() == playtests


def test_a_game_abandoned_before_a_reveal_leaves_no_record(store):
    assert hosting.abandon(store, start(store)).game_id is None
    assert Database().games() == []


def test_a_game_is_stored_once_however_often_it_is_closed(store):
    game = hosting.change(store, start(store), lambda game: enter(game, 7, 2))
    assert hosting.close(store, game).game_id == hosting.close(store, game).game_id
    assert len(Database().games()) == 1


def test_bots_alone_play_at_once_and_count_as_bots(store):
    assert start(store, people=0).closed
    assert Database().query("SELECT finished, with_bots FROM games").rows() == [(True, True)]


@pytest.mark.parametrize("rules", [MANA, THREE, WAVES], ids=lambda rules: rules.name)
@pytest.mark.slow
def test_played_games_count_as_the_same_games_imported(store, tmp_path, rules):
    for seed, (way, people) in enumerate([("screen", 1), ("screen", None), ("devices", None), ("scorekeeper", None)]):
        finish(store, start(store, rules, way, people, str(seed)), seed)
    assert_counted_as_if_imported(store, rules, tmp_path)


def test_racing_presses_reveal_a_turn_once(store):
    game = start(store, THREE, "devices")
    presses = [(seat, bid) for seat in range(3) for bid in (seat + 1, seat + 4)]
    together = threading.Barrier(len(presses))

    def press(seat, bid):
        together.wait()
        hosting.change(store, game, lambda now: moves.commit(now, len(game.steps), seat, str(bid)))

    with ThreadPoolExecutor(len(presses)) as pool:
        list(pool.map(press, *zip(*presses, strict=True)))
    after = hosting.load(store, game.live_id)
    [turn] = after.state.history
    assert set(turn.bids.items()) <= set(presses) and (after.version, after.pending) == (3, None)


def test_both_players_reach_the_same_rematch_with_new_secrets(store):
    game = finish(store, start(store, way="devices"))
    again = hosting.rematch(store, game)
    assert hosting.rematch(store, game) == again and again.players == game.players
    assert again.seed != game.seed and not set(again.tokens) & set(game.tokens)
    hosting.close(store, again)
    assert not hosting.rematch(store, game).closed


def test_a_token_opens_its_own_seat_and_a_bot_has_none(store):
    game = start(store, THREE, "devices", people=2)
    assert [hosting.seat_of(store, token) for token in game.tokens[:2]] == [(game.live_id, 0), (game.live_id, 1)]
    assert game.tokens[2] is None and len(game.tokens[0]) >= 22
    for token in ("", game.tokens[0][:-1], "%", "é\ud800"):
        with pytest.raises(FacedownError, match="opens no seat"):
            hosting.seat_of(store, token)


def test_a_browser_plays_only_its_own_seat(store):
    live_id = start(store, way="devices").live_id
    for sitting in (Sitting(store, live_id, own=0), Sitting(store, live_id)):
        for act in ("uncover", "move", "undo"):
            sitting.press(button(sitting, act, 1, 7))
        assert sitting.seat != 1
    assert hosting.load(store, live_id).version == 0


def test_a_press_that_is_sent_again_counts_once(store):
    sitting = Sitting(store, start(store, way="scorekeeper").live_id)
    sitting.change(lambda game: enter(game, "5 fire", 7, 2))
    undo = button(sitting, "undo")
    for press in (undo, undo, {**undo, "id": "second click"}):
        sitting.press(press)
    assert sitting.game.steps[-1].kind == "card"


def test_the_cover_comes_down_after_every_move_and_on_a_reload(store):
    sitting = Sitting(store, start(store).live_id)
    sitting.press(button(sitting, "move", 0, 7))
    assert (sitting.seat, sitting.game.version) == (None, 0)
    sitting.press(button(sitting, "uncover", 0))
    assert sitting.seat == 0 and Sitting(store, sitting.live_id).seat is None
    sitting.press(button(sitting, "move", 0, 7))
    sitting.press(button(sitting, "uncover", 0))
    assert sitting.seat is None and "Pass the screen to Blue" in sitting.html()


@pytest.mark.parametrize(("waited", "kept"), [(4.5, 4.5), (hosting.BREAK_SECONDS + 1, None)])
def test_the_time_that_a_player_took_is_kept_unless_it_was_a_break(store, monkeypatch, waited, kept):
    sitting = Sitting(store, start(store, people=1).live_id)
    with monkeypatch.context() as clock:
        clock.setattr(time, "monotonic", lambda: 100)
        sitting.html()
        clock.setattr(time, "monotonic", lambda: 100 + waited)
        sitting.press(button(sitting, "move", 0, 7))
    seconds = record_of(store, hosting.close(store, sitting.game)).seconds
    assert seconds == ({Moment("bid", 1, 1, 0): kept} if kept else {})


def test_a_move_that_cannot_be_stored_is_not_shown_as_played(store, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    sitting = Sitting(store, start(store, people=1).live_id)
    with monkeypatch.context() as fault:
        fault.setattr(live, "update", full)
        sitting.press(button(sitting, "move", 0, 7))
    assert sitting.problem == "That was not played. The disk is full."
    assert sitting.game == hosting.load(store, sitting.live_id)
    sitting.press(button(sitting, "move", 0, 7))
    assert (sitting.problem, len(sitting.game.state.history)) == ("", 1)


PLAYER = """
import sys
from engine.play import hosting, moves
from engine.store.database import Store

store = Store(sys.argv[1])
for live_id in range(1, 100):
    game = hosting.load(store, live_id)
    while waiting := moves.waiting(game):
        lowest = len(game.steps), waiting[0], str(moves.options(game, waiting[0])[0])
        game = hosting.change(store, game, lambda game: moves.commit(game, *lowest))
        print(f"{live_id} {game.version}\\n", end="", flush=True)
"""


@pytest.mark.slow
def test_a_turn_that_is_killed_leaves_whole_moves_and_all_that_were_confirmed(store):
    rules = rules_like("gops", values=[1, 2, 3], bids=[1, 2, 3], tie="discard")
    path = [dealt(rules)]
    while waiting := moves.waiting(path[-1]):
        path.append(enter(path[-1], moves.options(path[-1], waiting[0])[0]))
    first = start(store, rules)
    with store.write() as con:
        for live_id in range(2, 100):
            live.add(con, replace(first, live_id=live_id))
    rng, command = Random(4), [sys.executable, "-c", PLAYER, store.path]
    for _ in range(4):
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
            confirmed = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.4))
            process.kill()
            confirmed += process.stdout.readlines()
        live_id, version = map(int, confirmed[-1].split())
        with store.read() as con:
            games = [live.load(con, at) for at in range(1, live_id + 2)]
            records = load_games(con, range(1, 100))
        assert games[live_id - 1].version >= version
        assert [game.game_id for game in games if game.closed] == list(records)
        for game in games:
            expected = path[game.version]
            assert list(records[game.game_id].steps if game.closed else game.steps) == list(expected.steps)
            assert game.pending == expected.pending
