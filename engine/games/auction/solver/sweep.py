"""Solving a round backwards, from its last card to its first. Only two turns' values are held at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.core.judged_bids import NoExactAnswer, Progress
from engine.games.auction.solver import patterns, piles, simplex
from engine.games.auction.solver.patterns import Patterns, Whole
from engine.games.auction.solver.piles import Piles
from engine.games.auction.solver.position import NOTHING, Floats, Position, Worth, choices, outcomes, tie_share

Payoffs = dict[Worth, Floats]
"""For each card that may be turned, the margin that each pair of choices leads to if best play follows."""

_CELLS_A_TASK = 2_000_000


class _Values(NamedTuple):
    """A pattern's value on a pile is `sides[pattern] * values[starts[pattern] + pile]`."""

    values: Floats
    starts: Whole
    sides: Floats


def threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_even(position: Position) -> bool:
    """Whether every card is worth the same to both, so that swapping the hands only changes the value's sign."""
    return all(mine == theirs for mine, theirs in (*position.cards, position.pot))


def solve(line: Sequence[Position], progress: Progress = lambda share: None) -> list[Payoffs]:
    """The payoffs at each of some positions, which follow one another in one round, a turn apart."""
    try:
        return _sweep(line, progress)
    except MemoryError:
        raise NoExactAnswer("This computer ran out of memory. Close other programs, or solve less.") from None


def _sweep(line: Sequence[Position], progress: Progress) -> list[Payoffs]:
    root = line[0]
    turns, carry = len(root.cards), root.tie == "carry"
    progress(0)
    hands, cards = patterns.reachable(root.hands, turns, carry), piles.reachable([(root.cards, root.pot)], carry)
    twins = [level.twins() if is_even(root) else np.arange(len(level.keys)) for level in hands]
    own = [np.flatnonzero(twin == np.arange(len(twin))) for twin in twins]
    work = [cards[n].contest_counts[hands[n].chains[own[n]]] * n * n for n in range(turns)]
    total, done = sum(int(cells.sum()) for cells in work), 0
    later, found = _Values(np.zeros(1), np.zeros(1, np.int64), np.ones(1)), []
    with ThreadPoolExecutor(threads(), "solver") as pool:
        for size in range(1, turns + 1):
            if turns - size < len(line):
                found.append(_payoffs(line[turns - size], hands[size - 1], cards[size - 1], later))
            if size == turns:
                break
            now = _blank(hands[size], cards[size], twins[size], own[size])
            task = partial(_fill, hands[size], cards[size], tie_share(root.tie), later, now)
            for cells in _in_chunks(pool, task, own[size], work[size]):
                done += cells
                progress(done / total)
            later = now
    return found[::-1]


def value(position: Position, payoffs: Payoffs) -> float:
    """The margin that best play adds in the rest of the pile, the pot included."""
    return float(simplex.values(np.array([payoffs[card] for card in position.cards])).mean())


def _in_chunks(pool: Executor, task: Callable[[Whole], None], chosen: Whole, work: Whole) -> Iterator[int]:
    """Yields each chunk's work as it is done. Only a few are queued at a time, so that stopping is prompt."""
    cuts = np.flatnonzero(np.diff(np.cumsum(work) // _CELLS_A_TASK)) + 1
    waiting = deque(zip(np.split(chosen, cuts), np.split(work, cuts), strict=True))
    queued: deque[tuple[Future[None], int]] = deque()
    while waiting or queued:
        while waiting and len(queued) < 4 * threads():
            chunk, cells = waiting.popleft()
            queued.append((pool.submit(task, chunk), int(cells.sum())))
        oldest, finished = queued.popleft()
        oldest.result()
        yield finished


def _blank(hands: Patterns, cards: Piles, twins: Whole, own: Whole) -> _Values:
    lengths = np.zeros(len(twins), np.int64)
    lengths[own] = cards.pile_counts[hands.chains[own]]
    starts = np.cumsum(lengths) - lengths
    return _Values(np.empty(lengths.sum()), starts[twins], np.where(lengths > 0, 1.0, -1.0))


def _fill(hands: Patterns, cards: Piles, share: float, later: _Values, now: _Values, chosen: Whole) -> None:
    from engine.games.auction.solver.kernel import fill

    size = hands.signs.shape[1]
    scratch = (
        np.empty((size + 1, size + 1)),
        np.empty(2 * size, np.int64),
        np.empty(size * size, np.int64),
        np.empty(size * size, np.int64),
        np.empty(size * size),
        np.empty(len(cards.pots)),
    )
    fill(chosen, hands[1:], cards[1:], share, later[:], now[:], scratch)


def _payoffs(position: Position, hands: Patterns, cards: Piles, later: _Values) -> Payoffs:
    signs = outcomes(position.hands)
    children = hands.after(position.hands, [choices(hand) for hand in position.hands])
    found = {}
    for at, card in enumerate(position.cards):
        contest = rest, (mine, theirs) = piles.turned((position.cards, position.pot), at)
        won, tied = cards.numbers[rest, NOTHING], cards.numbers[piles.after_tie(contest, position.tie == "carry")]
        gains = np.array([tie_share(position.tie) * (mine - theirs), mine, -theirs])[signs]
        places = later.starts[children] + np.where(signs == 0, tied, won)
        found[card] = gains + later.sides[children] * later.values[places]
    return found
