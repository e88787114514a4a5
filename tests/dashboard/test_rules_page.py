from urllib.parse import parse_qsl

import pytest

from engine.games.register import simulator_of
from engine.lab import glance
from engine.rulesets.catalogue import Catalogue, built_in
from engine.rulesets.rulebook import rulebook
from engine.store import rule_sets
from tests.clicking import control, fill, links, press
from tests.evening import played, rows
from tests.pages import open_page, ran, text_of
from tests.playing import stored


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """By the plain referee, so that no test of the page waits for a kernel to compile."""
    monkeypatch.setattr(glance, "_PLAIN", 20)
    for name in ("mana", "waves"):
        monkeypatch.setattr(simulator_of(built_in()[name]), "has_kernel", lambda match: False)


def book(store):
    with store.read() as con:
        return rule_sets.catalogue(con)


def kept(store, name):
    return book(store).named(name)


def editing(name):
    return open_page("rules", rules=name, tab="edit")


def put(app, kind, label, value):
    return ran(fill(app, kind, label, value))


def take_card(app, deck, at):
    return put(app, "button_group", deck, at)


def save(app, name):
    return press(put(app, "text_input", "Name", name), "Save the rule set")


@pytest.mark.parametrize("name", ["mana-3p", "waves"])
def test_rulings_and_only_rulings_are_marked_even_with_no_games(name):
    rules, text = built_in()[name], text_of(open_page("rules", rules=name))
    for clause in (clause for chapter in rulebook(rules).chapters for clause in chapter.clauses):
        assert clause.text in text
        assert (f"{clause.text} Our ruling" in text) == bool(clause.ruling)


def test_the_page_leads_to_how_often_rulings_decided_something(store):
    stored(store, played(3, "waves"))
    [link] = (link.proto for link in open_page("rules").get("page_link") if "gaps" in link.proto.label)
    assert "came up most: in 3 of 3 games" in text_of(open_page("overview", **dict(parse_qsl(link.query_string))))


def test_a_problem_holds_saving_back_and_a_taken_name_is_questioned(store):
    stored(store, played(2))
    app = put(editing("mana"), "number_input", "Rounds", 4)
    assert "30 cards cannot be dealt into that many equal piles" in text_of(app)
    assert control(app, "button", "Save the rule set").disabled
    put(put(app, "number_input", "Rounds", 5), "text_input", "Powers", "gold, rum, maps")
    assert "taken by The Waves of Fight" in text_of(put(app, "text_input", "Name", "Waves"))
    assert control(put(app, "text_input", "Name", "mana"), "button", "Save the rule set").disabled
    put(app, "checkbox", "Save it as mana@2. The 2 games played so far will keep the old rules", True)
    press(app, "Save the rule set")
    assert (kept(store, "mana@2").rounds, kept(store, "mana@2").powers) == (5, ("gold", "rum", "maps"))
    assert rows(store, "SELECT DISTINCT name FROM games JOIN rule_sets USING (rule_set_id)") == [("mana",)]
    assert "differs from mana in 2 ways" in text_of(app)
    assert links(app)["Play it"] == "rules=mana%402"


def test_an_auction_is_built_from_cards_and_sentences_and_survives_a_reload(store):
    app = put(take_card(editing("mana"), "The deck", 0), "number_input", "card 1: value", -4)
    put(press(app, "Add a scoring rule"), "selectbox", "scoring rule 1: how", "set")
    put(press(app, "Add a refund"), "selectbox", "refund 1: power", "fire")
    put(put(app, "multiselect", "Ties go to", ["power:fire", "trailing"]), "number_input", "Multiplier for fire", 3)
    put(put(app, "text_area", "Why", "Too many ties."), "selectbox", "Which measure", "ties")
    app = put(editing("mana"), "text_input", "Powers", "earth, water, lava")
    assert "Ties go to the lava player, then to the player who is behind" in text_of(app)
    assert "With bots" in text_of(app)
    save(app, "mine")
    mine = kept(store, "mine")
    assert str(mine.deck[0]) == "-4 earth" and str(mine.deck[2]) == "1 lava"
    assert {key: mine.settings()[key] for key in ("score", "refund", "multipliers")} == {
        "score": [{"set": ["earth", "water", "lava"], "points": 1}],
        "refund": [{"when": "lost", "pot": "card", "power": "lava"}],
        "multipliers": {"lava": 3},
    }
    assert (mine.notes.why, mine.notes.watch, mine.notes.parent) == ("Too many ties.", "ties", "mana")
    assert mine.notes.forecast["ties"].high < mine.notes.forecast["ties"].before
    assert "None yet" in text_of(editing("mana"))


