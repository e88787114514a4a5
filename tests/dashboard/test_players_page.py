from tests.clicking import fill, press
from tests.evening import played
from tests.pages import open_page, ran, text_of
from tests.playing import stored


def test_players_are_merged_unless_they_sat_at_one_table(store):
    stored(store, [*played(1, "waves"), *played(1, "waves", ("Rd", "Blue"), seed=2)])
    app = fill(open_page("players", tab="head-to-head"), "selectbox", "Name to give up", 3)
    assert "Rd and Blue sat at one table" in text_of(ran(fill(app, "selectbox", "Name to keep", 2)))
    press(ran(fill(app, "selectbox", "Name to keep", 1)), "Merge the players")
    assert "Rd" not in text_of(app)
    assert "met most often, in 2 games" in text_of(app)
    assert "Rd" in text_of(press(app, "Undo the merge of Rd into Red"))


def test_a_filter_follows_a_renamed_player(store):
    stored(store, played(1, "gops"))
    app = ran(fill(open_page("players", player="Red"), "selectbox", "Player to rename", 1))
    press(fill(app, "text_input", "New name", "Ruby"), "Rename")
    assert "only in their games with Ruby" in text_of(app)
