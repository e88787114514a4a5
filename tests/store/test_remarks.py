import pytest

from engine.core.errors import FacedownError
from engine.core.record import Note, Player, Rating
from engine.store.editing import remarks
from engine.store.loading import load_games
from tests.evening import played
from tests.playing import stored


def test_rating_again_replaces_and_a_blank_rating_removes(store):
    stored(store, played(1))
    with store.write() as con:
        for rating in (
            Rating(0, 1, 1, 1, "Dull"),
            Rating(0, 5, comment=" Fine "),
            Rating(1, 3),
            Rating(1, comment=" "),
        ):
            remarks.rate(con, 1, rating)
        assert load_games(con, [1])[1].ratings == [Rating(0, 5, None, None, "Fine")]


@pytest.mark.parametrize("rating", [Rating(0, 6), Rating(0, fairness=0), Rating(2, 3), Rating(0, comment="x" * 5001)])
def test_a_rating_off_the_scale_or_the_table_is_refused(store, rating):
    stored(store, played(1))
    with pytest.raises(FacedownError), store.write() as con:
        remarks.rate(con, 1, rating)


def test_bots_are_not_asked_for_ratings(store):
    stored(store, played(1, players=(Player("Matcher bot", "matcher"), Player("Red"))))
    with store.read() as con:
        assert remarks.raters(con, 1) == [("Red", Rating(1))]


def test_removing_one_of_two_equal_notes_leaves_the_other(store):
    stored(store, played(1))
    note = Note(1, 2, None, "'); DROP TABLE notes; --")
    with store.write() as con:
        remarks.add_note(con, 1, note)
        remarks.add_note(con, 1, note)
        remarks.remove_note(con, 1, note)
        assert load_games(con, [1])[1].notes == [note]
