"""The keys for a designer's own auction, on games small enough to score by hand."""

from itertools import permutations
from random import Random

import pytest

from engine.core.referee import TABLE, play_out
from engine.games.auction import AUCTION
from engine.games.auction.rules.facts import facts
from tests.playing import Auction, rules_like


def game(cards, *powers, **keys):
    rules = rules_like("mana", **{"cards": cards, "rounds": 1, "bids": [1, 2, 3], **keys})
    return Auction(rules, *powers or rules.powers[: rules.players])


def scores(table):
    return table.state.outcome().scores


@pytest.mark.parametrize(("to", "after"), [("lowest", (-6, 0)), ("highest", (0, -2))])
def test_a_negative_pot_goes_to_the_lowest_bid_and_a_loss_is_multiplied(to, after):
    assert scores(game(["-2 earth"], negative_to=to, multipliers={"earth": 3}).turn("-2 earth", 1, 3)) == after


def test_a_pot_of_nothing_goes_to_the_highest_bid():
    table = game(["-2 fire", "2 water"]).turn("-2 fire", 1, 1).turn("2 water", 2, 3)
    assert scores(table) == (0, 2)


def test_matched_bids_cancel_and_if_none_is_left_all_are_tied():
    table = game(["4", "1", "2"], players=3, equal_bids="cancel").turn("4", 3, 3, 1).turn("1", 2, 2, 2)
    assert scores(table) == (0, 0, 4) and table.state.history[-1].leaders == (0, 1, 2)


def test_tie_breaks_are_tried_in_order_and_the_favoured_escape_a_negative_pot():
    table = game(["3 fire", "2 fire", "-1"], tie_break=["own", "trailing", "power:water"])
    assert scores(table.turn("3 fire", 1, 1)) == (0, 3)
    assert scores(table.turn("2 fire", 2, 2)) == (2, 3)
    assert scores(table.turn("-1", 3, 3)) == (2, 2)
    assert facts(table.record()).rows["auction_games"][0][0] == 0


def test_the_last_pot_opens_the_next_round_and_is_lost_after_the_last():
    table = game(["1", "2", "4"], rounds=3, last_pot="carry").turn("1", 1, 1).turn("2", 1, 2).turn("4", 3, 3)
    assert scores(table) == (0, 3)


def test_cards_beyond_the_piles_stay_out():
    assert game(["1", "2", "4"], pile_size=1).turn("2", 2, 1).state.outcome().finished


@pytest.mark.parametrize(
    ("row", "points"),
    [
        ({"each": "coin", "points": 10}, (20, 0)),
        ({"each": "coin", "points": 10, "power": "water"}, (0, 0)),
        ({"most": "card", "points": -5}, (-5, 0)),
        ({"most": "own", "points": 5}, (0, 0)),
        ({"set": ["coin", "earth"], "points": 7}, (7, 0)),
    ],
)
def test_further_points(row, points):
    table = game(["0 coin", "0 earth/coin", "0 water"], symbols=["coin"], score=[row])
    assert scores(table.turn("0 coin", 2, 1).turn("0 earth/coin", 3, 2).turn("0 water", 1, 3)) == points


def test_a_bid_comes_back_to_whoever_lost_the_pot_but_not_after_a_tie():
    table = game(["1", "2", "4"], refund=[{"when": "lost", "pot": "card"}]).turn("1", 3, 1)
    assert table.state.hands == ((1, 2), (1, 2, 3))
    assert table.turn("2", 2, 2).state.hands == ((1,), (1, 3))


def test_by_rounds_two_narrow_wins_beat_one_large_one():
    table = game(["1", "2", "9"], rounds=3, win="rounds").turn("1", 2, 1).turn("9", 1, 2).turn("2", 2, 1)
    assert scores(table) == (2, 1)


def test_a_game_is_decided_once_the_bids_left_cannot_take_the_cards_left():
    table = game(["1", "5", "6", "20"], bids=[1, 2, 3, 4]).turn("1", 1, 4).turn("5", 2, 3)
    assert facts(table.turn("6", 3, 1).turn("20", 4, 2).record()).closeness.decided_turn == 2


def test_no_game_is_called_decided_while_some_way_of_going_on_would_change_it():
    rules, rng = game(["1 earth", "2 water", "3", "5 earth"], bids=[1, 2, 3, 4]).rules, Random(1)
    for _ in range(40):
        table = Auction(rules)
        steps, table.state = play_out(table.state, [AUCTION.bot("random")] * 2, rng)
        table.steps += steps
        state = AUCTION.replay(rules, table.steps[: 1 + 2 * facts(table.record()).closeness.decided_turn])
        for theirs in permutations(state.hands[1]) if state.need() else ():
            for cards in permutations(state.unseen):
                end = state
                for card, *bids in zip(cards, state.hands[0], theirs, strict=True):
                    end = end.apply(end.need().met({TABLE: card}))
                    end = end.apply(end.need().met(dict(enumerate(bids))))
                assert end.outcome().winners == table.state.outcome().winners


@pytest.mark.parametrize("bot", ["matcher", "blocker", "bluffer"])
def test_bots_steer_clear_of_negative_pots(bot):
    rules, rng = rules_like("gops", values=[-9, -6, 1, 1, 2, 3], bids=[1, 2, 3, 4, 5, 6]), Random(1)
    ends = [play_out(AUCTION.start(rules), [AUCTION.bot(bot), AUCTION.bot("random")], rng)[1] for _ in range(200)]
    own, theirs = map(sum, zip(*(end.outcome().scores for end in ends), strict=True))
    assert own > theirs + 200
