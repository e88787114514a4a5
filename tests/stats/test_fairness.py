"""The test for a favoured power or seat, on made-up scores. `benchmarks.calibration` tries it on played games."""

import numpy as np
import pytest

from engine.answers.fairness import judge_powers, judge_seats
from engine.stats.advantage_fit import Lineups, edges
from tests.playing import rules_like

MANA = rules_like("mana")
SEVENTY = 0.524
"""The edge, in standard deviations of the margin, that wins 70% of games."""


def evening(rng, games, power=0.0, skill=0.0, seat=0.0, dealt=True, seated=True):
    """The edges are those of power 0, player 0 and seat 0. Unless `dealt` or `seated`, player 0 keeps theirs."""
    players = np.array([rng.permutation(2) if seated else (0, 1) for _ in range(games)])
    powers = np.array([rng.permutation(3)[:2] for _ in range(games)]) if dealt else players
    strength = power * (powers == 0) + skill * (players == 0) + seat * np.array([1, 0])
    margin = 15 * (strength[:, 0] - strength[:, 1] + rng.normal(size=games))
    leads = np.stack([margin, -margin], axis=1)
    return Lineups(np.ones(games, int), np.full(games, -1), players, powers, leads, leads**2, leads > 0)


def clear(verdict):
    return verdict.strength == "clear"


@pytest.mark.parametrize("games", [8, 50])
def test_at_most_one_fair_evening_in_twenty_is_called_unfair(games):
    rng = np.random.default_rng(1)
    tables = [evening(rng, games, skill=1) for _ in range(400)]
    assert np.mean([clear(judge_powers(table, MANA)) or clear(judge_seats(table)) for table in tables]) <= 0.05


def test_a_deck_that_lets_a_power_win_seven_games_in_ten_is_found_in_nine_runs_of_ten():
    deck = rules_like("mana", cards=["5 earth", "5 earth", "3 water", "3 fire"], rounds=1)
    rng = np.random.default_rng(1)
    verdicts = [judge_powers(evening(rng, 100, SEVENTY, skill=1), deck) for _ in range(200)]
    assert np.mean([clear(one) and one.edge.code == 0 and one.edge.points > 0 for one in verdicts]) >= 0.9


def test_a_strong_player_who_keeps_a_power_and_a_seat_does_not_make_them_look_favoured():
    table = evening(np.random.default_rng(1), 200, skill=2, dealt=False, seated=False)
    assert table.wins[:, 0].sum() > 180
    assert judge_powers(table, MANA).strength == judge_seats(table).strength == "none"


def test_a_favoured_seat_is_found_and_measured():
    verdict = judge_seats(evening(np.random.default_rng(1), 400, seat=0.5, skill=1))
    assert (verdict.strength, verdict.edge.code) == ("clear", 0)
    assert verdict.edge.points == pytest.approx(7.5, abs=2)


def test_an_edge_is_the_least_squares_fit_with_the_players_allowed_for():
    table = evening(np.random.default_rng(1), 30, power=0.5, skill=1)
    columns = [(codes[:, 0] == 0).astype(float) - (codes[:, 1] == 0) for codes in (table.powers, table.players)]
    (points, _), *_ = np.linalg.lstsq(np.stack(columns, axis=1), table.leads[:, 0])
    assert edges(table, table.powers)[0].points == pytest.approx(points)
