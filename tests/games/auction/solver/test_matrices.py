"""The compiled simplex and NumPy's, each against SciPy."""

import numpy as np
import pytest

from engine.games.auction.solver import kernel, simplex
from tests.games.auction.solver.oracle import most_often, scipy_value


def real(rng, rows, columns):
    return rng.normal(size=(rows, columns))


def few_values(rng, rows, columns):
    return rng.integers(-1, 2, (rows, columns)).astype(float)


def repeated_choices(rng, rows, columns):
    return real(rng, 4, 4)[rng.integers(4, size=rows)][:, rng.integers(4, size=columns)]


def low_rank(rng, rows, columns):
    return few_values(rng, rows, 2) @ few_values(rng, 2, columns) / 3


def fair(rng, rows, columns):
    game = few_values(rng, rows, rows)
    return game - game.T


def nearly_tied(rng, rows, columns):
    return few_values(rng, rows, columns) + 10.0 ** rng.integers(-15, -7) * real(rng, rows, columns)


def huge_beside_small(rng, rows, columns):
    return 1e5 * few_values(rng, rows, columns) + few_values(rng, rows, columns)


def flat(rng, rows, columns):
    return np.full((rows, columns), rng.normal())


KINDS = [real, few_values, repeated_choices, low_rank, fair, nearly_tied, huge_beside_small, flat]


def games(kind, count, longest):
    rng = np.random.default_rng(1)
    return [kind(rng, *rng.integers(1, longest + 1, 2)) for _ in range(count)]


def compiled_value(game):
    rows, columns = game.shape
    return kernel.matrix_value(np.pad(game, (0, 1)).copy("C"), rows, columns, np.empty(rows + columns, np.int64))


@pytest.mark.parametrize("kind", KINDS)
def test_both_solvers_find_the_value_that_scipy_finds(kind):
    for game in games(kind, 40, 15):
        expected = pytest.approx(scipy_value(game), abs=1e-6 * max(np.ptp(game), 1))
        assert compiled_value(game) == expected
        assert simplex.values(game[None])[0] == expected


@pytest.mark.parametrize("kind", KINDS)
def test_each_best_mix_secures_the_value_against_every_reply(kind):
    for game in games(kind, 100, 15):
        value, (first, second), _ = simplex.equilibrium(game)
        assert min(first.min(), second.min()) >= 0
        assert [first.sum(), second.sum()] == pytest.approx([1, 1])
        secured = [(first @ game).min(), (game @ second).max(), compiled_value(game)]
        assert secured == pytest.approx([value] * 3, abs=1e-6 * max(np.ptp(game), 1))


def test_a_batch_is_solved_as_its_games_are_alone():
    rng = np.random.default_rng(2)
    batch = np.array([kind(rng, 6, 6) for kind in (real, few_values, flat, low_rank) * 25])
    assert simplex.values(batch) == pytest.approx([compiled_value(game) for game in batch])


@pytest.mark.parametrize("kind", [few_values, fair, real])
def test_the_rule_that_cannot_cycle_finds_the_same_values(kind, monkeypatch):
    """Cycling is too rare to bring about, so both solvers use the rule from the first pivot."""
    tried = games(kind, 30, 8)
    expected = [compiled_value(game) for game in tried]
    monkeypatch.setattr(simplex, "_PATIENCE", -1)
    monkeypatch.setattr(kernel, "_PATIENCE", -1)
    monkeypatch.setattr(kernel, "matrix_value", kernel.matrix_value.py_func)
    assert [simplex.values(game[None])[0] for game in tried] == pytest.approx(expected, abs=1e-9)
    assert [compiled_value(game) for game in tried] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("kind", [few_values, repeated_choices, low_rank, fair])
def test_a_choice_costs_nothing_exactly_when_some_best_play_makes_it(kind):
    for game in games(kind, 10, 5):
        best = simplex.equilibrium(game)
        for side, mix, costs in zip((game, -game.T), best.mixes, best.costs, strict=True):
            good = [most_often(side, row) > 1e-5 for row in range(len(side))]
            assert list(mix > 0) == list(costs == 0) == good
            assert costs.min() == 0
