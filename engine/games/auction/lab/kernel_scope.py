"""What the kernel can play. It stands apart, so that asking does not load Numba."""

from math import lcm

from engine.core.choosing import LEARNER, MIXING, TABLE_BOT
from engine.games.auction.rules.keys import FIRST_KEYS, AuctionRules

COMPILED_BOTS = ("random", "matcher", "raiser", "blocker", "reader", "bluffer")
KERNEL_BOTS = (*COMPILED_BOTS, TABLE_BOT, LEARNER)
COMPILED_KEYS = (
    *FIRST_KEYS, "negative_to", "equal_bids", "tie_break", "last_pot", "pile_size", "symbols", "multipliers", "score",
    "refund", "win", "preview",
)  # fmt: skip
RESTRICTIONS = (
    "own-power", "rival-power", "counting", MIXING, "secrecy", "bluffing", "blocking", "saving", "big-cards",
    "small-cards",
)  # fmt: skip


def parts_of_a_point(rules: AuctionRules) -> int:
    """The kernel's unit, in which a share of a split pot is a whole number."""
    return lcm(*range(1, rules.players + 1)) if rules.tie == "split" else 1


def fits(rules: AuctionRules) -> bool:
    """Whether the kernel knows every key in use, and no score or bot's sum can outgrow its 32 bits."""
    factor = max(1, *map(rules.factor, (None, *rules.powers)))
    card = factor * max(abs(card.value) for card in rules.deck) + 2 * sum(abs(bonus.points) for bonus in rules.score)
    suspects = 2 * rules.players * max(len(rules.powers), 1)
    scores = 32 * card * rules.turns * rules.players * parts_of_a_point(rules)
    bids = card * rules.full_hand[-1] * max(3 * rules.turns + 10, 3 * suspects)
    return max(scores, bids) < 2**31 and not rules.beyond(COMPILED_KEYS)
