import threading

import pytest

from dashboard.widgets import jobs
from engine.api import Database
from engine.core.choosing import Learnt
from engine.core.record import Player
from engine.games.register import game_of
from engine.lab import table_bot
from engine.lab.learning import training
from engine.play import hosting
from engine.store.editing import players, playtests
from tests.clicking import control, fill, links, press
from tests.evening import played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import enter, positions, rules_like, seated, stored

MANA = rules_like("mana")


@pytest.mark.parametrize(
    ("title", "way", "bots"),
    [
        ("Against bots", "screen", 2),
        ("One screen, passed round", "screen", 0),
        ("A device each", "devices", 0),
        ("Scorekeeper", "scorekeeper", 0),
    ],
)
def test_each_way_starts_with_a_seat_for_every_player(store, title, way, bots):
    press(ran(fill(open_page("play", rules="mana-3p"), "radio", "How to play", title)), "Start game")
    game = hosting.load(store, 1)
    assert (game.way, len(game.players), sum(bool(player.bot) for player in game.players)) == (way, 3, bots)


def test_any_seat_can_be_a_bot_and_is_described(store):
    app = ran(fill(open_page("play", rules="waves"), "selectbox", "Seat 1", "staller"))
    assert game_of(rules_like("waves")).bot("staller").description in text_of(app)
    press(ran(fill(app, "selectbox", "Seat 2", "A person")), "Start game")
    assert [player.bot for player in hosting.load(store, 1).players] == ["staller", None]


def test_the_next_game_of_the_evening_keeps_the_names_and_the_playtest(store):
    hosting.start(store, MANA, "screen", seated(MANA)[::-1], "Friday")
    app = open_page("play")
    assert [control(app, "text_input", label).value for label in ("Name in seat 1", "Playtest")] == ["Blue", "Friday"]


def test_the_next_game_and_a_rematch_follow_renames_and_merges(store):
    for names in (("Robert", "Cy"), ("Bob", "Ann")):
        game = hosting.start(store, MANA, "screen", [*map(Player, names)], "Fri")
        game = hosting.change(store, game, lambda game: [*positions(game)][-1])
    with store.write() as con:
        ids = {known.name: known.player_id for known in players.everybody(con)}
        players.merge(con, ids["Bob"], ids["Robert"])
        players.rename(con, ids["Ann"], "Anna")
        playtests.change(con, 1, playtests.Plan("Club", game.date))
    app = ran(fill(open_page("play", rules="mana-3p"), "radio", "How to play", "Scorekeeper"))
    assert [box.value for box in app.text_input] == ["Robert", "Anna", "Cy", "Club"]
    again = hosting.rematch(store, game)
    assert ([name for name, _ in again.players], again.session) == (["Robert", "Anna"], "Club")


@pytest.mark.parametrize(
    ("address", "said"),
    [({"table": "99"}, "no such game"), ({"seat": "x"}, "opens no seat"), ({"rules": "chess"}, "no rule set called")],
)
def test_a_wrong_address_says_what_is_wrong(address, said):
    assert said in text_of(open_page("play", **address))


def test_a_game_in_play_leaves_the_views_on_their_samples(store):
    hosting.change(store, hosting.start(store, MANA, "screen", seated(MANA)), lambda game: enter(game, 7, 2))
    assert "sample" in text_of(open_page("ties")).lower()


def test_abandoning_asks_first(store):
    hosting.change(store, hosting.start(store, MANA, "screen", seated(MANA)), lambda game: enter(game, 7, 2))
    app = press(open_page("play"), "Abandon game 1")
    assert "cannot be resumed" in text_of(app) and Database().games() == []


def test_the_end_offers_a_rematch_and_the_record(store):
    game = hosting.start(store, MANA, "screen", seated(MANA))
    game = hosting.change(store, game, lambda game: [*positions(game)][-1])
    app = open_page("play", table="1")
    assert links(app)["The game's record"] == f"game={game.game_id}"
    press(app, "Rematch")
    assert hosting.load(store, 2).rematch_of == 1


def test_abandoning_a_real_game_asks_for_the_powers(store):
    game = hosting.start(store, MANA, "scorekeeper", seated(MANA))
    hosting.change(store, game, lambda game: enter(game, "5 fire", 7, 2))
    assert control(press(open_page("play", table="1"), "Abandon"), "selectbox", "Blue's power").options == [
        *MANA.powers
    ]


def test_an_abandoned_game_looks_over_and_shows_the_powers(store):
    game = hosting.change(store, hosting.start(store, MANA, "screen", seated(MANA)), lambda game: enter(game, 7, 2))
    hosting.abandon(store, game)
    said = text_of(open_page("play", table="1"))
    assert "Abandoned after round 1, turn 1." in said and "Next card" not in said and "hidden" not in said


def test_a_rating_form_saves_only_what_its_user_changed(store):
    game = hosting.start(store, MANA, "devices", seated(MANA))
    hosting.change(store, game, lambda game: [*positions(game)][-1])
    host, guest = open_page("play", table="1"), open_page("play", seat=game.tokens[0])
    guest.button_group(key="rating-1-0-fun").set_value(5)
    press(fill(guest, "text_area", "Comment from Red", "Tense"), "Save ratings from Red")
    ran(host).button_group(key="rating-1-0-clarity").set_value(2)
    press(host, "Save ratings from Red")
    assert rows(store, "SELECT fun, clarity, comment FROM ratings") == [(5, 2, "Tense")]
    press(fill(guest, "text_area", "Comment from Red", ""), "Save ratings from Red")
    press(host, "Save ratings from Red")
    assert rows(store, "SELECT fun, clarity, comment FROM ratings") == [(5, 2, None)]


def test_a_seats_link_leaves_the_hosts_screen_once_it_is_used(store):
    game = hosting.start(store, MANA, "devices", seated(MANA))
    host = open_page("play", table="1")
    for joined in range(3):
        assert [code.value.rpartition("=")[2] for code in ran(host).code] == list(game.tokens[joined:])
        open_page("play", seat=game.tokens[joined % 2])


def test_the_hard_bot_learns_after_start_through_a_reload_and_only_once(store, monkeypatch):
    going_on, lessons = threading.Event(), []

    def learnt(rules, watch):
        lessons.append(rules.name)
        watch(0.25, "Learning mana")
        going_on.wait(60)
        return Learnt(training.untaught(1))

    monkeypatch.setattr("engine.lab.learning.players.learnt", learnt)
    app = ran(fill(open_page("play"), "selectbox", "Seat 2", "learner"))
    assert control(app, "selectbox", "Seat 2").options[1].startswith("Hard") and not lessons
    press(app, "Start game")
    assert "playing against itself" in text_of(open_page("play", table="1"))
    going_on.set()
    finish_lessons()
    game = hosting.change(store, hosting.load(store, 1), lambda game: enter(game, 7))
    assert len(game.state.history) == 1 and lessons == ["mana"]
    assert hosting.rematch(store, game).weights == {"learner": training.untaught(1)}


def test_the_table_bot_is_fitted_only_once_a_game_with_it_starts(store, monkeypatch):
    stored(store, played(1))
    fits, fit = [], table_bot.fitted
    monkeypatch.setattr(table_bot, "fitted", lambda records: fits.append(fit(records)) or fits[-1])
    app = ran(fill(open_page("play"), "selectbox", "Seat 2", "table"))
    assert not fits
    press(app, "Start game")
    finish_lessons()
    assert hosting.load(store, 1).weights == {"table": fits[0].weights}


def finish_lessons():
    for thread in threading.enumerate():
        if thread.name == jobs.THREAD:
            thread.join()
