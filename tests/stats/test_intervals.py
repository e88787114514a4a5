from random import Random

import pytest
from scipy import stats

from engine.stats.intervals import Tally, wilson
from engine.stats.measures import Measure


def tally(games):
    return sum((Tally(1, x, n, x * x, x * n, n * n) for x, n in games), Tally())


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (5, 8), (8, 8), (160, 300)])
def test_wilson_agrees_with_scipy(wins, games):
    assert wilson(wins, games)[1:] == pytest.approx(stats.binomtest(wins, games).proportion_ci(method="wilson"))


def test_a_rate_with_one_trial_a_game_has_wilsons_interval():
    assert tally([(1, 1)] * 5 + [(0, 1)] * 3).share() == pytest.approx(wilson(5, 8))


def test_a_mean_has_students_interval():
    values = [3, 9, 4, 12, 7]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert tally((value, 1) for value in values).mean()[1:] == pytest.approx(expected)
    assert tally([(3, 1)]).mean() is None


def test_intervals_hold_the_truth_when_games_differ_and_pooled_turns_would_not():
    rng, clustered, pooled = Random(1), 0, 0
    for _ in range(400):
        rates = [rng.betavariate(2, 6) for _ in range(8)]
        found = tally((sum(rng.random() < rate for _ in range(30)), 30) for rate in rates)
        clustered += found.share().low <= 0.25 <= found.share().high
        pooled += wilson(found.x, found.n).low <= 0.25 <= wilson(found.x, found.n).high
    assert pooled < 340 and clustered > 368


def test_a_narrow_range_gets_decimals_until_its_ends_differ():
    won = Tally(games=10**6, x=91_000, n=10**6, xx=91_000, xn=91_000, nn=10**6)
    assert Measure("won", "Won", "x").detail(won) == "91,000 of 1,000,000 games; likely 9.0% to 9.2%"
