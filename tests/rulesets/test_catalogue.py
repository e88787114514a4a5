from random import Random

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import RulesError
from engine.core.referee import play_out
from engine.games.register import GAMES, game_of
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import Catalogue, built_in
from tests.evening import rows
from tests.playing import rules_like, stored


def parse(text, base="mana"):
    return Catalogue().parse(f'name = "mine"\nextends = "{base}"\n{text}', "mine.toml")


def test_the_built_in_rule_sets_come_in_the_order_in_which_logs_are_tried():
    assert " ".join(built_in()) == "mana mana-open mana-3p mana-air mana-air-3p gops gops-3p vultures waves freeform"


def test_a_rule_set_changes_only_the_keys_that_it_names():
    assert parse('tie = "discard"').settings() == built_in()["mana"].settings() | {"tie": "discard"}


def test_modifiers_left_out_keep_their_count():
    rules = parse("hand_size = 8\nmodifier_cards = { prevent = 3 }", "waves")
    assert rules.modifier_cards == {"redraw": 5, "change-value": 5, "change-suit": 5, "prevent": 3}


@pytest.mark.parametrize("rules", built_in().values(), ids=lambda rules: rules.name)
def test_a_rule_set_comes_back_from_its_toml(rules):
    assert Catalogue().parse(rules.to_toml()) == rules


@pytest.mark.parametrize(
    ("base", "text", "words"),
    [
        ("mana", 'tei = "carry"', ['"tei"', 'Did you mean "tie"']),
        ("mana", "hand_size = 4", ['"hand_size"', "Remove it"]),
        ("mana", 'tie = "keep"', ['"tie"', '"carry", "discard" or "split"']),
        ("mana", 'players = "2"', ['"players"', "2 to 6"]),
        ("mana", "players = true", ['"players"']),
        ("mana", "values = [1.5]", ['"values"', "whole numbers"]),
        ("mana", "players = 4", ['"players"', "Add a power"]),
        ("mana", "rounds = 4", ['"rounds"', "equal piles", "3, 5, 6"]),
        ("mana", "rounds = 2", ['"bids"', "15 cards"]),
        ("mana", "symbols_per_card = [4]", ['"symbols_per_card"', "Lower it"]),
        ("mana", 'powers = ["a", "A", "b"]', ['"powers"', "twice"]),
        ("mana", 'cards = ["3 eart"]', ['"cards"', 'Did you mean "earth"']),
        ("waves", "hand_size = 11", ['"hand_size"', '"reshuffle"']),
        ("waves", "modifier_cards = { prevnt = 1 }", ['"modifier_cards"', 'Did you mean "prevent"']),
        ("manna", "", ['"extends"', 'Did you mean "mana"']),
        ("mine", "", ['"extends"', "no rule set"]),
        ("mana", "tie = carry", ["not valid TOML", "line 3"]),
    ],
)
def test_an_error_names_the_file_the_key_and_the_fix(base, text, words):
    with pytest.raises(RulesError) as refusal:
        parse(text, base)
    assert all(word in str(refusal.value) for word in ["mine.toml: ", *words]), refusal.value


def test_extends_never_reads_a_file(tmp_path):
    other = tmp_path / "other.toml"
    other.write_text('extends = "mana"', encoding="utf-8")
    with pytest.raises(RulesError, match="no rule set called"):
        Catalogue().parse(tomli_w.dumps({"extends": str(other)}))


def test_extends_cannot_loop():
    with pytest.raises(RulesError, match='no rule set called "mine"'):
        Catalogue().parse('name = "mine"\nextends = "mine"')
    first = Catalogue().parse('name = "one"\nextends = "mana"\nmultiplier = 3')
    second = Catalogue([first]).parse('name = "two"\nextends = "one"\ntie = "split"')
    book = Catalogue([first, second])
    again = book.placed(book.parse('name = "one"\nextends = "two"'))
    assert (again.name, again.multiplier, again.tie) == ("one@2", 3, "split")


def test_curled_quotes_and_no_break_spaces_are_read_as_they_were_meant():
    assert Catalogue().parse("name\xa0= “my\xa0game”\nextends = ‘mana’").name == "my game"
    assert Catalogue().parse('name = "Red’s “best”"\nextends = "mana"').name == "Red’s “best”"


