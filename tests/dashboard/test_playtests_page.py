from tests.clicking import control, fill, press
from tests.evening import odd_games, played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import stored


def test_a_first_playtest_is_made_on_the_empty_page(store):
    app = open_page("playtests")
    assert "Make one here" in text_of(app)
    press(fill(app, "text_input", "Name", "Club"), "Make the playtest")
    assert "no games yet" in text_of(app)
    assert rows(store, "SELECT name FROM playtests") == [("Club",)]


def test_ratings_and_comments_stand_beside_what_happened(store):
    stored(store, [odd_games()["annotated"]])
    text = text_of(open_page("playtests"))
    for said in ("30 turns, 12 min", "(fun 5, clarity 4, fairness 3): “Tense”", "Tense here", "3.5 for fun"):
        assert said in text


def test_a_playtest_is_written_up_given_a_game_and_merged(store):
    stored(store, [*played(2, "gops", session="Early"), *played(1, "gops", session="Late")])
    app = open_page("playtests", id="1")
    app.text_area(key="playtest-1-next_steps").set_value("Fewer cards")
    press(app, "Save the playtest")
    ran(fill(app, "checkbox", "Select game 2", True))
    press(fill(app, "selectbox", "Move to", 2), "Move game 2")
    assert rows(store, "SELECT playtest_id FROM games ORDER BY game_id") == [(1,), (2,), (2,)]
    press(ran(fill(app, "selectbox", "Merge this playtest into", 2)), "Merge the playtests")
    assert "played 3 games of gops" in text_of(app)
    assert rows(store, "SELECT name, next_steps FROM playtests WHERE merged_into IS NULL") == [("Late", "Fewer cards")]


def test_typed_notes_outlast_whatever_else_is_done(store):
    stored(store, played(2, "gops", session="Club"))
    app = fill(open_page("playtests"), "text_area", "Notes", "Ties dragged")
    ran(fill(app, "checkbox", "Select game 2", True))
    press(fill(app, "text_input", "Reason", "Teaching"), "Leave out of the statistics")
    press(fill(app, "text_input", "Name", "Chess club"), "Save the name and date")
    assert control(app, "text_area", "Notes").value == "Ties dragged"
    assert rows(store, "SELECT name, notes FROM playtests WHERE merged_into IS NULL") == [
        ("Chess club", "Ties dragged")
    ]


def test_saving_a_form_keeps_what_was_written_since_it_opened(store):
    stored(store, played(1, "gops", session="Club"))
    tabs = [open_page("playtests") for _ in range(3)]
    for tab, (field, text) in zip(tabs, [("notes", "Too long"), ("goal", "Try ties"), ("notes", "Fun")], strict=True):
        tab.text_area(key=f"playtest-1-{field}").set_value(text)
        press(tab, "Save the playtest")
    assert rows(store, "SELECT goal, notes FROM playtests") == [("Try ties", "Fun\nToo long")]
