import pytest

from engine.games.register import game_of
from engine.games.rulebook import built_in
from engine.store import rule_sets
from tests.clicking import control, fill, links, press
from tests.evening import played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import stored


def kept(store, name):
    with store.read() as con:
        return rule_sets.rulebook(con).named(name)


@pytest.mark.parametrize("name", ["mana-3p", "waves"])
def test_rulings_and_only_rulings_are_marked_even_with_no_games(name):
    rules, text = built_in()[name], text_of(open_page("rules", rules=name))
    for clause in game_of(rules).explain(rules):
        assert clause.text in text
        assert (f"Our ruling {clause.text}" in text) == bool(clause.ruling)


def test_the_page_says_how_often_rulings_decided_something(store):
    stored(store, played(3, "waves"))
    assert "decided something" in open_page("rules").container(key="answer-rulings").markdown[0].value


def test_the_form_shows_an_error_at_once_and_saves_a_new_version(store):
    stored(store, played(2))
    app = ran(fill(open_page("rules"), "number_input", "Rounds", 4))
    assert "30 cards cannot be dealt into that many equal piles" in text_of(app)
    fill(fill(app, "number_input", "Rounds", 5), "text_input", "Name of the rule set", "mana")
    ran(fill(app, "text_input", "Powers", "gold, rum, maps"))
    assert "The 2 games played so far will keep the old rules" in text_of(app)
    press(app, "Save the rule set")
    assert (kept(store, "mana@2").rounds, kept(store, "mana@2").powers) == (5, ("gold", "rum", "maps"))
    assert rows(store, "SELECT DISTINCT name FROM games JOIN rule_sets USING (rule_set_id)") == [("mana",)]
    assert "differs from mana in 2 ways" in text_of(app)
    assert links(app)["Play it"] == "rules=mana%402"


def test_an_uploaded_rule_set_is_checked_before_it_is_saved(store):
    app = open_page("rules")
    control(app, "file_uploader", "A rule set").set_value(("a.toml", b'extends = "waves"\nhand_sise = 5', "text/plain"))
    assert 'Did you mean "hand_size"?' in text_of(ran(app))
    control(app, "file_uploader", "A rule set").set_value(("b.toml", b'extends = "waves"\nhand_size = 5', "text/plain"))
    ran(app).button(key="save-upload").click()
    ran(app)
    assert kept(store, "b").hand_size == 5
