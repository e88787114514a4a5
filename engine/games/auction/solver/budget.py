"""What solving a position will take, counted from its hands and cards before any table is made."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb
from random import Random

from engine.core.judged_bids import Effort, NoExactAnswer
from engine.games.auction.solver.patterns import MOST_BIDS
from engine.games.auction.solver.position import NOTHING, Position, Worth, joined
from engine.games.auction.solver.sweep import is_even, threads

# Measured on a server core of 2025. A matrix game's time grows with the cube of its side.
_SECONDS_A_GAME, _SECONDS_A_CUBE = 4e-8, 1.5e-9
_SECONDS_TO_PLAN_A_CELL, _SECONDS_TO_PLAN_A_CARD = 6e-8, 1e-6
_BYTES_AT_REST, _BYTES_TO_PLAN_A_CELL, _BYTES_A_PILE = 2e8, 60, 500
_PILES_TRIED = 4


def estimate(position: Position) -> Effort:
    turns, carry = len(position.cards), position.tie == "carry"
    if turns > MOST_BIDS:
        raise NoExactAnswer(
            f"With {turns} cards left this is too big for an exact answer: the solver takes {MOST_BIDS} at most."
        )
    if (spare := position.bids_that_matter(turns) - turns) + turns > MOST_BIDS:
        raise NoExactAnswer(f"With cards below 0 every bid matters, and the solver takes hands of {MOST_BIDS} at most.")
    saved_by_twins = 2 if is_even(position) else 1
    rests = _selections(position.cards)
    solving, values, cells, piles = 0.0, [0.0], [0], 0.0
    pots = _pots(position.cards, 0, carry)
    for left in range(1, turns):
        # Entry n of each list is for a chain of n ties.
        stakes, pots = pots, _pots(position.cards, left, carry)
        patterns = _patterns(position, left + spare, turns - left if carry else 0)
        games = rests[left - 1] * sum(n * stakes[chain + 1] for chain, n in enumerate(patterns))
        solving += games * (_SECONDS_A_GAME + _SECONDS_A_CUBE * (left + spare) ** 3) / saved_by_twins
        pairs = patterns[0] + sum(n * pots[chain] for chain, n in enumerate(patterns))
        values.append(rests[left] * pairs / saved_by_twins)
        cells.append(patterns[0] * (left + spare) ** 2)
        piles += rests[left] * (1 + carry * sum(pots))
    held = max(map(sum, zip(values, [0, *values], strict=False)))
    return Effort(
        solving / threads() + sum(cells) * _SECONDS_TO_PLAN_A_CELL + piles * turns * _SECONDS_TO_PLAN_A_CARD,
        _BYTES_AT_REST + 5 * sum(cells) + piles * _BYTES_A_PILE + max(8 * held, _BYTES_TO_PLAN_A_CELL * max(cells)),
    )


def _selections(items: Sequence[Hashable]) -> list[int]:
    """How many different ways there are to pick none of the items, one, two and so on."""
    ways = [1] + [0] * len(items)
    for copies in Counter(items).values():
        ways = [sum(ways[max(picked - copies, 0) : picked + 1]) for picked in range(len(ways))]
    return ways


def _patterns(position: Position, left: int, longest: int) -> list[int]:
    """About how many patterns of `left` bids can follow no tie, one, two and so on. Exact for equal, plain hands."""
    turns = position.bids_that_matter(len(position.cards))
    first, second = (Counter(hand[-turns:]) for hand in position.hands)
    places, shared = (first | second).total(), (first & second).total()
    ways = [_selections(list(hand.elements())) for hand in (first, second)]
    repeats = 1 + turns - min(len(first), len(second))
    counts = []
    for chain in range(longest + 1):
        spent = 0 if position.spare_bids and not position.any_bid else chain
        interleavings = sum(
            comb(2 * left - ties, ties) * comb(2 * (left - ties), left - ties)
            for ties in range(max(2 * left - places + spent, 0), min(left, shared - spent) + 1)
        )
        counts.append(min(repeats * interleavings, ways[0][left] * ways[1][left]))
    return counts


def _pots(cards: Sequence[Worth], left: int, carry: bool) -> list[float]:
    """With `left` cards unturned: about how many new worths a pot can have with one card, two and so on.

    The first entry, for no cards, is 0.
    """
    rng, gone = Random(0), len(cards) - left
    counts = [0.0] * (gone + 2)
    for _ in range(_PILES_TRIED):
        fewest = {NOTHING: 0}
        for card in rng.sample(cards, gone):
            for pot, held in list(fewest.items()) if carry else [(NOTHING, 0)]:
                larger = joined(pot, card)
                fewest[larger] = min(fewest.get(larger, gone), held + 1)
        for held in fewest.values():
            counts[held] += bool(held) / _PILES_TRIED
    return counts
