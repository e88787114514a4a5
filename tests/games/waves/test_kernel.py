"""The kernel's games are replayed through the referee, and every move is put to the plain bot."""

from collections import Counter
from dataclasses import astuple
from itertools import product
from random import Random

import pytest

from engine.games.learning import network
from engine.games.waves import WAVES
from engine.games.waves.lab import simulation
from engine.games.waves.lab.kernel_scope import COMPILED_BOTS, COMPILED_KEYS
from engine.games.waves.play import learning
from engine.games.waves.play.imitation import PRIORS
from engine.games.waves.rules.cards import MODIFIERS, WAVE_NAMES
from engine.games.waves.rules.effects import EFFECTS, Flip
from engine.games.waves.rules.keys import WavesRules
from engine.lab.running import Bench
from engine.stats.simulation import Match, Totals
from tests.games.random_rules import random_rules
from tests.games.test_learning import any_learner
from tests.playing import rules_like

pytest.importorskip("numba")
PLAIN = rules_like("waves")


class Luck:
    """Gives a plain bot the draw that the kernel's had."""

    def __init__(self, bits):
        self.bits = bits

    def choice(self, options):
        return options[self.bits * len(options) >> 32]

    def random(self):
        return self.bits / 2**32


def refereed(rules, bots, traced):
    state = WAVES.start(rules)
    for step, luck in zip(*traced, strict=True):
        need = state.need()
        assert (*step[:3], tuple(step.values)) == need[:4]
        if not need.chance:
            assert step.values == {s: bots[s].choose(state.view(s), Luck(luck[s])) for s in need.seats}
        state = state.apply(step)
    assert state.need() is None
    return simulation.pairs(traced.steps, state)


def check(rules, bots, games):
    rng = Random(rules.signature)
    weights = tuple(rng.gauss(0, 0.6) for _ in PRIORS)
    player = any_learner(games)
    kernel = simulation.kernel(Match(rules, bots).like(weights).played_by(player))
    taught = network.bot(learning.sight, player.weights)
    plain = [taught if bot == "learner" else WAVES.bot(bot, weights) for bot in bots]
    wanted = Totals.of(refereed(rules, plain, traced) for traced in kernel.trace("test", games))
    found = kernel.play("test", games)
    assert {k: astuple(t) for k, t in found.tallies.items()} == {k: astuple(t) for k, t in wanted.tallies.items()}
    assert (found.games, found.highest) == (games, wanted.highest)


def odd_rules(rng):
    return random_rules(rng, "waves", keys=COMPILED_KEYS)


@pytest.mark.parametrize("bots", [("tactician", "staller"), ("greedy", "random"), ("table", "table")])
def test_the_built_in_rules_are_played_as_the_plain_bots_play_them(bots):
    check(PLAIN, bots, 60)


def test_odd_rule_sets_are_played_as_the_referee_plays_them():
    rng = Random(1)
    for bots in [*product(COMPILED_BOTS, repeat=2)] * 3:
        check(odd_rules(rng), bots, 4)


@pytest.mark.parametrize("counts, nobody", [*product(["last", "all"], ["void", "nearest"])])
def test_a_one_and_a_ten_wrap_round_as_they_do_for_the_referee(counts, nobody):
    waves = ["highest value", "lowest value", "highest hearts", "lowest sum"]
    rules = PLAIN.changed({"wrap": True, "counts": counts, "nobody": nobody, "waves": waves})
    for bots in (("tactician", "staller"), ("greedy", "table"), ("learner", "greedy")):
        check(rules, bots, 10)


def test_the_largest_rule_set_does_not_overflow():
    rules = PLAIN.changed({
        "rounds": 20, "hand_size": 30, "loser_draws": 30, "reshuffle": True, "keep_hand": True, "nobody": "replay",
        "waves": [*WAVE_NAMES] * 9, "modifier_cards": dict.fromkeys(MODIFIERS, 50),
        "modifier": [{"name": f"own {at}", "copies": 50, "does": ["lift", *["redraw"] * 7]} for at in range(16)],
    })  # fmt: skip
    check(rules, ("random", "tactician"), 1)
    check(
        PLAIN.changed(
            {"hand_size": 20, "rounds": 1, "modifier_cards": dict.fromkeys(MODIFIERS, 0), "waves": ["highest sum"]}
        ),
        ("greedy", "staller"),
        3,
    )


def test_cards_waves_and_the_first_player_are_drawn_evenly():
    games = [game.steps for game in simulation.kernel(Match.among(PLAIN, "greedy")).trace("even", 3000)]
    for drawn, pile in (
        (Counter(steps[0].values[-1] for steps in games), (0, 1)),
        (Counter(steps[1].values[0][0] for steps in games), PLAIN.deck),
        (Counter(steps[1].values[1][-1] for steps in games), PLAIN.deck),
        (Counter(steps[2].values[-1] for steps in games), PLAIN.wave_deck),
    ):
        for card, copies in Counter(pile).items():
            expected = len(games) * copies / len(pile)
            assert abs(drawn[card] - expected) < 4 * expected**0.5


def test_a_seed_gives_the_same_result_on_any_number_of_threads():
    match = Match(PLAIN, ("tactician", "staller"))
    games = 3 * simulation.kernel(match).chunk + 5
    one, three = (Bench(games, threads=threads).play([match]) for threads in (1, 3))
    assert one == three != Bench(games, seed=2).play([match])


def test_the_referee_takes_over_for_a_key_or_an_effect_that_the_kernel_lacks(monkeypatch):
    class Tidal(WavesRules):
        tide: int = 0

    monkeypatch.setitem(EFFECTS, "mirror", Flip())
    calm, tidal = (Tidal.checked({"name": "tidal", **PLAIN.settings(), "tide": tide}) for tide in (0, 1))
    mirrored = PLAIN.changed({"modifier": [{"name": "glass", "copies": 5, "does": ["mirror"]}]})
    assert simulation.has_kernel(Match.among(calm, "random"))
    for rules in (tidal, mirrored):
        match = Match.among(rules, "random")
        assert simulation.kernel(match) is None
        assert Bench(5, threads=1).play([match])[0].games == 5
