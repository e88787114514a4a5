"""How long work tells what it is doing, and is stopped."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count
from typing import TypeVar

COMPILING = "Compiling the fast simulator, which is needed once on a computer"
PULSE = 0.2
"""Seconds between reports."""
_SLOW_LOAD = 10
"""Pulses after which a kernel that is not yet loaded is being compiled."""

Result = TypeVar("Result")
Watch = Callable[[float, str], object]
"""Is told the share that is done and what is going on. To stop the work, it raises."""


def unwatched(share: float, doing: str) -> None:
    pass


def within(watch: Watch, start: float, size: float) -> Watch:
    """For one part of a longer task."""
    return lambda share, doing: watch(start + size * share, doing)


def loaded(kernels: Future[Result], watch: Watch) -> Result:
    pulses = count()
    while not wait([kernels], PULSE).done:
        watch(0, COMPILING if next(pulses) >= _SLOW_LOAD else "Getting the bots ready")
    return kernels.result()
