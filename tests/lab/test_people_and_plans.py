from dataclasses import astuple

import numpy as np
import pytest

from engine.core.errors import FacedownError
from engine.games.auction.lab.kernel import Kernel
from engine.games.register import game_of, studies_of
from engine.lab import people, planning
from engine.lab.experiment import simulated_measures
from engine.lab.running import Bench
from engine.lab.sampling import sample_sources
from engine.rulesets.catalogue import built_in
from engine.stats.aims import Gauge
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.movement import did_it_move
from engine.stats.simulation import Match

RULES = built_in()
MANA = RULES["mana"]
MEASURES = {measure.key: measure for measure in simulated_measures(game_of(MANA), MANA)}


def evening(match, games):
    [tallies] = [people.tallied(source) for source in sample_sources([match], games, 5)]
    return tallies


@pytest.mark.parametrize("match", [Match.among(RULES["mana-3p"], "reader"), Match.among(RULES["waves"], "tactician")])
def test_habits_mean_the_same_for_simulated_and_stored_games(match):
    part = studies_of(match.rules)
    stored, [simulated] = evening(match, 12), Bench(12, 5).play([match.observed(part.count_habits)])
    habits = part.habits(match.rules)
    assert len(habits) == 4
    for habit in habits:
        assert astuple(simulated[habit.key]) == pytest.approx(astuple(stored[habit])), habit.key


def test_people_who_bid_by_the_pot_are_told_from_random_bots_but_not_from_their_like():
    own = evening(Match.among(MANA, "matcher"), 8)

    def answer(tallies, *bots):
        experiment = people.people_against_bots(MANA, tallies, bots)
        return next(experiment(Bench(150))).sections[0]

    apart = answer(own, "random")
    assert apart.answer.startswith("People clearly play unlike every bot.")
    assert "Mean bid on pots up to 2: unlike every bot" in [chart.title for chart in apart.charts]
    alike = answer(own, "random", "matcher")
    assert alike.answer.startswith("Nowhere") and alike.figures[0].label == "Like the matcher bot"
    assert "no verdict" in answer(evening(Match.among(MANA, "matcher"), 2), "random").answer


@pytest.mark.parametrize("bot", ["random", "matcher"])
def test_the_bots_own_evenings_fall_in_their_range_about_95_times_in_100(bot):
    kernel = Kernel(Match.among(MANA, bot))
    whole, evenings = kernel.play("all", 50_000), [kernel.play(str(at), 8) for at in range(150)]
    inside = {}
    for key in ("ties", "cards_lost", "margin", "lead_changes", "draws", "powers_decided"):
        _, low, high = people.range_of(MEASURES[key], whole[key], evenings[0][key])
        inside[key] = np.mean([low <= one[key].value <= high for one in evenings])
    assert min(inside.values()) >= 0.9
    assert np.mean([inside["ties"], inside["margin"], inside["lead_changes"]]) < 0.99


def test_telling_60_percent_from_50_takes_194_games():
    section = planning.plan_for_wins(MANA, 0.6, 8)
    assert "about 194 games" in section.answer and section.figures[1].value == "25"


def test_games_without_the_power_and_drawn_games_are_planned_for_too():
    section = planning.plan_for_wins(MANA, 0.6, 8, held=2 / 3, drawn=0.25)
    assert "about 388 games" in section.answer and section.figures[1].value == "49"


@pytest.mark.parametrize(
    ("measure", "size", "draw"),
    [
        (Measure("mean", "A mean", "", share=False), 2, lambda rng, shift, n: (rng.normal(20 + shift, 5, n), 1)),
        (Measure("games", "A rate", ""), 0.2, lambda rng, shift, n: (rng.binomial(1, 0.3 + shift, n), 1)),
        (Measure("turns", "A rate", ""), 0.03, lambda rng, shift, n: (rng.binomial(30, 0.1 + shift, n), 30)),
    ],
)
def test_a_playtest_of_the_planned_size_shows_the_difference_four_times_in_five(measure, size, draw):
    rng = np.random.default_rng(1)

    def played(shift, games):
        x, n = draw(rng, shift, games)
        return Tally(games, x.sum(), n * games, (x * x).sum(), n * x.sum(), n * n * games)

    games = planning.games_on_each_side(measure, played(0, 50_000), 50_000, size)
    shown = [did_it_move(*(Gauge.of(measure, played(by, games)) for by in (0, size))).strength for _ in range(400)]
    assert shown.count("clear") / 400 == pytest.approx(0.82, abs=0.07)


def test_a_plan_goes_by_the_most_cautious_of_bots_and_people():
    wild = Tally(10, 300, 10, 45_000, 300, 10), 10
    experiment = planning.plan_for_change(MANA, MEASURES["margin"], 5, 8, ["random"], wild)
    [section] = next(experiment(Bench(500))).sections
    assert "most cautious figure, going by your games" in section.answer


def test_a_difference_of_nothing_cannot_be_planned_for():
    with pytest.raises(FacedownError, match="above 0"):
        planning.plan_for_change(MANA, MEASURES["margin"], 0, 8, ["random"], (Tally(), 0))
    with pytest.raises(FacedownError, match="even share is 50%"):
        planning.plan_for_wins(MANA, 0.5, 8)
