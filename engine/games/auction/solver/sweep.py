"""Solving a round backwards, from its last card to its first. Only two turns' values are held at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.core.judged_bids import NoExactAnswer, Progress
from engine.games.auction.solver import patterns, piles, simplex
from engine.games.auction.solver.patterns import Patterns, Whole
from engine.games.auction.solver.piles import Piles
from engine.games.auction.solver.position import NOTHING, Floats, Pile, Position, Worth, choices, outcomes
from engine.games.compiling import compiler_missing

Payoffs = dict[Worth, Floats]
"""For each card that may be turned, the margin that each pair of choices leads to if best play follows."""

NO_COMPILER = (
    "Solving this much takes the compiler Numba, which is not installed on this computer. "
    "Without it, only about the last five cards of a round can be solved."
)
_CELLS_A_TASK = 2_000_000
_CELLS_UNCOMPILED = 1_000_000
"""So much is solved sooner than the compiler is loaded. The expert never asks for more, and never waits for it."""


class _Values(NamedTuple):
    values: Floats
    starts: Whole
    sides: Floats

    def at(self, pattern: NDArray[Any], pile: NDArray[Any]) -> Floats:
        found: Floats = self.sides[pattern] * self.values[self.starts[pattern] + pile]
        return found


def threads() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def is_even(position: Position) -> bool:
    """Whether every card is worth the same to both, so that swapping the hands only changes the value's sign."""
    no_favourite = not any(equal for equal, _ in position.takers)
    return no_favourite and all(mine == theirs for mine, theirs, *_ in (*position.cards, position.pot))


def solve(line: Sequence[Position], progress: Progress = lambda share: None) -> list[Payoffs]:
    """The payoffs at each of some positions, which follow one another in one round, a turn apart."""
    try:
        # A review solves many positions, so loading the compiler soon pays.
        few = _CELLS_UNCOMPILED if compiler_missing() else _CELLS_UNCOMPILED // 20
        levels = _backwards(line[0], _contests(line[0]), progress, few)
        return [
            {card: _payoffs(at, contest, *level) for card, contest in zip(at.cards, _contests(at), strict=True)}
            for left, level in enumerate(levels, 1)
            for at in line
            if len(at.cards) == left
        ][::-1]
    except MemoryError:
        raise NoExactAnswer("This computer ran out of memory. Close other programs, or solve less.") from None


def solve_contests(root: Position, contests: Sequence[Pile]) -> list[Floats]:
    """The payoffs of the root's hands in each of many contests with equally few cards to come."""
    *_, level = _backwards(root, contests, lambda share: None, _CELLS_UNCOMPILED)
    return [_payoffs(root, contest, *level) for contest in contests]


def _contests(position: Position) -> list[Pile]:
    return [piles.turned((position.cards, position.pot), at) for at in range(len(position.cards))]


def _backwards(
    root: Position, first: Sequence[Pile], progress: Progress, few: int
) -> Iterator[tuple[Patterns, Piles, _Values]]:
    """The values with no card left, with one, and so on up to the piles that the `first` contests leave."""
    turns = len(first[0][0]) + 1
    progress(0)
    hands = patterns.reachable(root.hands, root.bids_that_matter(turns), root.tie == "carry")[-turns - 1 :]
    cards = piles.reachable(root, first)
    even = all(is_even(root._replace(cards=rest, pot=pot)) for rest, pot in first)
    twins = [level.twins() if even else np.arange(len(level.keys)) for level in hands]
    own = [np.flatnonzero(twin == np.arange(len(twin))) for twin in twins]
    work = [cards[n].contest_counts[hands[n].chains[own[n]]] * hands[n].signs.shape[1] ** 2 for n in range(turns)]
    total, done = sum(int(cells.sum()) for cells in work), 0
    if total > few and compiler_missing():
        raise NoExactAnswer(NO_COMPILER)
    later = _Values(np.zeros(1), np.zeros(len(hands[0].keys), np.int64), np.ones(len(hands[0].keys)))
    yield hands[0], cards[0], later
    with ThreadPoolExecutor(threads(), "solver") as pool:
        for size in range(1, turns):
            now = _blank(hands[size], cards[size], twins[size], own[size])
            if total <= few:
                _fill_few(hands[size], cards[size], later, now, own[size])
            else:
                task = partial(_fill, hands[size], cards[size], later, now)
                for cells in _in_chunks(pool, task, own[size], work[size]):
                    done += cells
                    progress(done / total)
            later = now
            yield hands[size], cards[size], now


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


def _fill(hands: Patterns, cards: Piles, later: _Values, now: _Values, chosen: Whole) -> None:
    from engine.games.auction.solver.kernel import fill

    size = hands.signs.shape[1]
    scratch = (
        np.empty((size + 1, size + 1)),
        np.empty(2 * size, np.int64),
        np.empty(size * size, np.int64),
        np.empty(size * size, np.int64),
        np.empty(size * size),
        np.empty(len(cards.gains)),
    )
    fill(chosen, hands[1:], cards[1:], later[:], now[:], scratch)


def _fill_few(hands: Patterns, cards: Piles, later: _Values, now: _Values, chosen: Whole) -> None:
    chains, solved = hands.chains[chosen, None], np.zeros((len(chosen), len(cards.gains)))
    at, contest = np.nonzero(np.arange(len(cards.gains)) < cards.contest_counts[chains])
    signs, children, cell = hands.signs[chosen[at]], hands.children[chosen[at]], contest[:, None, None]
    left = cards.leaves[cell, (signs == 0).astype(np.int8)]
    solved[at, contest] = simplex.values(cards.gains[cell, signs] + later.at(children, left))
    at, pile = np.nonzero(np.arange(len(cards.contests)) < cards.pile_counts[chains])
    now.values[now.starts[chosen[at]] + pile] = solved[at[:, None], cards.contests[pile]].mean(1)


def _payoffs(position: Position, contest: Pile, hands: Patterns, cards: Piles, later: _Values) -> Floats:
    signs = outcomes(position.hands)
    children = hands.after(position.hands, [choices(hand) for hand in position.hands])
    left = np.where(signs == 0, cards.numbers[position.after_tie(contest)], cards.numbers[contest[0], NOTHING])
    found: Floats = np.array(position.gains(contest[1]))[signs] + later.at(children, left)
    return found
