"""Self-play by policy gradient with an entropy bonus, held near a slowly moving copy, which is also the result.

Two minds practise side by side and meet after each round, on any number of cores, so a seed gives one player.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from engine.core.choosing import Lesson, Weights
from engine.games.learning.network import SHAPE
from engine.games.register import simulator_of
from engine.stats.simulation import Match

COMPILING = "Compiling the fast simulator, which is needed once on a computer"
_ROUND, _PULSE = 2**16, 0.2
"""How many choices each mind learns from between meetings, and the seconds between reports of progress."""
_LAST_RATE, _PLACES = 0.1, 4


class Learning(NamedTuple):
    share: float
    doing: str


Watch = Callable[[Learning], object] | None
Pupils = tuple[int, int]
FIRST, OTHERS, BOTH = (0, 0), (1, 1), (0, 1)
"""Whom each of the two minds teaches: the first seat's player, or that of the other seats."""


def untaught(seed: int) -> Weights:
    """It plays at random: the second layer is all 0."""
    weights = np.zeros(SHAPE)
    weights[0] = np.random.default_rng(abs(seed)).normal(0, 0.2, SHAPE[1:])
    return _plain(weights)


def _plain(weights: Any) -> Weights:
    return tuple(weights.astype(float).round(_PLACES).ravel().tolist())


def _prepared(match: Match, lesson: Lesson, pupils: Pupils, stream: str) -> list[tuple[Any, Callable[[], None]]]:
    """Each mind's record, and what gives it a round of practice."""
    from engine.games.learning.kernel import learn

    kernel = simulator_of(match.rules).kernel(match.only())
    assert kernel

    def side(at: int, pupil: int) -> tuple[Any, Callable[[], None]]:
        m = (mind := kernel.mind())[0]
        m["pupil"], m["batch"], m["trust"], m["margin"] = pupil, lesson.batch, lesson.trust, lesson.margin
        m["critic"] = lesson.critic
        play = kernel.practice(f"{stream} {at}", mind)
        learn(mind)

        def practise() -> None:
            done = 0
            while done < _ROUND:
                play()
                done += max(m["rows"], lesson.batch // 2)
                learn(mind)

        return m, practise

    return [side(at, pupil) for at, pupil in enumerate(pupils)]


def train(match: Match, lesson: Lesson, pupils: Pupils, stream: str, watch: Watch, doing: str) -> list[Weights]:
    """The players who learnt, after the lesson."""
    rounds, told = max(round(lesson.choices / _ROUND / 2), 1), -_PULSE
    pool = ThreadPoolExecutor(len(pupils), "learner")
    try:
        ready = pool.submit(_prepared, match, lesson, pupils, stream)
        while not wait([ready], 5 * _PULSE if told < 0 else _PULSE).done:
            told = 0
            if watch:
                watch(Learning(0, COMPILING))
        minds, practices = zip(*ready.result(), strict=True)
        slow = {pupil: minds[0]["weights"][pupil].copy() for pupil in pupils}
        for at in range(rounds):
            share = at / rounds
            if watch and time.monotonic() - told >= _PULSE:
                told = time.monotonic()
                watch(Learning(share, doing))
            for m in minds:
                m["rate"] = lesson.rate * _LAST_RATE**share
                m["entropy"] = lesson.entropy[0] ** (1 - share) * lesson.entropy[1] ** share
            list(pool.map(lambda practise: practise(), practices))
            for pupil, copy in slow.items():
                met = np.mean([m["weights"][pupil] for m in minds if m["pupil"] == pupil], axis=0)
                copy += (met - copy) * min(1 / (lesson.memory * rounds), 1)
                for m in minds:
                    m["weights"][pupil] = met + lesson.pull * (copy - met)
    finally:
        pool.shutdown(wait=False)
    return [_plain(copy) for copy in slow.values()]
