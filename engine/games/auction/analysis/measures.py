"""The register's entries as an auction rule set has them, and the measures that only auctions have."""

from collections import Counter
from itertools import accumulate
from math import factorial
from typing import cast

import numpy as np

from engine.answers.views import Axis
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import measures as shared
from engine.stats.measures import Certainty, Measure, Words
from engine.stats.source import Source

POWERS_DECIDED = Measure(
    "powers_decided", "Results changed by powers", "powers_decided", line=(0.1, 1), keys=("multiplier",),
    words=Words(
        "idle-powers", "powers", "powers-decided", 40, "without them {} would have ended otherwise",
        "powers do change who wins", too_low="powers make too little difference",
    ),
)  # fmt: skip


def rules_of(source: Source) -> AuctionRules:
    return cast(AuctionRules, source.rules)


def pot_axis(rules: AuctionRules) -> Axis:
    """Carried pots beyond the best or the worst card are few and varied, so they share a place, such as 6+."""
    values = [card.value for card in rules.deck]
    lowest, highest = min(0, *values) - 1, max(0, *values) + 1
    ends = {lowest: f"≤{lowest}", highest: f"{highest}+"}
    return Axis("Pot", f"least(greatest(pot, {lowest}), {highest})", lambda n: ends.get(n, str(n)).replace("-", "−"))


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


def deck_keys(rules: AuctionRules) -> tuple[str, ...]:
    return ("values",) if rules.cards is None else ("cards",)


def _ties(rules: AuctionRules) -> list[Measure]:
    """Ties may be a little more common than random bids make them."""
    line, trials = (0, min(max(round(_tied_at_random(rules) + 0.05, 2), 0.1), 1)), max(rules.turns / 2, 1)
    ties = shared.TIES._replace(line=line, keys=("tie_break", "bids", "equal_bids"), trials=trials)
    carried, lost = (
        one._replace(keys=("tie", "tie_break"), trials=trials) for one in (shared.POINTS_CARRIED, shared.CARDS_LOST)
    )
    # Of any two tied players, one then holds a power that is named.
    named = {entry.removeprefix("power:") for entry in rules.tie_break if entry.startswith("power:")}
    if rules.powers and len(named) >= len(rules.powers) - 1:
        return [one._replace(certain=Certainty(0, "the powers break every tie")) for one in (ties, carried, lost)]
    return [
        ties,
        carried if rules.tie == "carry" else carried.ruled_out("a tied pot is never carried"),
        lost.ruled_out("tied pots are split") if rules.tie == "split" else lost,
    ]


def _powers(rules: AuctionRules) -> list[Measure]:
    uneven = ("cards", "multipliers", *(key for key in ("tie_break", "score", "refund") if getattr(rules, key)))
    even = shared.POWER_GAP.ruled_out("the deck treats all powers alike")
    gap = even if rules.symmetric else shared.POWER_GAP._replace(keys=uneven)
    return [POWERS_DECIDED, gap] if rules.powers else []


def entries(rules: AuctionRules) -> dict[str, Measure]:
    """The minutes are those of Mana's designer."""
    length, by_rounds = ("rounds", *deck_keys(rules)), rules.win == "rounds"
    cards = len(rules.deck) + rules.players * len(rules.bids) + len(rules.powers)
    return shared.fitted(
        "auction_games",
        *_ties(rules),
        *_powers(rules),
        shared.RUNAWAYS._replace(keys=("rounds", "win" if by_rounds else "tie")),
        shared.DRAWS._replace(keys=("tie", "win") if by_rounds else ("tie",)),
        shared.TURNS._replace(keys=length, certain=Certainty(rules.turns, "every pile is played out")),
        shared.MINUTES._replace(keys=length, line=(10, 15)),
        shared.SEAT_GAP.ruled_out("all seats bid at once"),
        shared.CARDS._replace(
            keys=(*deck_keys(rules), "bids"), certain=Certainty(cards, "that counts the deck, the bids and the powers")
        ),
        *shared.skill_and_depth(rules.seats),
    )
