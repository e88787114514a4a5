"""Figures set against a line, and differences between two sets of games, on made-up tallies."""

from math import comb

import numpy as np
import pytest

from engine.answers.thresholds import CLEAR, Concern
from engine.games.auction.analysis.hidden.readings import tally
from engine.review.overview.overview_sections import against_aim
from engine.stats import rates
from engine.stats.aims import Aim, Gauge
from engine.stats.intervals import Tally
from engine.stats.measures import Words
from engine.stats.movement import did_it_move, difference, games_to_pass, games_to_show, roughly

SHARE, MEAN = rates.share("Share", "game"), rates.mean("Mean", "game")
WORDS = Words("draws", "overview", "endings", 80, "{}", "few games are drawn", "games are drawn")
DRAWS = Concern(SHARE._replace(words=WORDS), Aim(0, 0.1))


def of(counts, n=1):
    return tally(np.array(counts), np.full(len(counts), n))


def drawn(draws, games):
    return DRAWS.finding(None, of([1] * draws + [0] * (games - draws)))


@pytest.mark.parametrize(
    ("draws", "games", "strength", "too_early", "opening"),
    [
        (2, 2, "none", True, "It is too early to tell whether games are drawn. 2 of 2 games; Facedown's line is"),
        (5, 5, "hint", False, "It looks as if games are drawn."),
        (6, 6, "clear", False, "Games are drawn. 6 of 6 games (100%, likely 61% to 100%);"),
        (3, 8, "hint", False, "It looks as if games are drawn."),
        (5, 8, "clear", False, "Games are drawn."),
        (1, 8, "none", True, "It is too early to tell"),
        (0, 8, "none", True, "There is no sign yet that games are drawn."),
        (0, 20, "none", True, "There is no sign yet that games are drawn."),
        (0, 100, "none", False, "Few games are drawn."),
        (12, 100, "none", True, "It is too close to call"),
    ],
)
def test_a_verdict_claims_no_more_than_its_games_show(draws, games, strength, too_early, opening):
    finding = drawn(draws, games)
    assert (finding.strength, finding.too_early) == (strength, too_early)
    assert finding.text.startswith(opening)


def test_the_games_said_to_rule_a_problem_out_are_just_enough():
    assert "About 30 more such games" in drawn(0, 8).detail
    assert drawn(0, 34).too_early and not drawn(0, 35).too_early


@pytest.mark.parametrize(("games", "trials"), [(3, 1), (8, 1), (40, 1), (4, 30), (8, 30)])
def test_a_tiles_sign_and_a_findings_verdict_both_follow_from_the_range_that_is_drawn(games, trials):
    for hits in range(games * trials + 1):
        seen = of([(hits + at) // games for at in range(games)], trials)
        finding = DRAWS.finding(None, seen)
        tile = against_aim(Gauge.of(SHARE, seen, aim=DRAWS.aim), finding)
        outside, within = tile.span.low > tile.aim.high, tile.span.high <= tile.aim.high
        assert (finding.strength != "none", finding.too_early) == (outside, not outside and not within)
        assert tile.aim.standing in (("off", "missed") if outside else ("met",) if within else ("open",))


def test_an_aim_that_no_game_records_is_not_met():
    assert Gauge.of(MEAN, Tally(), aim=Aim(0, 15)).standing == "unknown"


def test_a_count_gets_the_binomials_exact_tail():
    three = of([1] * 3 + [0] * 5)
    assert three.chance_of_share(0.1, True, CLEAR) == pytest.approx(0.03809179)
    assert three.chance_of_share(0.9, False, CLEAR) == pytest.approx(0.00043165)


@pytest.mark.parametrize("games", [8, 20, 100])
def test_a_count_on_the_line_keeps_to_the_stated_risks(games):
    chances = [(comb(games, n) * 0.1**n * 0.9 ** (games - n), drawn(n, games)) for n in range(games + 1)]
    assert sum(chance for chance, one in chances if one.strength == "clear") <= CLEAR
    assert sum(chance for chance, one in chances if one.strength == "none" and not one.too_early) <= 0.05


def test_a_question_that_leans_towards_a_problem_comes_before_one_that_does_not():
    assert drawn(1, 8).weight > drawn(0, 8).weight


@pytest.mark.parametrize("games", [8, 50])
def test_a_rate_on_the_line_is_seldom_clearly_beyond_it_though_turns_within_a_game_are_alike(games):
    rng = np.random.default_rng(1)
    evenings = rng.binomial(30, rng.beta(2, 18, (600, games)))
    assert np.mean([DRAWS.strength(of(ties, 30)) == "clear" for ties in evenings]) < 0.02


def test_the_games_said_to_show_a_problem_show_it_most_of_the_time():
    games = games_to_pass(SHARE, 0.1, 0.25, tail=CLEAR)
    evenings = np.random.default_rng(1).random((400, games)) < 0.25
    assert 0.7 < np.mean([DRAWS.strength(of(draws)) == "clear" for draws in evenings]) < 0.95


def test_telling_sixty_percent_from_fifty_takes_194_games():
    assert games_to_pass(SHARE, 0.5, 0.6) == 194


@pytest.mark.parametrize(("before", "after", "trials"), [(0.6, 0.1, 1), (0.2, 0.1, 15)])
def test_the_games_said_to_show_a_change_show_it_about_four_times_in_five(before, after, trials):
    games, rng = games_to_show(SHARE._replace(trials=trials), before, after), np.random.default_rng(1)
    sides = ([Gauge.of(SHARE, of(rng.binomial(trials, p, games), trials)) for p in (before, after)] for _ in range(200))
    assert 0.72 < np.mean([did_it_move(*pair).strength == "clear" for pair in sides]) < 0.92


def test_a_number_of_games_to_play_is_rounded_up():
    assert [roughly(games) for games in (0, 6.2, 31, 194, 1234)] == [1, 7, 35, 200, 1300]


def test_two_shares_get_newcombes_interval():
    """The figures are those of the first worked example in Newcombe (1998): 56 of 70 against 48 of 80."""
    found = difference(SHARE, of([1] * 48 + [0] * 32), of([1] * 56 + [0] * 14))
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_two_means_get_welchs_interval():
    from scipy.stats import ttest_ind

    a, b = [10, 12, 9, 15, 11], [14, 22, 13, 30, 18, 16, 25]
    expected = ttest_ind(b, a, equal_var=False).confidence_interval()
    assert difference(MEAN, of(a), of(b))[1:] == pytest.approx(tuple(expected))


def test_a_side_with_two_games_gives_no_difference():
    assert difference(MEAN, of([1, 2]), of([5, 6, 7])) is None
    assert difference(SHARE, Tally(), of([1, 0, 1])) is None


def test_none_at_all_differs_from_many_at_least_as_surely_as_one_does():
    many = of([3, 2, 4, 3, 1, 5, 2, 3], 30)
    none, one = (difference(SHARE, of([lost] + [0] * 7, 30), many) for lost in (0, 1))
    assert none.low >= one.low > 0
