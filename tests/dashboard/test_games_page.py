import pytest

from engine.core.record import Rating
from engine.review.game.replay import Course
from engine.store.loading import load_games
from engine.store.saving import delete_games
from tests.clicking import control, fill, links, press
from tests.evening import odd_games, played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import stored


def listed(app):
    return [int(address.rpartition("game=")[2]) for address in links(app).values() if "game=" in address]


def tick(app, *labels):
    for label in labels:
        fill(app, "checkbox", f"Select game {label}", True)
    return ran(app)


def test_the_list_shows_the_newest_games_a_page_at_a_time(store):
    stored(store, played(12, "gops"))
    app = open_page("games")
    assert listed(app) == list(range(12, 2, -1))
    app.session_state["games-page"] = 2
    assert listed(ran(app)) == [2, 1]


def test_the_last_game_can_be_deleted_and_brought_back(store):
    stored(store, played(1, "gops"))
    app = tick(open_page("games"), 1)
    assert rows(store, "SELECT count(deleted_at) FROM games") == [(0,)]
    press(app, "Yes, delete")
    assert rows(store, "SELECT count(deleted_at) FROM games") == [(1,)]
    app.session_state["deleted-games"] = True
    ran(app).session_state["deleted-games"] = True
    press(app, "Bring back game 1")
    assert rows(store, "SELECT count(deleted_at) FROM games") == [(0,)]


def test_a_game_is_left_out_only_with_a_reason_and_can_count_again(store):
    stored(store, played(1, "gops"))
    app = press(open_page("games", game="1"), "Leave out of the statistics")
    assert "Give a reason" in text_of(app)
    press(fill(app, "text_input", "Reason", "Teaching"), "Leave out of the statistics")
    assert "Left out of the statistics: Teaching" in text_of(app)
    press(app, "Count again")
    assert rows(store, "SELECT left_out FROM games") == [(None,)]


def test_a_replay_is_stepped_through_noted_and_rated(store):
    course = Course(odd_games()["annotated"])
    stored(store, [course.record])
    app = press(open_page("games", game="1"), "Next turn")
    assert app.query_params["turn"] in ("2", ["2"])
    for said in ("After round 1, turn 2", "Tense here", "It is worked out", "Red 4.5 s"):
        assert said in text_of(app)
    assert f"After {course.when(course.turning_point)}" in text_of(press(app, "Turning point"))
    press(fill(app, "text_area", "A new note", "The swing"), "Add to round")
    press(fill(app, "text_area", "Comment from Blue", "Again!"), "Save ratings from Blue")
    with store.read() as con:
        record = load_games(con, [1])[1]
    assert course.new_note(course.turning_point, "The swing") in record.notes
    assert record.ratings[1] == Rating(1, fun=2, comment="Again!")


def test_every_odd_kind_of_game_has_a_page_that_says_what_it_is(store):
    expected = {
        "unfinished": "stops after 4 turns",
        "slip": "kept in part",
        "scores": "Only the result",
        "no power": "face value",
        "unstarted": "stops after 0 turns",
        "waves": "won",
        "waves cut": "no result",
    }
    games = odd_games()
    for game_id, said in zip(stored(store, [games[label] for label in expected]), expected.values(), strict=True):
        assert said in text_of(open_page("games", game=str(game_id), turn="99"))


def test_a_deleted_game_says_so_and_leads_to_its_copy(store):
    stored(store, played(1, "gops"))
    with store.write() as con:
        delete_games(con, [1])
    stored(store, played(1, "gops"))
    app = open_page("games", game="1")
    assert "it has been imported again since" in text_of(app)
    assert links(app)["Open the version in the record"] == "game=2"
    press(app, "Swap game 1 back in")
    assert rows(store, "SELECT game_id FROM games WHERE deleted_at IS NULL") == [(2,)]
    assert "This game is deleted" not in text_of(app)


def test_sample_games_can_be_replayed_but_not_changed(store):
    stored(store, played(1))
    app = open_page("games", samples="1")
    assert not app.checkbox
    assert all("samples=1" in address for address in links(app).values() if "game=" in address)
    app = open_page("games", game="1", samples="1")
    assert "A sample game" in text_of(app)
    assert not app.text_area
    with pytest.raises(AssertionError, match="no button"):
        control(app, "button", "Yes, delete")
