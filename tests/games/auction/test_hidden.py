"""Reading hidden powers from the bids."""

from random import Random

import numpy as np
import pytest

from benchmarks.hidden_powers import MIXED, played
from engine.games.auction import AUCTION
from engine.games.auction.analysis.hidden import model, plays, readings
from engine.games.auction.analysis.hidden.one_game import in_game
from engine.games.auction.analysis.views.hidden_powers import readable
from engine.store.selection import Filter, Selection
from tests import evening
from tests.asking import ask
from tests.playing import Auction, rules_like, stored

MANA = rules_like("mana")
SMALL = rules_like("mana", cards=["5 earth", "5 water", "5 fire", "1 fire"], rounds=1)


@pytest.fixture(scope="module")
def mixed():
    return played(MANA, MIXED, 120, Random(1))


def loaded(store, table):
    ids = stored(store, [table.record()])
    with store.read() as con:
        return plays.load(Selection(con, Filter(table.rules)), table.rules, ids)


def unfitted(rules, games):
    return model.beliefs(model.evidence(rules, games), games.powers, model.UNFITTED)


def test_the_model_is_about_as_often_right_as_it_is_sure_in_games_it_was_not_fitted_to(mixed):
    bands = readings.calibration(model.held_out(MANA, mixed), mixed.powers)
    assert len(bands) == 5
    assert all(abs(sure - right.value) < 0.12 for sure, right in bands)
    assert bands[-1][1].value > 0.93


@pytest.mark.parametrize(("bot", "least", "most"), [("random", 0, 0.05), ("matcher", 0.9, 1)])
def test_honest_bids_give_a_power_away_and_random_ones_do_not(bot, least, most):
    games = played(MANA, (bot,), 24, Random(1))
    sure = model.sureness(model.held_out(MANA, games), games.powers)
    assert least <= (sure[:, -1] >= readings.SURE).mean() <= most


def test_a_belief_rests_on_nothing_that_the_observer_could_not_know(mixed):
    """Neither on the other player's power, even through the fitting, nor on later bids."""
    powers = mixed.powers.copy()
    powers[0, 1] = 3 - powers[0].sum()
    believed, swapped = (model.held_out(MANA, games) for games in (mixed, mixed._replace(powers=powers)))
    assert swapped[0, :, 0] == pytest.approx(believed[0, :, 0])
    bids = mixed.bids.copy()
    bids[0, 10:] = -1
    cut = model.held_out(MANA, mixed._replace(bids=bids))
    assert cut[0, :10] == pytest.approx(believed[0, :10]) and cut[0, -1] != pytest.approx(believed[0, -1])


def test_an_observer_knows_their_own_power_and_that_nobody_shares_one():
    rules = rules_like("mana-3p")
    games = played(rules, ("blocker",), 3, Random(1))
    believed = unfitted(rules, games)
    assert believed.sum(axis=4) == pytest.approx(1) and believed.sum(axis=3) == pytest.approx(1)
    assert believed[0, :, 1, 1, games.powers[0, 1]] == pytest.approx(1)


def test_the_arrays_hold_carried_pots_and_the_bids_still_in_hand(store):
    games = loaded(store, Auction(SMALL, "earth", "water").turn("5 earth", 4, 4).turn("5 fire", 9, 2))
    assert games.worths[0, :2].tolist() == [[10, 5, 5], [15, 10, 15]]
    assert games.bids[0].tolist() == [[3, 3], [8, 1], [-1, -1], [-1, -1]]
    assert games.hands[0, :3, 0].sum(axis=1).tolist() == [10, 9, 8]


def test_a_power_is_readable_only_from_when_it_stays_so():
    sure = np.array([[[0.9, 0.9], [0.5, 0.9], [0.85, 0.9], [0.9, 0.7]]])
    assert readings.Beliefs(None, None, sure, "", None).readable_from.tolist() == [[3, 5]]


def test_only_whole_games_with_every_power_known_are_read(store):
    stored(store, [*evening.odd_games().values()])
    section, _ = ask(store, readable)
    assert "too early to tell" in section.answer and "of 2 powers" in section.answer
    with store.read() as con:
        source = Selection(con, Filter(MANA))
        assert in_game(source, 1, 0).answer.startswith("Before the first bid, an opponent could be 50% sure that Red")
        assert in_game(source, 2, 30).answer.startswith("After turn 4,")
        assert in_game(source, 5, 3) is None


def test_public_powers_need_no_reading():
    assert "readable" not in [tab.key for tab in AUCTION.pages.tabs("powers", rules_like("mana-open"))]
