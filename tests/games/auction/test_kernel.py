"""The kernel is a copy of the referee and the plain bots. These tests hold it to them."""

from bisect import bisect_left
from dataclasses import astuple
from random import Random

import pytest

from engine.games.auction import AUCTION
from engine.games.auction.lab import simulation
from engine.games.auction.lab.kernel import Kernel, layout
from engine.games.auction.lab.kernel_scope import COMPILED_KEYS, fits
from engine.games.auction.play import learning
from engine.games.auction.play.bots import BOTS
from engine.games.auction.play.imitation import PRIORS
from engine.games.learning import network
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match, Totals
from tests.games.random_rules import random_rules
from tests.games.test_learning import any_learner

MANA = built_in()["mana"]


class Luck:
    """Gives a plain bot the numbers that the kernel's bot drew."""

    def __init__(self, bits):
        self.random = iter([bits // 2**8 / 2**24, bits % 2**16 / 2**16]).__next__


def refereed(rules, bots, traced):
    """The last position of one of the kernel's games. Every bid must be the plain bot's."""
    state = AUCTION.start(rules)
    for step in traced.steps:
        need = state.need()
        assert need[:3] == step[:3]
        if step.kind == "bid":
            luck = traced.luck[len(state.history)]
            assert step.values == {s: bots[s].choose(state.view(s), Luck(luck[s])) for s in need.seats}
        state = state.apply(step)
    assert state.need() is None
    return state


def check(rules, bots, games, weights=()):
    player = any_learner(games)
    kernel = Kernel(Match(rules, bots).like(weights).played_by(player))
    taught = network.bot(learning.sight, player.weights)
    seated = [taught if name == "learner" else AUCTION.bot(name, weights) for name in bots]
    played = [(game.steps, refereed(rules, seated, game)) for game in kernel.trace("test", games)]
    plain, compiled = Totals.of(simulation.pairs(*game) for game in played), kernel.play("test", games)
    assert compiled.games == plain.games == games
    assert compiled.highest == pytest.approx(plain.highest)
    assert compiled.tallies.keys() == plain.tallies.keys()
    for key, tally in plain.tallies.items():
        assert astuple(compiled[key]) == pytest.approx(astuple(tally), rel=1e-9, abs=1e-6), key


def odd_rules(rng):
    while not fits(rules := random_rules(rng, rng.choice(["mana", "mana", "gops"]), keys=COMPILED_KEYS)):
        continue
    return rules


@pytest.mark.parametrize("name", AUCTION.built_in)
def test_each_bot_plays_the_built_in_rules_as_its_plain_version_does(name):
    rules, kinds = built_in()[name], list(BOTS)
    for first in range(len(kinds)):
        check(rules, tuple(kinds[(first + 2 * seat + seat % 2) % len(kinds)] for seat in range(rules.players)), 4)


def test_odd_rule_sets_are_played_as_the_referee_plays_them():
    rng = Random(6)
    for _ in range(80):
        rules = odd_rules(rng)
        check(rules, tuple(rng.choices(list(BOTS), k=rules.players)), 4)


def test_the_table_bot_bids_as_its_plain_version_does_whatever_its_weights():
    rng = Random(7)
    for _ in range(30):
        rules = odd_rules(rng)
        weights = tuple(rng.gauss(*prior) for prior in PRIORS.values())
        check(rules, ("table", *rng.choices(["table", *BOTS], k=rules.players - 1)), 3, weights)


def test_the_learner_bids_as_its_plain_version_does_from_a_seats_view():
    rng = Random(8)
    for rules in (MANA, MANA.changed({"preview": 2, "players": 3}), *(odd_rules(rng) for _ in range(20))):
        check(rules, ("learner", *rng.choices(["learner", "random"], k=rules.players - 1)), 2)


def test_a_costly_measure_is_worked_out_only_if_it_is_asked_for():
    match = Match.among(MANA, "blocker")
    every, few, named = (Kernel(one).play("", 99).tallies for one in (match, match.only(), match.only("runaways")))
    assert every == named
    assert few == {key: tally for key, tally in every.items() if key not in ("runaways", "after_decided")} != every


def test_nothing_is_left_over_from_one_block_of_games_to_the_next():
    small = MANA.changed({"players": 3, "values": [1], "rounds": 2, "bids": [1, 2, 3]})
    check(small, ("bluffer", "learner", "reader"), 2 * layout.LANES + 3)


@pytest.mark.parametrize("tie, top", [("split", 30), ("carry", 30), ("carry", 1000)])
def test_the_largest_numbers_that_fit_do_not_overflow_and_larger_ones_go_to_the_referee(tie, top):
    keys = {"powers": list("abcdefgh"), "multiplier": 100, "players": 6, "tie": tie, "rounds": 2}
    keys |= {"bids": list(range(top - 29, top + 1))}
    value = bisect_left(
        range(1001), True, key=lambda n: not fits(MANA.changed({**keys, "cards": [f"{n} a/b/c/d/e/f/g"] * 60}))
    )
    largest, larger = (
        MANA.changed({**keys, "cards": [f"{n} a/b/c/d/e/f/g"] * 60}) for n in (value - 1, min(value, 1000))
    )
    for bots in (("reader", "raiser", "random", "matcher", "bluffer", "blocker"), ("raiser",) * 6):
        check(largest, bots, 1)
    assert value > 1000 or not simulation.has_kernel(Match.among(larger, "random"))


def test_a_pot_split_three_ways_is_scored_exactly():
    rules = built_in()["gops-3p"].changed({"tie": "split"})
    totals = Kernel(Match.among(rules, "matcher")).play("test", 1000)
    assert totals["draws"].x == 1000
    assert totals.highest["margin"] == 0
    assert totals["score:0"].value == pytest.approx(91 / 3, rel=1e-12)


def test_the_kernel_has_every_plain_bot():
    assert set(simulation.COMPILED_BOTS) == set(BOTS)


def test_cards_powers_and_random_bids_are_drawn_evenly():
    games = [game.steps for game in Kernel(Match.among(MANA, "random")).trace("test", 3000)]
    draws = {
        6: [tuple(steps[0].values.values()) for steps in games],
        30: [steps[-2].values[-1] for steps in games],
        100: [tuple(steps[2].values.values()) for steps in games],
    }
    for kinds, drawn in draws.items():
        expected = len(drawn) / kinds
        misfit = sum((drawn.count(kind) - expected) ** 2 / expected for kind in set(drawn))
        assert len(set(drawn)) == kinds
        assert misfit < kinds + 4 * (2 * kinds) ** 0.5
