"""The learner in compiled code: a copy of `network.py`, a tape of its choices, and a step of policy gradient.

A design's kernel fills in `position[rows]` and each of the `moves`, calls `choose`, and `reward`s each player.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy import float32

from engine.core.choosing import CARELESS, MIXING, Learnt
from engine.games.compiling import entry, inner
from engine.games.learning.network import SHAPE, WIDTH
from engine.games.learning.rows import dot, gate, mix

SOURCES = tuple(map(str, sorted(Path(__file__).parent.glob("*.py"))))
_SEATS, _MOVES, _PLAYERS, _TAPE, _BLOCK = 6, 64, 6 * 256, 2**16, 32
_HALF, _SLIPS, _LINE = WIDTH // 2, 0.25, 64
NOBODY = -1

MIND = np.dtype(
    [
        # Rows come first, so that each starts on a cache line.
        ("weights", "f4", (_SEATS, *SHAPE)),  # by brain
        *((name, "f4", SHAPE) for name in ("gradient", "drift", "scatter")),
        ("turned", "f4", (WIDTH, WIDTH)),  # the second layer, transposed
        ("blame", "f4", (_BLOCK, WIDTH)),
        ("moves", "f4", (_MOVES, WIDTH)),
        ("outputs", "f4", WIDTH),
        # The tape has a row for each of the pupil's choices. `slope` is that of the choice's log-chance, by output.
        *((name, "f4", (_TAPE + _BLOCK, WIDTH)) for name in ("position", "hidden", "slope")),
        *((name, "f4", _TAPE + _BLOCK) for name in ("value", "surprise", "advantage")),
        ("earlier", "i4", _TAPE + _BLOCK),  # the same player's row before, plus 1
        ("latest", "i4", _PLAYERS),
        ("odds", "f4", _MOVES),
        ("scores", "f4", _MOVES),
        ("barred", "u1", _MOVES),
        *((name, "i8", _SEATS) for name in ("brain", "lacks", "steady", "careless")),  # by seat
        *((name, "i8") for name in ("pupil", "rows", "batch", "steps")),
        *((name, "f8") for name in ("rate", "entropy", "trust", "critic")),
    ],
    align=True,
)
Mind = Any
"""One record of `MIND`."""


def mind_of(learners: Sequence[Learnt | None], restrictions: Sequence[str]) -> Mind:
    """An array of the one record. Seats with the very same player share a brain, numbered from the first seat's.

    `lacks` is the place of a seat's restriction among those of its design, or `NOBODY`.
    """
    memory = np.zeros(MIND.itemsize + _LINE, np.uint8)
    mind = memory[-memory.ctypes.data % _LINE :][: MIND.itemsize].view(MIND)
    m, brains = mind[0], list({id(learner): learner for learner in learners if learner}.values())
    for brain, player in enumerate(brains):
        m["weights"][brain] = np.reshape(player.weights, SHAPE)
    m["pupil"], m["lacks"], m["batch"] = NOBODY, NOBODY, _TAPE
    for seat, learner in enumerate(learners):
        if learner:
            m["brain"][seat], without = [*map(id, brains)].index(id(learner)), learner.without
            m["steady"][seat], m["careless"][seat] = without == MIXING, without == CARELESS
            m["lacks"][seat] = NOBODY if without in ("", CARELESS) else restrictions.index(without)
    return mind


@inner
def clear_position(m: Mind) -> None:
    mix(m.position[m.rows], 0, m.moves, m.odds, 0)
    m.position[m.rows, 0] = 1


@inner
def clear_move(m: Mind, at: int, barred: bool) -> None:
    mix(m.moves[at], 0, m.moves, m.odds, 0)
    m.barred[at] = barred


@inner
def choose(m: Mind, seat: int, player: int, options: int, luck: float) -> int:
    """The place of the move. `player` tells apart the seats of all games under way. If all are barred, none is."""
    row, brain = m.rows, m.brain[seat]
    hidden, slope = m.hidden[row], m.slope[row]
    mix(hidden, 0, m.weights[brain, 0], m.position[row], _HALF)
    gate(hidden, hidden)
    hidden[0] = 1
    mix(m.outputs, 0, m.weights[brain, 1], hidden, _HALF)
    top, best = float32(-np.inf), 0
    for at in range(options):
        m.scores[at] = score = dot(m.outputs, m.moves[at]) - float32(1000 * m.barred[at])
        top, best = max(top, score), at if score > top else best
    learning = brain == m.pupil and row < _TAPE
    if m.steady[seat] and not learning:
        return best
    total = expected = float32(0)
    for at in range(options):
        m.odds[at] = odds = exp(max(m.scores[at] - top, float32(-50)))
        total, expected = total + odds, expected + odds * m.scores[at]
    slips = _SLIPS * m.careless[seat]
    mark, end, even, chosen = luck * total, 0.0, slips * total / options, 0
    for at in range(options - 1):
        end += (1 - slips) * m.odds[at] + even
        chosen += end <= mark
    if learning:
        part, m.odds[options] = float32(1) / total, 0
        for at in range(options):
            m.odds[at] = float32(at == chosen) - m.odds[at] * part
        mix(slope, 0, m.moves, m.odds, (options + 1) >> 1)
        m.value[row], m.surprise[row] = 1 / (1 + exp(-m.outputs[0])), expected * part - m.scores[chosen]
        m.earlier[row], m.latest[player], m.rows = m.latest[player], row + 1, row + 1
    return chosen


@inner
def reward(m: Mind, player: int, share: float) -> None:
    """Go back through a player's game. A choice is judged by what followed, as far as the values can be trusted."""
    row, m.latest[player], ahead = m.latest[player] - 1, 0, share
    while row >= 0:
        m.advantage[row] = ahead - m.value[row]
        ahead, row = m.trust * m.value[row] + (1 - m.trust) * ahead, m.earlier[row] - 1


