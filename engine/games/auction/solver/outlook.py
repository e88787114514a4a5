"""What the rest of a round is likely to be worth, while the pile is too long to solve.

A bid's strength is how it fares against the other hand. Sensible players spend their strongest bids on the best
cards, so each is weighed by the card that it is likely to meet. Against a player who bids at random, that sum is
the value itself.
"""

from collections.abc import Sequence

import numpy as np

from engine.games.auction.solver.position import Floats, Hand, choices, kept, outcomes

_EDGE = 1.2
"""A stronger hand wins more than its bids' strengths alone would say, since its holder can pick the fights."""


def outlook(hands: tuple[Hand, Hand], pots: Floats, unseen: Floats, turns: int, carries: Sequence[bool]) -> Floats:
    """The likely margin of each pair of choices, by power: against sensible play, and against chance.

    `pots` and each card of `unseen` have their `gains` under each power. `turns` follow this one.
    """
    first, second = (np.array([kept(hand, bid, turns) for bid in choices(hand)]) for hand in hands)
    duels = np.sign(first[:, None, :, None] - second[None, :, None, :])
    mine, theirs = duels.mean(3), duels.mean(2)
    stakes = np.sort((unseen[..., 1] - unseen[..., 2]) / 2, axis=1)
    likely = stakes[:, ((np.arange(turns) + 0.5) * stakes.shape[1] / turns).astype(int)]
    own_view, other_view = (np.einsum("ijr,pr->pij", strengths, likely) for strengths in (mine, theirs))

    tied, higher, lower = (pots[:, at, None, None] for at in range(3))
    # A carried pot leans to the stronger hand, and most of all to the highest bid.
    lean = (mine.mean(2) + 0.4 * duels[:, :, -1, -1]).clip(-1, 1)
    tied = np.where(np.array(carries)[:, None, None], (higher + lower) / 2 + (higher - lower) / 2 * lean, tied)
    signs = outcomes(hands)
    now = np.where(signs > 0, higher, np.where(signs < 0, lower, tied))
    return np.array([now + _EDGE * (own_view + other_view) / 2, now + own_view])
