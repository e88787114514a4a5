"""Solving a round backwards, from its last card to its first. Only two turns' values are held at a time."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from engine.auction.solver import patterns, piles
from engine.auction.solver.patterns import Patterns, Whole
from engine.auction.solver.piles import Piles
from engine.auction.solver.position import NOTHING, Floats, Position, Worth, choices, outcomes, tie_share

Progress = Callable[[float], None]
"""Is told what share is done, several times a second. It stops the work by raising."""

Payoffs = dict[Worth, Floats]
"""For each card that may be turned, the margin that each pair of choices leads to if best play follows."""

_CELLS_A_TASK = 3_000_000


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
    root = line[0]
    turns, carry = len(root.cards), root.tie == "carry"
    progress(0)
    hands, cards = patterns.reachable(root.hands, turns, carry), piles.reachable([(root.cards, root.pot)], carry)
    twins = [level.twins() if is_even(root) else np.arange(len(level.keys)) for level in hands]
    own = [np.flatnonzero(twin == np.arange(len(twin))) for twin in twins]
    work = [cards[n].contest_counts[hands[n].chains[own[n]]] * n * n for n in range(turns)]
    total, done = sum(int(cells.sum()) for cells in work), 0
    later, found = _Values(np.zeros(1), np.zeros(1, np.int64), np.ones(1)), []
    pool = ThreadPoolExecutor(threads(), "solver")
    try:
        for size in range(1, turns + 1):
            if turns - size < len(line):
                found.append(_payoffs(line[turns - size], hands[size - 1], cards[size - 1], later))
            if size == turns:
                break
            now = _blank(hands[size], cards[size], twins[size], own[size])
            cuts = np.flatnonzero(np.diff(np.cumsum(work[size]) // _CELLS_A_TASK)) + 1
            tasks = [
                pool.submit(_fill, chosen, hands[size], cards[size], tie_share(root.tie), later, now)
                for chosen in np.split(own[size], cuts)
            ]
            for task, cells in zip(tasks, np.split(work[size], cuts), strict=True):
                while not wait([task], timeout=0.2).done:
                    progress(done / total)
                task.result()
                done += int(cells.sum())
                progress(done / total)
            later = now
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return found[::-1]


def _blank(hands: Patterns, cards: Piles, twins: Whole, own: Whole) -> _Values:
    lengths = np.zeros(len(twins), np.int64)
    lengths[own] = cards.pile_counts[hands.chains[own]]
    starts = np.cumsum(lengths) - lengths
    return _Values(np.empty(lengths.sum()), starts[twins], np.where(lengths > 0, 1.0, -1.0))


def _fill(chosen: Whole, hands: Patterns, cards: Piles, share: float, later: _Values, now: _Values) -> None:
    from engine.auction.solver.kernel import fill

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
