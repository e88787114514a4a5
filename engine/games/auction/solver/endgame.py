"""The last few cards of a round, solved for many possible piles at once, with nothing to compile."""

from functools import cache

import numpy as np

from engine.games.auction.solver import patterns, piles, simplex
from engine.games.auction.solver.piles import Piles
from engine.games.auction.solver.position import NOTHING, Floats, Hand, choices, outcomes, tie_share


@cache
def _any_piles(turns: int, carry: bool) -> list[Piles]:
    """The piles after a pot is won or carried. It is one bit and so is each card: a worth says what a pot holds."""
    cards = tuple((2 << at, 0) for at in range(turns))
    return piles.reachable([(cards, NOTHING), (cards, (1, 0))][: 1 + carry], carry)


def payoffs(hands: tuple[Hand, Hand], deals: Floats, tie: str) -> Floats:
    """For each deal, the margin that each pair of choices leads to if best play follows.

    A deal has a row for the pot that is bid for now and one for each later card, with its worth to each player.
    """
    count, turns, carry = len(deals), deals.shape[1] - 1, tie == "carry"
    hand_levels, pile_levels = patterns.reachable(hands, turns + 1, carry), _any_piles(turns, carry)
    later = np.zeros((count, 1, 1))
    for size in range(1, turns + 1):
        level, cards = hand_levels[size], pile_levels[size]
        held = cards.pots[:, :1].astype(np.int64) >> np.arange(turns + 1) & 1
        gains = _gains(held @ deals, tie)
        pattern, contest = np.nonzero(np.arange(len(held)) < cards.contest_counts[level.chains, None])
        signs, contest_of_cell = level.signs[pattern], contest[:, None, None]
        leaves = cards.leaves[contest_of_cell, (signs == 0).astype(np.int8)]
        games = gains[:, contest_of_cell, signs] + later[:, level.children[pattern], leaves]
        solved = np.zeros((count, len(level.keys), len(held)))
        solved[:, pattern, contest] = simplex.values(games.reshape(-1, size, size)).reshape(count, -1)
        later = solved[:, :, cards.contests].mean(-1)
    results = outcomes(hands)
    children = hand_levels[turns].after(hands, [choices(hand) for hand in hands])
    found: Floats = (
        _gains(deals[:, 0], tie)[:, results] + later[:, children, np.where(results == 0, int(carry and turns > 0), 0)]
    )
    return found


def _gains(pots: Floats, tie: str) -> Floats:
    """What a tie, a win and a loss add to the margin, so that a sign picks one."""
    mine, theirs = pots[..., 0], pots[..., 1]
    return np.stack([tie_share(tie) * (mine - theirs), mine, -theirs], -1)
