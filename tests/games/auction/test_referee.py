from fractions import Fraction

import pytest

from engine.core.errors import Illegal
from engine.core.referee import Step
from engine.games.auction.rules.facts import facts
from tests.playing import Auction, rules_like

MANA, THREE = rules_like("mana"), rules_like("mana-3p")


def small(**keys):
    return rules_like("gops", **{"values": [1, 2, 3], "bids": [1, 2, 3], **keys})


@pytest.mark.parametrize(("name", "cards", "pile"), [("mana", 30, 10), ("mana-air", 50, 10), ("gops", 13, 13)])
def test_the_deck_has_one_card_for_each_value_and_set_of_symbols(name, cards, pile):
    rules = rules_like(name)
    assert (len(set(rules.deck)), rules.pile_size) == (cards, pile)


def test_the_highest_bid_takes_the_pot_and_a_matching_symbol_doubles_it_once():
    game = Auction(MANA, "earth", "fire").turn("3 earth/water", 7, 2).turn("5 water", 1, 9)
    assert game.state.outcome().scores == (6, 5)


def test_a_tie_carries_the_card_into_the_next_pot():
    game = Auction(MANA, "earth", "fire").turn("3 earth/water", 7, 7).turn("5 fire", 2, 10)
    assert game.state.outcome().scores == (0, 13)


def test_equal_bids_below_the_highest_are_no_tie():
    assert Auction(THREE).turn("1 fire", 3, 3, 9).state.history[-1].result == "won"


def test_the_player_outside_a_tie_keeps_their_bids():
    game = Auction(THREE).turn("1 fire", 9, 9, 3).turn("2 fire", 1, 2, None)
    assert [len(hand) for hand in game.state.hands] == [8, 8, 9]
    assert game.state.bidders == (0, 1, 2)


def test_a_three_way_tie_can_narrow():
    game = Auction(THREE).turn("1 fire", 5, 5, 5).turn("2 fire", 1, 4, 4)
    assert game.state.bidders == (1, 2)
    assert facts(game.record()).rulings["narrowed_tie"] == 1


def test_everybody_bids_on_a_carried_pot_if_the_rules_say_so():
    game = Auction(rules_like("mana-3p", tie_bidders="all")).turn("1 water", 9, 9, 3).turn("2 water", 1, 2, 8)
    assert game.state.outcome().scores == (0, 0, 3)


def test_a_pot_tied_at_the_end_of_its_pile_is_discarded_and_all_are_back_in():
    game = Auction(small(values=[1, 2, 3, 4], rounds=2, players=3)).turn(1, 3, 3, 1).turn(2, 2, 2, None)
    assert (game.state.pot, game.state.bidders, game.state.hands) == ((), (0, 1, 2), ((1, 2, 3),) * 3)
    assert game.state.outcome().scores == (0, 0, 0)


def test_a_discarded_tie_is_not_carried():
    assert Auction(small(tie="discard")).turn(3, 3, 3).turn(1, 2, 1).state.outcome().scores == (1, 0)


def test_a_split_is_an_exact_share_of_what_the_card_is_worth_to_each():
    game = Auction(rules_like("mana-3p", tie="split")).turn("5 earth", 4, 4, 4)
    assert game.state.outcome().scores == (Fraction(10, 3), Fraction(5, 3), Fraction(5, 3))


def test_a_draw_is_between_those_who_share_the_top():
    game = Auction(small(players=3)).turn(3, 3, 1, 1).turn(2, 1, 3, 2).turn(1, 2, 2, 3)
    assert game.state.outcome().winners == (0,)
    drawn = Auction(small(players=3, values=[2, 2, 1])).turn(2, 3, 1, 1).turn(2, 1, 3, 2).turn(1, 2, 2, 3)
    assert drawn.state.outcome() == (True, (2, 2, 1), (0, 1), False)


def test_an_unknown_power_hides_the_score_until_it_is_given():
    state = Auction(MANA, "earth", None).turn("2 fire", 1, 2).state
    assert state.outcome().scores is None
    assert state.apply(Step("power", 0, 0, {1: "fire"})).outcome().scores == (0, 4)


def test_powers_are_hidden_unless_the_rules_make_them_public():
    assert Auction(MANA).state.view(1).powers == (None, "water")
    assert Auction(rules_like("mana-open")).state.view(1).powers == ("earth", "water")


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (lambda: Auction(MANA).turn("1 fire", 7, 1).turn("2 fire", 7, 2), "spent the 7 in round 1, turn 1"),
        (lambda: Auction(MANA).turn("1 fire", 11, 1), "no such bid card"),
        (lambda: Auction(MANA).turn("1 fire", 4, None), "no passing"),
        (lambda: Auction(MANA).turn("6 fire", 1, 2), "no such card"),
        (lambda: Auction(MANA).turn("1 fire", 1, 2).turn("1 fire", 3, 4), "already turned"),
        (lambda: Auction(MANA, "fire", "fire"), "different power"),
        (lambda: Auction(THREE).turn("1 fire", 9, 9, 3).turn("2 fire", 1, 2, 4), "sits this pot out"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(play, reason):
    with pytest.raises(Illegal, match=reason):
        play()


def test_a_game_is_decided_once_the_cards_left_cannot_close_the_gap():
    rules = small(values=[1, 2, 3, 9], bids=[1, 2, 3, 4])
    course = facts(Auction(rules).turn(2, 1, 2).turn(9, 4, 3).turn(3, 2, 4).turn(1, 3, 1).record()).closeness
    assert course == (1, 2, 2)
