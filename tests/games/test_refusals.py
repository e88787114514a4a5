"""A refusal of a rule set names the limit, and every fix that it offers works."""

import re

import pytest

from engine.core.rules import WrongKey
from engine.games.register import GAMES
from engine.rulesets.catalogue import built_in

LIMITED = [(game.rules.root, key) for game in GAMES.values() for key in game.rules.declared().values()]


def refusal(root, keys):
    with pytest.raises(WrongKey) as refused:
        built_in()[root].changed(keys)
    return refused.value.message


@pytest.mark.parametrize(("size", "rounds"), [(31, 3), (31, 1), (2, 3), (30, 4), (30, 2), (299, 20), (62, 2)])
def test_each_fix_for_a_deck_that_does_not_fit_works(size, rounds):
    keys = {"cards": ["1"] * size, "rounds": rounds}
    said = refusal("mana", keys).lower()
    fixes = [{key: int(n)} for key, ns in re.findall(r'set "(\w+)" to ((?:\d+(?:, | or )?)+)', said)
             for n in re.findall(r"\d+", ns)]  # fmt: skip
    fixes += [{"cards": ["1"] * int(n)} for n in re.findall(r"make the deck (\d+)", said)]
    fixes += [{"bids": [1] * int(n)} for n in re.findall(r"give each player (\d+)", said)]
    assert len(fixes) > said.count("; or")
    for fix in fixes:
        built_in()["mana"].changed(keys | fix)


def test_a_deck_of_31_cards_can_leave_one_out():
    assert refusal("mana", {"cards": ["1"] * 31}).endswith(
        'Set "pile_size" to 10, which leaves 1 card out; or make the deck 30 cards.'
    )


def test_reshuffling_is_offered_only_where_it_is_enough():
    assert 'Lower "hand_size" to 10, set "reshuffle"' in refusal("waves", {"hand_size": 30})
    assert "reshuffle" not in refusal("waves", {"hand_size": 30, "modifier_cards": {"redraw": 0}})


@pytest.mark.parametrize(("root", "key"), LIMITED, ids=lambda one: getattr(one, "name", one))
def test_passing_a_limit_names_it(root, key):
    if key.size:
        assert f" {key.size[1]} " in refusal(root, {key.name: [{} if key.row else "x"] * (key.size[1] + 1)})
    elif key.kind is int:
        assert f"{key.span[0]} to {key.span[1]}" in refusal(root, {key.name: key.span[1] + 1})
    else:
        assert key.takes in refusal(root, {key.name: 0.5})
