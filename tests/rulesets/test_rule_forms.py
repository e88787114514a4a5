import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import RulesError
from engine.games.register import game_of
from engine.rulesets import rule_forms
from engine.rulesets.catalogue import Catalogue, built_in
from engine.rulesets.drafting import RulesDraft
from tests.playing import rules_like

MANA = built_in()["mana"]
OWN_DECK = rules_like("mana", rounds=1, cards=["3 Earth/water", "5 fire", "2"])


def filled(base, name, typed):
    draft = RulesDraft(base, base.whole())
    for key, text in typed.items():
        draft.type_in(key, text)
    return draft.rules().replaced({"name": rule_forms.tidy_name(name)})


def test_cards_to_print_are_typed_one_on_a_line():
    typed = {"cards": "Thief: take a coin, then draw\n\n7"}
    thief, seven = game_of(rules := filled(built_in()["freeform"], "Mine", typed)).form.faces(rules)
    assert (thief.marks, thief.text, seven.big) == ((("", "Thief"),), "take a coin, then draw", "7")


@pytest.mark.parametrize("rules", [*built_in().values(), OWN_DECK], ids=lambda rules: rules.name)
def test_every_key_has_a_field_that_reads_back_as_it_was(rules):
    fields, wording = rule_forms.every_field(rules).values(), game_of(rules).form.KEYS
    assert {field.key for field in fields} == set(rules.whole()) >= set(wording)
    assert all(set(field.choices) <= set(wording[field.key].choices) for field in fields if field.key in wording)
    retyped = {field.key: f"{field.value} " for field in fields if field.kind in ("numbers", "words")}
    made = filled(rules, "Mine", retyped)
    assert made.signature == rules.signature == Catalogue().parse(made.to_toml()).signature


@pytest.mark.parametrize("text", ["1-10, 12", "[1, 2,3; 4 to 10 12]", "1..9,10, 12,", "1 – 10 12"])
def test_numbers_may_be_typed_as_runs(text):
    assert filled(MANA, "Mine", {"bids": text}).bids == (*range(1, 11), 12)


@pytest.mark.parametrize(
    ("powers", "deck"),
    [
        ("gold, rum, maps", ["3 gold/rum", "5 maps", "2"]),
        ("water, sea, fire", ["3 water/sea", "5 fire", "2"]),
        ("gold, water, fire, air", ["3 gold/water", "5 fire", "2"]),
        ("fire, water, earth", ["3 water/earth", "5 fire", "2"]),
    ],
)
def test_renaming_powers_renames_them_in_an_explicit_deck_and_reordering_does_not(powers, deck):
    assert [str(card) for card in filled(OWN_DECK, "Mine", {"powers": powers}).deck] == deck


def test_an_emptied_deck_goes_back_to_the_one_that_the_values_make():
    assert filled(OWN_DECK, "Mine", {"cards": "", "rounds": 3}).signature == MANA.signature


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("Mine", {"bids": "1, two"}, '"two" does not fit'),
        ("Mine", {"bids": "9-1"}, '"9-1" does not fit'),
        ("Mine", {"rounds": 4}, "equal piles"),
        ("Mine@2", {}, "has an @"),
        (" ", {}, "1 to 60 characters"),
    ],
)
def test_a_wrong_field_is_refused_with_its_cause(name, typed, cause):
    with pytest.raises(RulesError, match=cause):
        filled(MANA, name, typed)


def test_changes_are_told_in_the_forms_words():
    assert rule_forms.changes(MANA, rules_like("mana", tie="split", bids=[*range(1, 13)])) == [
        "Each player's bids are 1 to 12 (before: 1 to 10)",
        "A tied pot is split",
    ]


TYPED = st.text() | st.text("0123456789-, /earth\n")


@given(st.dictionaries(st.sampled_from(["bids", "values", "powers", "symbols_per_card", "cards"]), TYPED, max_size=2))
def test_whatever_is_typed_gives_a_refusal_or_rules_that_survive_toml(typed):
    made = OWN_DECK
    with contextlib.suppress(RulesError):
        made = filled(OWN_DECK, "Mine", typed)
    assert Catalogue().parse(made.to_toml()).signature == made.signature
