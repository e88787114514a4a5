import datetime as dt
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.core.errors import FacedownError
from engine.core.referee import Outcome
from engine.play import hosting, results
from engine.play.results import Placing
from engine.store.loading import load_games
from tests.clicking import control, fill, press
from tests.evening import played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import rules_like, seated, stored

FREEFORM = rules_like("freeform")


@pytest.mark.parametrize(
    ("wins", "scores", "ticked", "outcome"),
    [
        ("highest", (3, -2.5, 7), (), (True, (3, Fraction(-5, 2), 7), (2,))),
        ("lowest", (0, 4), (), (True, (0, 4), (0,))),
        ("highest", (9, 1), (1,), (True, (9, 1), (1,))),
        ("highest", (5, 5, 1), (), (True, (5, 5, 1), (0, 1))),
        ("highest", (None,) * 8, (6, 7), (True, None, (6, 7), True)),
    ],
)
def test_a_result_is_kept_as_it_was_given(store, wins, scores, ticked, outcome):
    placings = [Placing(f"P{seat}", score, None, seat in ticked) for seat, score in enumerate(scores)]
    game_id = results.keep(store, rules_like("freeform", wins=wins), placings)
    with store.read() as con:
        assert load_games(con, [game_id])[game_id].outcome() == Outcome(*outcome)


@pytest.mark.parametrize(
    ("placings", "said"),
    [
        ([Placing("Red"), Placing("Blue")], "no result yet"),
        ([Placing("Red", 0, won=True), Placing("Blue")], "no score for Blue"),
        ([Placing("Red", 1), Placing("red ", 2)], "Two seats"),
        ([Placing("Red", 1)], "2 to 8 players"),
    ],
)
def test_half_a_result_is_refused(store, placings, said):
    with pytest.raises(FacedownError, match=said):
        results.keep(store, FREEFORM, placings)


@pytest.mark.parametrize(
    ("ending", "ticked", "kept"),
    [("won", (0, 1), ["win", "win"]), ("drew", (0, 1), ["draw", "draw"]), ("lost", (), ["loss", "loss"])],
)
def test_a_team_a_draw_and_a_loss_to_the_game_can_be_typed_in(store, ending, ticked, kept):
    app = fill(open_page("play", rules="freeform"), "radio", "How it ended", ending)
    for seat in ticked:
        app.checkbox(key=f"won-{seat}").check()
    press(app, "Save result")
    assert rows(store, "SELECT result FROM seats") == [(result,) for result in kept]


def test_played_typed_and_imported_games_of_a_playtest_have_different_numbers(store):
    stored(store, [replace(game, label="3") for game in played(1, "gops", session="Club", date=dt.date.today())])
    gops = rules_like("gops")
    for _ in range(2):
        results.keep(store, FREEFORM, [Placing("Red", 1), Placing("Blue", 2)], "Club")
        hosting.start(store, gops, "screen", seated(gops, people=0), "Club")
    assert rows(store, "SELECT count(DISTINCT label), count(DISTINCT playtest_id) FROM games") == [(5, 1)]


def test_the_page_saves_a_result_asks_for_ratings_and_remembers_the_table(store):
    results.keep(store, FREEFORM, [Placing("Red", 1, "Spy"), Placing("Blue", 2)])
    app = ran(fill(open_page("play", rules="freeform"), "button_group", "Players", 3))
    for seat, score in enumerate((4, 9, -1)):
        app.number_input(key=f"score-{seat}").set_value(score)
    app.text_input(key="power-1").set_value(" spy")
    fill(fill(app, "text_input", "Version", "v2"), "text_input", "Playtest", "Friday")
    press(fill(app, "number_input", "Minutes", 25), "Save result")
    assert "Blue wins, 9 to 4 to " in text_of(app) and control(app, "button", "Save ratings from Green")
    kept = "SELECT version, minutes, power FROM games JOIN seats USING (game_id) WHERE game_id = 2 AND seat = winner"
    assert rows(store, kept) == [("v2", 25, "Spy")]
    press(app, "Next game")
    assert [box.value for box in app.text_input] == ["Red", "", "Blue", "", "Green", "", "v2", "Friday"]
    assert [box.value for box in app.number_input] == [None] * 4
