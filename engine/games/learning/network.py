"""How the learner chooses, with the standard library alone. `kernel.py` has the compiled copy.

A network with one hidden layer turns what a seat sees into a weight for each feature of a move. A move's weighted sum
is its log-odds. The first output is no weight, but the log-odds of winning, which only training reads.
"""

from collections.abc import Callable, Sequence
from math import exp
from operator import mul
from typing import Any, NamedTuple

from engine.core.choosing import SELF_TAUGHT, Weights, place_drawn
from engine.core.errors import FacedownError
from engine.core.referee import Bot

WIDTH = 48
"""How many inputs, hidden units and outputs there are. The first input and the first hidden unit are always 1."""
SHAPE = (2, WIDTH, WIDTH)

Row = Any
"""`WIDTH` numbers, all 0 until they are filled in: a list, or in a kernel an array."""


class Sight(NamedTuple):
    """The features of a position, and of each of its view's options."""

    position: Row
    moves: Sequence[Row]


def blank() -> Row:
    return [0.0] * WIDTH


def _layer(weights: Weights, inputs: Sequence[float]) -> list[float]:
    return [sum(map(mul, inputs, weights[unit::WIDTH])) for unit in range(WIDTH)]


def odds(weights: Weights, sight: Sight) -> list[float]:
    if len(weights) != 2 * WIDTH**2:
        raise FacedownError("The learner has not learnt these rules yet, or did so in another release.")
    hidden = [1.0, *(max(unit, 0.0) for unit in _layer(weights[: WIDTH**2], sight.position)[1:])]
    outputs = _layer(weights[WIDTH**2 :], hidden)
    scores = [sum(map(mul, outputs, move)) for move in sight.moves]
    top = max(scores)
    return [exp(score - top) for score in scores]


def bot(sight: Callable[[Any], Sight], weights: Weights) -> Bot:
    return Bot(SELF_TAUGHT, lambda view, rng: view.options[place_drawn(odds(weights, sight(view)), rng)])
