import re
import subprocess
import sys
from random import Random

import pytest
from markupsafe import escape

from engine.games.register import game_of
from engine.rulesets.catalogue import built_in
from engine.rulesets.rulebook import lesson, rulebook, told_apart
from engine.rulesets.rulebook_html import fragment
from engine.table.teaching import END, NAMES, RARE, RECORDS, TIES
from tests.browsing import ROOT
from tests.games.random_rules import random_rules
from tests.playing import rules_like

REFEREED = [name for name, rules in built_in().items() if game_of(rules).refereed]


def text(rules):
    return " ".join(clause.text for chapter in rulebook(rules, examples=False).chapters for clause in chapter.clauses)


def drawn(case):
    return built_in()[case] if case in REFEREED else random_rules(Random(case), ("mana", "gops", "waves")[case % 3])


@pytest.mark.parametrize("case", [*REFEREED, *range(24)])
def test_any_rule_set_has_a_whole_rulebook_and_a_lesson_of_legal_moves(case):
    rules = drawn(case)
    book, game = rulebook(rules), game_of(rules)
    page, examples = fragment(book), [example for chapter in book.chapters for example in chapter.examples]
    assert all(escape(one.text) in page for one in game.explain(rules) if one.heading != RECORDS)
    assert not re.search("Facedown|import|void|ruling| id=", page) and book.chapters[-1].heading == RARE
    assert len(examples) >= 2 and examples[-1].heading == END
    assert (TIES in {example.heading for example in examples}) == ("a tie" in text(rules) or "tied" in text(rules))
    pictured = {
        book.faces[name].kind for one in book.chapters[1].clauses for _, names in book.pictured(one) for name in names
    }
    assert pictured == {face.kind for face in game.form.faces(rules)}
    beats = lesson(rules)
    assert any(beat.option is not None for beat in beats)
    for beat in beats:
        assert beat.say and beat.view.seat == 0 and beat.option in (None, *beat.view.options)
        assert game.tabletop.scene(beat.view, NAMES[: rules.seats]).progress


def test_it_says_what_a_new_player_must_know():
    mana, waves = (text(built_in()[name]) for name in ("mana", "waves"))
    assert all(words in mana for words in ("most points", "lays it face down", "Discard each bid", "30 prize cards"))
    assert all(words in waves for words in ("first to take 2 markers", "face down", "discard the wave", "20 wave"))
    assert rulebook(built_in()["mana"]).facts == "2 players · about 10 to 15 minutes"
    assert rulebook(rules_like("mana", aims={"minutes": [0, 20]})).facts == "2 players · up to 20 minutes"


@pytest.mark.parametrize(
    ("base", "keys", "absent"),
    [
        ("mana", {"refund": [{"when": "lost", "pot": "card"}]}, "whether it won or lost"),
        ("mana", {"tie_break": ["power:fire", "power:water"]}, "joins it"),
        ("mana", {"equal_bids": "cancel"}, "cancel"),
        ("gops", {}, "power"),
        ("waves", {"waves": ["highest hearts", "lowest clubs"]}, "tie"),
        ("waves", {"tie_break": ["first"]}, "To replay"),
    ],
)
def test_it_has_no_rule_that_cannot_come_up(base, keys, absent):
    assert absent not in text(rules_like(base, **keys))


@pytest.mark.parametrize("keys", [{}, {"multipliers": {"fire": 3, "water": 4}, "values": [-3, 1, 2, 4, 5]}])
def test_the_worked_score_adds_up_to_the_referees_total(keys):
    *parts, total = next(one for one in rulebook(rules_like("mana", **keys)).chapters if one.heading == END).examples[
        0
    ][2]
    points = [int(re.search(r"(−?\d+)\.$", part.text)[1].replace("−", "-")) for part in parts]
    assert len(points) == 2 and total.text.startswith(f"Red has {sum(points)} and")


def test_the_cover_is_text_and_names_no_version():
    rules = rules_like("mana", name="secret", tie="split", why="Secret.", title="</script>", pitch="A <b>bid</b>")
    page = fragment(rulebook(rules))
    assert "&lt;/script&gt;" in page and "&lt;b&gt;bid" in page and "ecret<" not in page and "Secret" not in page


@pytest.mark.parametrize("base", ["mana-3p", "waves"])
def test_each_switch_of_a_key_is_told_for_both_sides_and_alike_in_either_order(base):
    before = rules_like(base, **({"values": [-1, 2, 3, 4, 5]} if base != "waves" else {}))
    others = [{"preview": 2}, {"pile_size": 9}] if base != "waves" else [{"max_plays": 2}, {"markers": {"7s win": 2}}]
    single = [key for key, now in before.whole().items() if not isinstance(now, list)]
    switches = [{key: value} for key in single for value in before.declared()[key].choices]
    for after in {before.changed(keys) for keys in (*switches, *others)} - {before}:
        first, second = told_apart(before, after)
        assert first and second and first != second and (second, first) == told_apart(after, before), after


def test_two_decks_that_read_alike_are_told_apart_by_their_cards():
    a, b = (rules_like("gops", cards=["1", "2", extra]) for extra in "12")
    assert told_apart(a, b) == tuple([f"It has 1 card that the other lacks: {card}."] for card in "12")


@pytest.mark.parametrize(
    ("base", "keys", "words"),
    [("mana", {"preview": 2}, "next 2 cards"), ("waves", {"wrap": True}, "a 1 beats a 10")],
)
def test_a_keys_one_sentence_reaches_the_rulebook_the_reference_card_and_the_lesson(base, keys, words):
    rules = rules_like(base, **keys)
    says = [beat.say for beat in lesson(rules)]
    assert words in fragment(rulebook(rules)) and words in str(rulebook(rules).at_a_glance()) and words in str(says)
    assert max(len(say.split()) for say in says) <= 35


def test_the_rulebook_and_the_lesson_load_no_compiled_package():
    given = [(rules.design, {"name": "x", **rules.settings()}) for rules in map(built_in().get, ("mana", "waves"))]
    program = f"""import sys
sys.modules["markupsafe._speedups"] = None
from engine.games.register import GAMES
from engine.rulesets import rulebook, rulebook_html
for design, keys in {given!r}:
    rules = GAMES[design].rules.trusted(keys)
    assert rulebook_html.fragment(rulebook.rulebook(rules)) and rulebook.lesson(rules)
files = [str(getattr(module, "__file__", "")) for module in sys.modules.values()]
print([file for file in files if "site-packages" in file and file.endswith((".so", ".pyd"))])"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "[]"