@entry(fastmath=True)
def learn(mind: Mind) -> None:
    """One step of Adam up the tape's gradient, with a bonus for choices that surprise. It clears the tape."""
    m = mind[0]
    rows, m.rows, weights, squares = m.rows, 0, m.weights[m.pupil], 0.0
    if not rows:
        return
    for row in range(rows):
        squares += m.advantage[row] * m.advantage[row]
    scale = 1 / (sqrt(squares / rows) + 0.01)
    for i in range(WIDTH):
        for j in range(WIDTH):
            m.turned[j, i] = weights[1, i, j]
    for first in range(0, rows, _BLOCK):
        for row in range(first, first + _BLOCK):
            slope, blame, part = m.slope[row], m.blame[row - first], (row < rows) / rows
            advantage = scale * m.advantage[row]
            mix(slope, part * (advantage + m.entropy * m.surprise[row]), m.moves, m.odds, 0)
            slope[0] = part * m.critic * advantage
            mix(blame, 0, m.turned, slope, _HALF)
            gate(blame, m.hidden[row])
        for i in range(WIDTH):
            mix(m.gradient[0, i], first > 0, m.blame, m.position[first:, i], _BLOCK // 2)
            mix(m.gradient[1, i], first > 0, m.slope[first:], m.hidden[first:, i], _BLOCK // 2)
    m.steps += 1
    rate = float32(m.rate * sqrt(1 - exp(m.steps * log(0.99))))
    for layer in range(2):
        for i in range(WIDTH):
            for j in range(WIDTH):
                slant = m.gradient[layer, i, j]
                m.drift[layer, i, j] = drift = float32(0.8) * m.drift[layer, i, j] + float32(0.2) * slant
                scatter = float32(0.99) * m.scatter[layer, i, j] + float32(0.01) * slant * slant + float32(1e-14)
                m.scatter[layer, i, j] = scatter
                weights[layer, i, j] += rate * drift / sqrt(scatter)
