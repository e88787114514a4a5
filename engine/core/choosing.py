"""How the table bot and the learner choose: each legal move has features, and their weighted sum is its log-odds."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import exp
from random import Random
from typing import Any, NamedTuple

TABLE_BOT = "table"
AS_PEOPLE = "Plays as the people in your stored games did."
LEARNER = "learner"
SELF_TAUGHT = "Has taught itself these rules by playing itself, and mixes its moves so that it cannot be read."
MIXING, CARELESS = "mixing", "careless?"
"""A learner without the first makes its likeliest move. With the second, which can be no card's name, it slips."""

Weights = tuple[float, ...]
"""The table bot has one for each of a game's features, in the order of its `PRIORS`. The learner has a network's."""
Features = Mapping[str, float]
"""Those of one move, by name. One that is left out is 0."""


class Prior(NamedTuple):
    """A feature's weight before any game is seen, and the standard deviation of tables around that."""

    usual: float
    spread: float


class Learnt(NamedTuple):
    """One trained learner, and the mechanic that it has to do without."""

    weights: Weights
    without: str = ""


class Mechanic(NamedTuple):
    """What can be taken from a learner. `label` is the subject of a sentence, and `text` what the player then does.

    `idle` is what follows if it is worth nothing. One that is `asked` answers a question, and is in no report.
    For a `subtle` one a single network learns both parts, since two would drift further apart than it is worth.
    """

    name: str
    label: str
    text: str
    idle: str = ""
    asked: bool = False
    subtle: bool = False


class Lesson(NamedTuple):
    """How a design's learner is trained: on so many `choices`, a `batch` for each step.

    `rate` is the first step's size, and `entropy` the bonus for mixing, first and last. `trust` is how far the next
    position's value stands in for the result, and `critic` the weight of learning such values. The slow copy has the
    last `memory` of the lesson, and `pull`s the player toward it.
    `sparring` is the part of the lesson that is spent against other players than itself.
    """

    choices: float
    batch: int
    rate: float
    entropy: tuple[float, float]
    trust: float
    critic: float
    memory: float
    pull: float
    sparring: float = 0


class Move(NamedTuple):
    """What a person knew, and which of `view.options` they chose."""

    view: Any
    chosen: Any


Stint = Sequence[Sequence[Move]]
"""Some moves of one person, once for each equally likely guess at a secret of theirs that nobody wrote down."""


def named(priors: Mapping[str, Prior], weights: Weights) -> dict[str, float]:
    """Weights that were fitted to other features, by another release, give way to the usual ones."""
    fitting = weights if len(weights) == len(priors) else [prior.usual for prior in priors.values()]
    return dict(zip(priors, fitting, strict=True))


def drawn(moves: Sequence[Features], weights: Mapping[str, float], rng: Random) -> int:
    """The place of the move that is made, from one `rng.random()`."""
    scores = [sum(weights[name] * value for name, value in features.items()) for features in moves]
    top = max(scores)
    return place_drawn([exp(score - top) for score in scores], rng)


def place_drawn(odds: Sequence[float], rng: Random) -> int:
    ends = list(accumulate(odds))
    return bisect_right(ends, rng.random() * ends[-1], hi=len(ends) - 1)
