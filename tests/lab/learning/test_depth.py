"""The report's words and intervals, and the answers that are known without a learner."""

from random import Random

import pytest

from engine.core.choosing import LEARNER
from engine.core.referee import play_out
from engine.games.register import game_of
from engine.lab.learning import depth, players
from engine.lab.learning.depth import Depth, worth
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import Estimate

MANA, GOPS, WAVES = (built_in()[name] for name in ("mana", "gops", "waves"))


def test_a_mechanic_that_the_rules_lack_is_left_out():
    own = {"modifier_cards": {"prevent": 0}, "modifier": [{"name": "seal", "copies": 5, "does": ["flip"]}]}
    names = [[one.name for one in depth.reported(rules)] for rules in (MANA, GOPS, WAVES.changed(own))]
    assert names == [
        ["own-power", "rival-power", "counting", "mixing"],
        ["counting", "mixing"],
        ["stalling", "watching", "redraw", "change-value", "change-suit", "seal"],
    ]


def test_an_interval_holds_the_luck_of_training_and_never_less_than_that_of_the_games():
    apart, alike = ([Estimate(at, at - 0.003, at + 0.003) for at in some] for some in ((0.4, 0.42, 0.44), (0.4,) * 3))
    assert depth.pooled(apart) == pytest.approx((0.42, 0.3703, 0.4697), abs=1e-4)
    assert depth.pooled(alike) == pytest.approx((0.4, 0.3983, 0.4017), abs=1e-4)


@pytest.mark.parametrize(
    "found, said",
    [
        ((0.081, 0.06, 0.1), "is worth 8 points of win rate."),
        ((0.002, -0.004, 0.008), "is worth less than 1 point of win rate: good players' bids hide it."),
        ((0.02, -0.01, 0.045), "is worth at most 5 points of win rate, and perhaps nothing."),
    ],
)
def test_a_sentence_says_no_more_than_its_interval(found, said):
    worded = depth.worded(players.mechanic(MANA, "rival-power"), Estimate(*found))
    assert worded.sentence == f"Guessing a rival's power {said}"


@pytest.mark.parametrize(
    "bot, exploiter, said", [(0.6, 0.7, "has not mastered"), (0.3, 0.7, "no master"), (0.3, 0.55, "as well as")]
)
def test_it_says_how_well_it_has_learnt(bot, exploiter, said):
    bot, exploiter = (Estimate(share, share - 0.01, share + 0.01) for share in (bot, exploiter))
    assert said in Depth(MANA, {"blocker": bot}, {}, exploiter).trust


@pytest.mark.slow
class TestKnownAnswers:
    @pytest.fixture(autouse=True)
    def shorter_lessons(self, monkeypatch):
        monkeypatch.setattr(players, "EFFORT", 0.2)

    def test_powers_are_worth_more_the_more_they_multiply(self):
        idle, strong = (MANA.changed({"multiplier": multiplier}) for multiplier in (1, 5))
        for name in ("own-power", "rival-power"):
            assert worth(idle, name).worth.value == pytest.approx(0, abs=0.015)
        assert worth(strong, "own-power").worth.value > worth(MANA, "own-power").worth.value + 0.02 > 0.03

    def test_gops_cannot_be_played_without_mixing(self):
        assert worth(GOPS, "mixing").worth.value >= 0.2

    def test_stalling_needs_a_second_card(self):
        assert worth(WAVES.changed({"max_plays": 1}), "stalling").worth.value == pytest.approx(0, abs=0.015)
        assert worth(WAVES, "stalling").worth.low > 0.03

    def test_a_hand_of_one_card_has_no_depth(self):
        rules = WAVES.changed({"hand_size": 1})
        [totals] = Bench(50_000).play([depth.depth_match(rules)])
        assert depth.depth_of(rules, totals).value == pytest.approx(0.5, abs=0.005)

    def test_the_solver_gains_little_in_a_small_gops(self):
        rules, rng = GOPS.changed({"values": [1, 2, 3, 4, 5], "bids": [1, 2, 3, 4, 5]}), Random(1)
        game = game_of(rules)
        bots = [game.bot("expert"), game.bot(LEARNER, players.learnt(rules).weights)]
        ends = [play_out(game.start(rules), bots, rng)[1].outcome().winners for _ in range(600)]
        assert sum((0 in winners) / len(winners) for winners in ends) / len(ends) < 0.58
