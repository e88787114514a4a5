"""The headline figures that only auction games have, Facedown's lines for them, and what the rules settle."""

from collections import Counter
from itertools import accumulate
from math import factorial

import numpy as np

from engine.games.auction.rules.keys import AuctionRules
from engine.stats.aims import POWER_GAP, SEAT_GAP, Certainty
from engine.stats.measures import TURNS, Measure

TIES = Measure("ties", "Turns tied", "tied", "turns", "turn", meaning="the share of turns that nobody took alone")
CARRIED = Measure("points_carried", "Points carried by a tie", "points_carried", "points_turned", "point")
LOST = Measure(
    "cards_lost", "Cards lost to ties", "cards_discarded", "turns", "card", better=-1,
    meaning="the share of turned cards that nobody took",
)  # fmt: skip
POWERS_DECIDED = Measure("powers_decided", "Results changed by powers", "powers_decided")
RUNAWAYS = Measure(
    "runaways", "Runaway games", "5 * (turns - decided_turn) >= turns", better=-1,
    meaning="the share of games that were decided with a fifth of their turns still to play",
)  # fmt: skip


def measures(rules: AuctionRules) -> list[Measure]:
    applies = {TIES: True, CARRIED: rules.tie == "carry", LOST: rules.tie != "split", POWERS_DECIDED: rules.powers}
    return [*(measure for measure, wanted in applies.items() if wanted), RUNAWAYS]


def _tied_at_random(rules: AuctionRules) -> float:
    """The chance that random bids from full hands leave no lone best, before any tie-break."""
    shares = [copies / len(rules.bids) for _, copies in sorted(Counter(rules.bids).items())]
    if rules.equal_bids == "cancel":
        # The ways to hand out the bids so that none is made by just one player.
        ways = np.ones(1)
        for p in shares:
            ways = np.convolve(ways, [(k != 1) * p**k / factorial(k) for k in range(rules.players + 1)])
        return float(ways[rules.players]) * factorial(rules.players)
    lower = accumulate(shares, initial=0.0)
    return 1 - rules.players * sum(p * below ** (rules.players - 1) for p, below in zip(shares, lower, strict=False))


def lines(rules: AuctionRules) -> dict[str, tuple[float, float]]:
    """The minutes are those of Mana's designer. Ties may be a little more common than random bids make them."""
    ties = min(max(round(_tied_at_random(rules) + 0.05, 2), 0.1), 1)
    return {"minutes": (10, 15), TIES.key: (0, ties), LOST.key: (0, 0.05), RUNAWAYS.key: (0, 0.2)}


def certainties(rules: AuctionRules) -> list[Certainty]:
    found = [
        Certainty(SEAT_GAP, 0, "all seats bid at once"),
        Certainty(TURNS, rules.turns, "every pile is played out"),
    ]
    if rules.powers and rules.symmetric:
        found.append(Certainty(POWER_GAP, 0, "the deck treats all powers alike"))
    # Of any two tied players, one then holds a power that is named.
    named = {entry.removeprefix("power:") for entry in rules.tie_break if entry.startswith("power:")}
    if rules.powers and len(named) >= len(rules.powers) - 1:
        return found + [Certainty(measure, 0, "the powers break every tie") for measure in (TIES, CARRIED, LOST)]
    if rules.tie != "carry":
        found.append(Certainty(CARRIED, 0, "a tied pot is never carried"))
    if rules.tie == "split":
        found.append(Certainty(LOST, 0, "tied pots are split"))
    return found