@pytest.mark.parametrize(
    ("base", "most", "beyond"),
    [
        ("mana", {"players": 4, "powers": list("abcd"), "rounds": 5}, {"players": 5}),
        ("gops", {"bids": list(range(971, 1001)), "values": [1000] * 30}, {"bids": list(range(31))}),
        ("gops", {"cards": ["1000"] * 300, "rounds": 20, "bids": [1000] * 15}, {"cards": ["1"] * 320}),
        ("gops", {"cards": ["1000"]}, {"cards": ["1001"]}),
        ("mana", {"multiplier": 100, "name": "x" * 60}, {"name": "x" * 61}),
        ("mana", {"name": "mana@1"}, {"name": "mana@0"}),
        ("mana", {"powers": list("abcdefgh"), "symbols_per_card": [8], "rounds": 1}, {"powers": list("abcdefghi")}),
        ("waves", {"rounds": 20, "hand_size": 30, "reshuffle": True, "nobody": "replay"}, {"rounds": 21}),
    ],
)
def test_a_rule_set_at_the_limits_is_played_and_stored_and_one_beyond_is_refused(store, base, most, beyond):
    rules = rules_like(base, **most)
    stored(store, bot_games(rules, 1, bots=("random",) * rules.seats))
    assert rows(store, "SELECT finished FROM games") == [(True,)]
    with pytest.raises(RulesError, match=f'"{next(iter(beyond))}"'):
        rules.changed(beyond)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_editors_save_it(encoding):
    text = 'name = "blå"\r\nextends = "mana"\r\n'
    assert Catalogue().parse(text.encode(encoding)).name == "blå"


def test_a_known_name_with_other_keys_is_a_new_version():
    first, second = rules_like("mana", name="mine"), rules_like("mana", name="mine", tie="split")
    book = Catalogue([first])
    book = Catalogue([first, book.placed(second)])
    assert (book.named("mine").name, book.named("mine").tie) == ("mine@2", "split")
    assert book.named(book.address(first)) == book.placed(first) == first


def test_a_bare_name_stays_the_built_in():
    changed = Catalogue().placed(rules_like("mana", name="mana", tie="split"))
    book = Catalogue([changed])
    assert (book.named("mana").tie, book.named("mana@2").tie) == ("carry", "split")


KEYS = sorted({key for game in GAMES.values() for key in game.rules.declared()} | {"extends", "other"})
WORDS = st.sampled_from(["carry", "split", "all", "wide", "cancel", "most", "fire", "1 fire", "prevent", "waves"])
SCALARS = st.one_of(
    st.integers(-2, 12),
    st.integers(-(2**63), 2**63 - 1),
    st.booleans(),
    st.floats(),
    WORDS,
    st.text(max_size=8),
    st.dates(),
)
VALUES = st.one_of(
    SCALARS,
    st.lists(st.integers(0, 9), max_size=12),
    st.lists(SCALARS, max_size=5),
    st.dictionaries(WORDS, SCALARS, max_size=2),
)


@settings(max_examples=300)
@given(st.sampled_from(list(built_in())), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_keys_give_a_playable_game_or_a_clear_refusal(base, keys):
    try:
        rules = Catalogue().parse(tomli_w.dumps({"extends": base, **keys}))
    except RulesError as error:
        assert '"' in error.message
        return
    game = game_of(rules)
    assert game.explain(rules)
    if game.refereed:
        assert play_out(game.start(rules), [game.bot("random")] * rules.seats, Random(1))[1].outcome().finished


@given(st.one_of(st.binary(max_size=200), st.text("[]{}=\"'.\n a1", max_size=60), st.just("a=" + "[" * 5000)))
def test_any_bytes_are_clearly_refused(content):
    with pytest.raises(RulesError, match=r"rules\.toml: "):
        Catalogue().parse(content)


def test_a_table_is_merged_into_its_parents_and_a_list_replaces():
    first = parse("hand_size = 8\nmodifier_cards = { prevent = 3 }", "waves")
    second = Catalogue([first]).parse('extends = "mine"\nmodifier_cards = { redraw = 1 }')
    assert second.modifier_cards == {"redraw": 1, "change-value": 5, "change-suit": 5, "prevent": 3}
    assert parse("values = [7, 8, 9]").values == (7, 8, 9)


def test_keys_at_their_default_leave_the_released_signatures_as_they_were():
    assert built_in()["mana"].signature == (
        '{"bids": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "multiplier": 2, "players": 2, "powers": ["earth", "water", '
        '"fire"], "powers_public": false, "rounds": 3, "symbols_per_card": [1, 2], "tie": "carry", "tie_bidders": '
        '"tied", "values": [1, 2, 3, 4, 5]}'
    )
    assert built_in()["waves"].signature == (
        '{"after_stop": "unlimited", "clash": "second_last", "counts": "last", "hand_size": 10, "modifier_cards": '
        '{"change-suit": 5, "change-value": 5, "prevent": 5, "redraw": 5}, "modifiers": "matching", "nobody": "void", '
        '"reshuffle": false, "rounds": 3, "win": "majority"}'
    )
    for rules in built_in().values():
        assert rules.checked({"name": "spelled out", **rules.whole()}).signature == rules.signature
