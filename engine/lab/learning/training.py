"""Policy gradient with an entropy bonus, held near a slowly moving copy, which is also the result.

Two minds practise side by side and meet after each round, on any number of cores, so a seed gives one player.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from engine.core.choosing import Lesson, Weights
from engine.games.learning.network import SHAPE
from engine.games.register import simulator_of
from engine.lab.watching import PULSE, Watch, loaded
from engine.stats.simulation import Match

FIRST, OTHERS = range(2)
_ROUND = 2**14
"""How many choices each mind learns from between meetings."""
_LAST_RATE, _PLACES = 0.2, 4


class Course(NamedTuple):
    """What one mind does. It teaches the `FIRST` seat's player or that of the `OTHERS`, in these matches by turns.

    With `shared`, the pupil plays every seat, each with its own restriction.
    """

    pupil: int
    lesson: Lesson
    matches: Sequence[Match]
    shared: bool = False


def untaught(seed: int) -> Weights:
    """It plays at random: the second layer is all 0."""
    weights = np.zeros(SHAPE)
    weights[0] = np.random.default_rng(abs(seed)).normal(0, 0.2, SHAPE[1:])
    return _plain(weights)


def _plain(weights: Any) -> Weights:
    return tuple(weights.astype(float).round(_PLACES).ravel().tolist())


def _prepared(course: Course, stream: str) -> tuple[Any, Callable[[float], None]]:
    """A mind's record, and what gives it a round of practice when so much of the lesson is done."""
    from engine.games.learning.kernel import learn

    pupil, lesson, matches, shared = course
    kernels = {match: found for match in {*matches} if (found := simulator_of(match.rules).kernel(match.only()))}
    m = (mind := kernels[matches[0]].mind())[0]
    m["pupil"], m["batch"], m["trust"], m["critic"] = pupil, lesson.batch, lesson.trust, lesson.critic
    if shared:
        m["brain"] = pupil
    plays = {match: kernel.practice(f"{stream} {matches.index(match)}", mind) for match, kernel in kernels.items()}
    turns = cycle([plays[match] for match in matches])
    learn(mind)

    def practise(share: float) -> None:
        m["rate"], done = lesson.rate * _LAST_RATE**share, 0
        m["entropy"] = lesson.entropy[0] ** (1 - share) * lesson.entropy[1] ** share
        while done < _ROUND:
            next(turns)()
            done += max(m["rows"], lesson.batch // 2)
            learn(mind)

    return m, practise


def train(courses: tuple[Course, Course], stream: str, watch: Watch, doing: str) -> dict[int, Weights]:
    """Each pupil's player after the lesson."""
    rounds, told = max(round(courses[0].lesson.choices / _ROUND / 2), 1), 0.0
    lessons, pool = {one.pupil: one.lesson for one in courses}, ThreadPoolExecutor(len(courses), "learner")
    try:
        ready = pool.submit(lambda: [_prepared(course, f"{stream} {at}") for at, course in enumerate(courses)])
        minds, practices = zip(*loaded(ready, watch), strict=True)
        slow = {pupil: minds[0]["weights"][pupil].copy() for pupil in lessons}
        for at in range(rounds):
            if time.monotonic() - told >= PULSE:
                told = time.monotonic()
                watch(at / rounds, doing)
            beside = pool.submit(practices[1], at / rounds)
            practices[0](at / rounds)
            beside.result()
            for pupil, copy in slow.items():
                met = np.mean([m["weights"][pupil] for m in minds if m["pupil"] == pupil], axis=0)
                copy += (met - copy) * min(1 / (lessons[pupil].memory * rounds), 1)
                for m in minds:
                    m["weights"][pupil] = met + lessons[pupil].pull * (copy - met)
    finally:
        pool.shutdown(wait=False)
    return {pupil: _plain(copy) for pupil, copy in slow.items()}
