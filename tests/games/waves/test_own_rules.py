"""The keys for a designer's own Waves."""

from random import Random

import pytest

from engine.core.errors import Illegal
from engine.core.referee import play_out
from engine.games.waves import WAVES
from engine.games.waves.rules.history import Resolved
from tests.playing import Waves, rules_like


def game(wave, hands=(None, None), **keys):
    return Waves(rules_like("waves", waves=[wave, "highest clubs"], reshuffle=True, **keys), wave, hands=hands)


def with_own(wave, *does, **keys):
    return game(wave, modifier=[{"name": "trick", "copies": 4, "does": list(does)}], **keys)


def effects(table):
    return [past.effect for past in table.state.history if isinstance(past, Resolved)]


def test_a_sum_wave_adds_all_of_a_players_cards_or_those_of_its_suit():
    assert game("highest sum").play("4C", "9H").play("6D", "stop").stop().state.markers == (1, 0)
    table = game("highest sum", modifiers="wide").play("4C", "9H").play("6H", "change-suit").name("hearts")
    assert table.stop().state.markers == (0, 1)


def test_a_wave_card_can_give_a_majority_at_once():
    table = game("7s win", markers={"7s win": 2}).play("7C", "9H").stop()
    assert table.state.outcome()[:2] == (True, (2, 0))


@pytest.mark.parametrize(("wave", "markers"), [("7s win", (0, 1)), ("lowest spades", (1, 0))])
def test_if_nobody_qualifies_the_nearest_card_wins(wave, markers):
    assert game(wave, nobody="nearest").play("4C", "9H").stop().state.markers == markers


@pytest.mark.parametrize(("order", "markers"), [(["trailing", "fewer_cards"], (0, 1)), (["first"], (1, 0))])
def test_the_first_tie_break_that_tells_the_players_apart_gives_the_round(order, markers):
    table = game("highest value", tie_break=order).play("4C", "9H").play("9D", "stop").stop()
    assert table.state.markers == markers


def test_after_the_most_plays_a_player_has_stopped():
    assert game("highest value", max_plays=1).play("4C", "9H").state.markers == (0, 1)


def test_unplayed_cards_stay_and_the_loser_draws_more():
    table = game("highest value", ("4C 5C", "9H 2H"), hand_size=2, keep_hand=True, loser_draws=1)
    table.play("4C", "9H").stop()
    with pytest.raises(Illegal):
        table.deal("highest clubs", ("1D 2D 3D", "2H 3H"))
    assert table.deal("highest clubs", ("5C 2D 3D", "2H 3H")).state.view(None).held == (3, 2)


@pytest.mark.parametrize(
    ("effect", "markers"), [("flip", (1, 0)), ("swap", (1, 0)), ("knock-out", (1, 0)), ("lift", (0, 1))]
)
def test_an_own_modifiers_effect(effect, markers):
    table = with_own("highest value", effect).play("4C", "9H").play("trick", "stop").stop()
    assert table.state.markers == markers
    assert effects(table) == ["no_effect" if effect == "lift" else "effective"]


@pytest.mark.parametrize(("does", "effect"), [(("lift", "flip"), "effective"), (("flip", "lift"), "blocked")])
def test_a_prevent_blocks_an_own_card_whole_unless_it_starts_by_lifting(does, effect):
    assert effects(with_own("highest value", *does).play("4C", "9H").play("trick", "prevent")) == ["effective", effect]


def test_its_own_prevent_does_not_stop_a_cards_later_effects():
    table = with_own("highest value", "prevent", "flip").play("4C", "9H").play("trick", "stop").stop()
    assert table.state.markers == (1, 0)


def test_a_bot_plays_an_own_modifier_when_it_wins_the_wave():
    table = with_own("highest value", "swap", hands=("1C trick", "9H 2H"), hand_size=2).play("1C", "9H")
    steps, _ = play_out(table.state, [WAVES.bot("tactician")] * 2, Random(1))
    assert steps[0].values[0] == "trick"


@pytest.mark.parametrize(
    ("wave", "cards", "keys", "markers"),
    [
        ("highest value", ("1C", "10H"), {}, (1, 0)),
        ("highest value", ("1C", "9H"), {}, (0, 1)),
        ("lowest value", ("1C", "10H"), {}, (0, 1)),
        ("lowest value", ("2C", "10H"), {}, (1, 0)),
        ("highest hearts", ("1C", "10H"), {"nobody": "nearest"}, (0, 1)),
        ("highest spades", ("1C", "10H"), {"nobody": "nearest"}, (0, 1)),
        ("highest hearts", ("1H", "10H"), {"nobody": "nearest"}, (1, 0)),
        ("highest sum", ("1C", "10H"), {}, (0, 1)),
    ],
)
def test_with_wrap_the_worst_number_beats_only_the_best_among_cards_that_qualify(wave, cards, keys, markers):
    assert game(wave, wrap=True, **keys).play(*cards).stop().state.markers == markers


@pytest.mark.parametrize(("theirs", "best"), [("10H", "1C"), ("1H", "7C")])
def test_a_bot_knows_that_the_numbers_wrap(theirs, best):
    table = game("highest value", ("1C 7C 10C prevent", f"{theirs} 2H 3H 4H"), wrap=True, hand_size=4)
    view = table.play("prevent", theirs).state.view(0)
    assert WAVES.bot("greedy").choose(view, Random(1)) == best
