"""Each bot deserves its description. The kernel plays the many games: other tests hold it to these plain bots."""

from collections import Counter
from random import Random

import pytest

from engine.core.referee import TABLE, Step
from engine.games.auction import AUCTION
from engine.games.auction.play import bots
from engine.games.auction.rules.cards import read_card
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

MANA, GOPS = built_in()["mana"], built_in()["gops"]


def view(rules, *moves):
    """The first seat's, which has earth. A move is a card, or each seat's bid."""
    state = AUCTION.start(rules)
    if rules.powers:
        state = state.apply(Step("power", 0, 0, {0: "earth", 1: "fire"}))
    for move in moves:
        values = {TABLE: read_card(move, rules.powers)} if isinstance(move, str) else dict(enumerate(move))
        state = state.apply(state.need().met(values))
    return state.view(0)


def share(rules, *seated):
    return Bench(20_000).play([Match(rules, seated)])[0]["share:0"].value


def test_the_matcher_bids_a_gops_card_s_own_value():
    assert [bots.matcher(view(GOPS, str(value)), Random(1)) for value in range(1, 14)] == list(range(1, 14))


def test_the_matcher_scales_the_pot_s_worth_to_it():
    assert bots.matcher(view(MANA, "5 earth"), Random(1)) == 10
    assert bots.matcher(view(MANA, "5 fire"), Random(1)) == 5
    assert bots.matcher(view(MANA, "1 earth", (9, 9), "2 water"), Random(1)) == 4


def test_the_matcher_plays_the_lower_of_two_bids_as_near():
    assert bots.matcher(view(MANA, "1 fire", (5, 1), "5 fire"), Random(1)) == 4


def test_the_raiser_goes_one_above_the_matcher_or_gives_the_card_up():
    assert bots.raiser(view(GOPS, "7"), Random(1)) == 8
    assert bots.raiser(view(GOPS, "13"), Random(1)) == 1


def test_random_picks_evenly():
    position, rng = view(MANA, "1 fire", (5, 1), "5 fire"), Random(1)
    picks = Counter(bots.random(position, rng) for _ in range(9000))
    assert sorted(picks) == [1, 2, 3, 4, 6, 7, 8, 9, 10]
    assert all(880 < times < 1120 for times in picks.values())


def test_the_blocker_tops_the_expected_bid_only_at_a_fair_price():
    rng = Random(1)
    assert {bots.blocker(view(GOPS, "7"), rng) for _ in range(50)} == {8, 9, 10}
    assert {bots.blocker(view(MANA, "4 water/fire"), rng) for _ in range(50)} == {1, 2, 3}


def test_a_high_bid_for_one_symbol_points_to_that_power():
    assert bots.suspected(view(MANA, "4 fire"), 1) == ["water", "fire"]
    assert bots.suspected(view(MANA, "4 fire", (1, 8), "1 earth"), 1) == ["fire"]
    assert bots.suspected(view(MANA, "4 fire", (1, 4), "1 earth"), 1) == ["water"]


def power_read(steps, state):
    """The chance that a reader in the first seat would name the second seat's power, at first and after nine turns."""
    hidden = state.view(0)._replace(powers=(state.powers[0], None))
    suspects = {seen: bots.suspected(hidden._replace(history=state.history[:seen]), 1) for seen in (0, 9)}
    return {f"read:{seen}": ((state.powers[1] in some) / len(some), 1.0) for seen, some in suspects.items()}


def test_the_reader_finds_a_betrayed_power_but_is_misled_by_a_bluff_and_learns_nothing_from_a_shuffle():
    rivals = ("matcher", "bluffer", "random")
    found = Bench(150, threads=1).play([Match(MANA, ("matcher", rival), power_read) for rival in rivals])
    matcher, bluffer, shuffled = (totals["read:9"].value for totals in found)
    assert found[0]["read:0"].value == 0.5
    assert matcher > 0.95
    assert bluffer < 0.6
    assert shuffled == pytest.approx(0.5, abs=0.13)


@pytest.mark.parametrize("rival", ["matcher", "raiser"])
def test_reading_gains_against_a_bot_that_betrays_its_power(rival):
    assert share(MANA, "reader", rival) > share(MANA, "blocker", rival) + 0.05


@pytest.mark.parametrize("bot", AUCTION.sample_bots)
def test_every_sample_bot_beats_a_shuffled_hand(bot):
    assert share(MANA, bot, "random") > 0.55


def test_sample_games_tie_on_fewer_than_a_fifth_of_turns():
    kinds = AUCTION.sample_bots
    played = Bench(2000).play([Match(MANA, (a, b)) for a in kinds for b in kinds if a < b])
    assert max(totals["ties"].value for totals in played) < 0.2
