"""What the rest of a round is likely to be worth, while the pile is too long to solve.

A bid's strength is how it fares against the other hand. Sensible players spend their strongest bids on the best
cards, so each is weighed by the card that it is likely to meet. Against a player who bids at random, that sum is
the value itself.
"""

from typing import NamedTuple

import numpy as np

from engine.games.auction.solver.position import Floats, Hand, choices, kept, outcomes, tie_share

_EDGE = 1.2
"""A stronger hand wins more than its bids' strengths alone would say, since its holder can pick the fights."""


class Outlook(NamedTuple):
    """For each power that the opponent may have, the margin that each pair of choices is likely to lead to."""

    against_sense: Floats
    against_chance: Floats


def outlook(hands: tuple[Hand, Hand], pots: Floats, unseen: Floats, turns: int, tie: str) -> Outlook:
    """`pots` and each card of `unseen` have their worth to both players under each power. `turns` follow this one."""
    first, second = (np.array([kept(hand, bid, turns) for bid in choices(hand)]) for hand in hands)
    duels = np.sign(first[:, None, :, None] - second[None, :, None, :])
    mine, theirs = duels.mean(3), duels.mean(2)
    stakes = np.sort(unseen.mean(2), axis=1)
    likely = stakes[:, ((np.arange(turns) + 0.5) * stakes.shape[1] / turns).astype(int)]
    own_view, other_view = (np.einsum("ijr,pr->pij", strengths, likely) for strengths in (mine, theirs))

    own, other = pots[:, 0, None, None], pots[:, 1, None, None]
    signs, tied = outcomes(hands), tie_share(tie) * (own - other)
    if tie == "carry":
        # A carried pot leans to the stronger hand, and most of all to the highest bid.
        tied = (own - other) / 2 + (own + other) / 2 * (mine.mean(2) + 0.4 * duels[:, :, -1, -1]).clip(-1, 1)
    now = np.where(signs > 0, own, np.where(signs < 0, -other, tied))
    return Outlook(now + _EDGE * (own_view + other_view) / 2, now + own_view)