def test_waves_and_modifiers_are_added_copied_changed_and_removed(store):
    app = put(editing("waves"), "text_area", "The wave deck", "Highest Sum, 7s win, 1s win")
    put(take_card(app, "The wave deck", 1), "number_input", "wave 2: markers", 2)
    press(take_card(press(app, "Copy"), "The wave deck", 0), "Remove")
    put(press(app, "Add a modifier"), "text_input", "modifier 5: name", "stop")
    assert control(app, "button", "Save the rule set").disabled
    put(put(app, "selectbox", "modifier 5: effect 1", "lift"), "selectbox", "modifier 5: effect 2", "swap")
    put(app, "text_input", "modifier 5: name", "rip")
    save(app, "mine")
    wanted = """extends = "waves"
        waves = ["highest sum", "7s win", "7s win"]
        markers = { "7s win" = 2 }
        modifier = [{ name = "rip", copies = 3, does = ["lift", "swap"] }]"""
    assert kept(store, "mine").settings() == Catalogue().parse(wanted).settings()


def test_a_game_without_a_referee_is_written_in_words(store):
    app = put(editing("freeform"), "text_area", "The rules, in your words", "Grab <b>land</b>.")
    assert "Grab <b>land</b>." in text_of(save(put(app, "selectbox", "The winner has", "lowest"), "land"))
    assert kept(store, "land").wins == "lowest"


def test_a_confirmed_ruling_makes_no_version_and_loses_its_mark(store):
    app = press(put(editing("mana"), "checkbox", "The highest total wins", True), "Save the rulings")
    assert list(book(store).rule_sets) == list(built_in())
    assert "draw. Our ruling" not in text_of(app) and "Our ruling" in text_of(app)


def test_an_aim_is_set_and_dropped_in_words(store):
    app = put(open_page("rules", rules="waves", tab="aims"), "selectbox", "The measure", "void_rounds")
    assert "at most 7% your aim" in text_of(press(fill(app, "number_input", "The most", 7), "Set the aim"))
    assert kept(store, "waves").notes.aims == {"void_rounds": (0, 0.07)}
    press(app, "Use Facedown's line")
    assert kept(store, "waves").notes.aims == {}


def test_an_uploaded_rule_set_is_checked_saved_renamed_and_deleted(store):
    app = put(
        open_page("rules"), "file_uploader", "A rule", ("a.toml", b'extends = "waves"\nhand_sise = 5', "text/plain")
    )
    assert 'Did you mean "hand_size"?' in text_of(app)
    put(app, "file_uploader", "A rule", ("b.toml", b'extends = "waves"\nhand_size = 5', "text/plain"))
    press(app, "Save this file")
    assert kept(store, "b").hand_size == 5
    fill(app, "text_input", "Rename it", "small hands").button[0].click()
    assert "small hands is your own" in text_of(ran(app))
    press(put(app, "checkbox", "Delete small hands", True), "Delete it for good")
    assert list(book(store).rule_sets) == list(built_in())


def test_the_title_page_and_the_locks_are_kept_and_make_no_version(store):
    app = open_page("rules", rules="mana", tab="title")
    press(fill(app, "text_input", "Title", "Spell Market"), "Save")
    put(open_page("rules", rules="mana", tab="aims"), "multiselect", "Never change", ["cards"])
    with store.read() as con:
        (mana,) = rule_sets.by_id(con).values()
    assert (mana.name, mana.notes.title, mana.notes.keep) == ("mana", "Spell Market", ("cards",))
    assert "Spell Market" in text_of(open_page("rules", rules="mana"))
