"""Fitting the table bot's weights: a conditional logit with a normal prior, and a normal for its posterior."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from engine.core.choosing import Features, Prior, Weights

Floats = NDArray[np.float64]


class Choice(NamedTuple):
    """The features of each legal move, and the place of the one that was made."""

    moves: Sequence[Features]
    made: int


class Seen(NamedTuple):
    """A stint in the game with this number: its choices under each guess."""

    game: int
    guesses: Sequence[Sequence[Choice]]


class Posterior(NamedTuple):
    """`root` times its transpose is the covariance."""

    mode: Floats
    root: Floats

    @property
    def weights(self) -> Weights:
        return _rounded(self.mode)

    def draws(self, pairs: int) -> list[Weights]:
        """Other weights that the games leave likely, in pairs on opposite sides of the mode. Always the same ones."""
        steps = np.random.default_rng(0).standard_normal((pairs, len(self.mode))) @ self.root.T
        return [_rounded(self.mode + side * step) for step in steps for side in (1, -1)]


def _rounded(weights: Floats) -> Weights:
    """So that the last bits of a sum, which depend on the threads, cannot change a simulated game."""
    return tuple(weights.round(3).tolist())


class _Runs:
    """Consecutive runs of rows."""

    def __init__(self, sizes: Sequence[int]) -> None:
        ends = np.cumsum([0, *sizes])
        self.starts, self.of = ends[:-1], np.repeat(np.arange(len(sizes)), sizes)
        self.sums = sparse.csr_array((np.ones(ends[-1]), np.arange(ends[-1]), ends))

    def log_sums(self, logs: Floats) -> Floats:
        top = np.maximum.reduceat(logs, self.starts)
        found: Floats = top + np.log(self.sums @ np.exp(logs - top[self.of]))
        return found


def _scaled(rows: sparse.csr_array, by: Floats) -> sparse.csr_array:
    return sparse.diags_array(by) @ rows


class Evidence:
    """People's choices as matrices. Moves make up choices, choices guesses, and guesses stints."""

    def __init__(self, priors: Mapping[str, Prior], seen: Sequence[Seen]) -> None:
        places = {name: at for at, name in enumerate(priors)}
        self.usual, self.spread = np.array(list(priors.values()), dtype=float).T
        guesses = [guess for stint in seen for guess in stint.guesses]
        choices = [choice for guess in guesses for choice in guess]
        moves = [move for choice in choices for move in choice.moves]
        cells = np.array([value for move in moves for value in move.values()], dtype=float)
        columns, ends = [places[name] for move in moves for name in move], np.cumsum([0, *map(len, moves)])
        self.rows = sparse.csr_array((cells, columns, ends), (len(moves), len(priors)))
        self.choices, self.guesses = _Runs([len(c.moves) for c in choices]), _Runs([*map(len, guesses)])
        self.stints = _Runs([len(stint.guesses) for stint in seen])
        self.made = self.choices.starts + [choice.made for choice in choices]
        self.games = np.array([stint.game for stint in seen])

    def _logs(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """The log of each move's chance, of each guess's chance within its stint, and of each stint's likelihood."""
        scores = self.rows @ weights
        moves = scores - self.choices.log_sums(scores)[self.choices.of]
        guesses = self.guesses.sums @ moves[self.made]
        stints = self.stints.log_sums(guesses)
        return moves, guesses - stints[self.stints.of], stints

    def _misfit(self, steps: Floats, counted: Floats) -> tuple[float, Floats]:
        """Less the log posterior, and its gradient, at so many of the priors' spreads from the usual weights."""
        moves, guesses, stints = self._logs(self.usual + self.spread * steps)
        belief = (np.exp(guesses) * counted[self.stints.of])[self.guesses.of]
        surprise = -np.exp(moves) * belief[self.choices.of]
        surprise[self.made] += belief
        return float(steps @ steps / 2 - counted @ stints), steps - self.spread * (surprise @ self.rows)

    def _information(self, weights: Floats, counted: Floats) -> Floats:
        """What there would be if the guesses were known, less what they leave unknown."""
        moves, guesses, _ = self._logs(weights)
        chance, belief = np.exp(moves), np.exp(guesses) * counted[self.stints.of]
        weight = belief[self.guesses.of]
        expected = self.choices.sums @ _scaled(self.rows, chance)
        by_guess = self.guesses.sums @ (self.rows[self.made] - expected)
        by_stint = self.stints.sums @ _scaled(by_guess, belief)
        known = self.rows.T @ _scaled(self.rows, chance * weight[self.choices.of])
        unknown = by_guess.T @ _scaled(by_guess, belief) - by_stint.T @ by_stint
        found: Floats = (known - expected.T @ _scaled(expected, weight) - unknown).toarray()
        return found

    def fit(self, without: Sequence[int] = (), start: Floats | None = None) -> Posterior:
        """From all games but those in `without`."""
        from scipy.optimize import minimize  # Slow to import.

        counted: Floats = np.where(np.isin(self.games, without), 0.0, 1.0)
        steps = ((self.usual if start is None else start) - self.usual) / self.spread
        found = minimize(self._misfit, steps, (counted,), "L-BFGS-B", jac=True, options={"ftol": 1e-8, "maxcor": 40})
        weights = self.usual + self.spread * found.x
        return Posterior(weights, self._root(self._information(weights, counted)))

    def _root(self, information: Floats) -> Floats:
        """Of the covariance. No direction is taken to be less sure than it was before the games."""
        sizes, directions = linalg.eigh(information * np.outer(self.spread, self.spread))
        found: Floats = (self.spread[:, None] * directions / np.sqrt(1 + sizes.clip(0))) @ directions.T
        return found

    def likeliest(self, weights: Floats) -> Floats:
        """For each choice under its stint's first guess: 1 if the move made is the likeliest, shared among equals."""
        scores = self.rows @ weights
        best = scores > np.maximum.reduceat(scores, self.choices.starts)[self.choices.of] - 1e-9
        found: Floats = best[self.made] / (self.choices.sums @ best)
        return found[np.isin(self.guesses.of, self.stints.starts)]
