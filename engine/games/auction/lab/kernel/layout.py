"""The memory that the kernel works in: the rules as numbers, and `LANES` games that are played side by side."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from engine.games.auction.lab.kernel_scope import KERNEL_BOTS
from engine.games.auction.play.imitation import BESIDE_RIVALS, HEIGHTS, NEAR, PLANS, SIGNS, SIZES
from engine.games.auction.rules.cards import MOST_CARDS
from engine.games.auction.rules.keys import MOST_ROWS

LANES = 256
SEATS, POWERS, BIDS, ROUNDS = 6, 8, 30, 20
"""The most that a rule set may have."""
KINDS = 18
"""A kind of card is a bit: the lowest is any card's, and the others are the symbols'. A card has its value above."""
OWN = 0
"""For a kind, the player's own power; for a holder, anybody."""

RANDOM, MATCHER, RAISER, BLOCKER, READER, BLUFFER, TABLE, LEARNER = range(len(KERNEL_BOTS))
TIES = ("carry", "discard", "split")
CARRY, DISCARD, SPLIT = range(len(TIES))
TRAILING = -1
"""A tie-break. The others are the kind whose holder is favoured."""

A_WIN = 60
"""A draw gives each player a whole number of these parts."""
SPENT = 10_000
"""Fills a hand after its last bid. It is higher than any two bids together."""
NO_BID = -1
NEVER = 2**31 - 1
ABSENT = -(2**31)
"""In a column, for a game that does not count there."""

# The columns that are summed over games. The last six are the first of one for each seat, or for each power.
TIED, LONGEST_CHAIN, DISCARDED, CARRIED, TURNED, LEAD_CHANGES = range(6)
CARRIED_AND_TURNED, SETTLED_TURNS, DRAWN, MARGIN, COMEBACK, FIRST_SEAT = range(6, 12)
RUNAWAY, POWERS_DECIDED = range(12, 14)
WINS, SHARE, SCORE, LEAD, POWER_WINS = range(14, 14 + 5 * SEATS, SEATS)
POWER_SHARE = POWER_WINS + POWERS
COLUMNS = POWER_SHARE + POWERS

variable = cast(Callable[[int], int], np.int64)
"""Wraps a constant argument. Numba would compile the callee once more for each bare one."""


def _lanes(kind: str, *shape: int) -> tuple[str, tuple[int, ...]]:
    return kind, (*shape, LANES)


# A set of seats is a bit mask, and a truth has all its bits set. With no powers, everybody holds the first, in public.
_FIELDS: dict[str, Any] = {
    # The games.
    "seed": _lanes("u4", 4),
    "power": _lanes("i2", POWERS),  # the first ones are the seats'
    "hand": _lanes("i2", SEATS + 1, BIDS + 2),  # in rising order; the one after the seats' is a full hand
    **dict.fromkeys(("held", "chosen"), _lanes("i2", SEATS)),  # how many bids, and the place of this turn's
    **dict.fromkeys(("own_kind", "own_factor", "rank"), _lanes("i4", SEATS)),
    **dict.fromkeys(("worth_taken", "face_ever", "face_before", "face_rounds"), _lanes("i4", SEATS)),
    **dict.fromkeys(("bidders", "face", "shown", "low", "chain", "carried", "waiting", "share"), _lanes("i4")),
    **dict.fromkeys(("last_leader", "been_behind"), _lanes("i4")),
    **dict.fromkeys(("in_pot", "got"), _lanes("i4", KINDS, SEATS)),  # cards of each kind that a [[score]] counts
    **dict.fromkeys(("appeal", "keenness"), _lanes("i4", POWERS)),
    "miss": _lanes("i4", SEATS, POWERS),
    "column": _lanes("i4", COLUMNS),
    # Working space.
    **dict.fromkeys(("highest", "leaders", "favoured", "first", "second"), _lanes("i4")),
    **dict.fromkeys(("place", "limit", "match", "expected", "fair"), _lanes("i2")),
    **dict.fromkeys(("pots", "bests", "all_pots", "all_bests", "suspects", "least_miss"), _lanes("i4")),
    **dict.fromkeys(("times", "face_points"), _lanes("i4", SEATS)),
    "plan": _lanes("i2", len(PLANS)),
    "ends": ("f8", (BIDS,)),
    # For the turn that decided a game. Of a pair, the first is a rival's and the second the winner's.
    **dict.fromkeys(("decided", "rival", "at_most", "later"), _lanes("i4")),
    **dict.fromkeys(("kinds", "factors", "pot", "lead", "pair", "lost"), _lanes("i4", 2)),
    "reach": _lanes("i2", 2),
    "at_least": _lanes("i2", 2, BIDS),  # the other way round, the compiler would fear that the two overlap
    "cheapest": _lanes("i4", BIDS, 2),
    # What each turn was. `points` and `rounds_won` are as they stood before it, and before its round.
    "deck": _lanes("i2", MOST_CARDS),
    **dict.fromkeys(("card", "pot_cards"), _lanes("i4", MOST_CARDS)),
    **dict.fromkeys(("bid", "stake", "points"), _lanes("i4", MOST_CARDS + 1, SEATS)),
    "rounds_won": _lanes("i4", ROUNDS + 1, SEATS),
    "luck": _lanes("u4", MOST_CARDS, SEATS + 1),  # only the first turn's is used, unless the games are traced
    "sums": ("f8", (COLUMNS, 4)),  # games, x, x squared, highest x
    # The rivals' bids beside each of a seat's own, and taken together.
    **dict.fromkeys(("below", "equal"), _lanes("i2", BIDS)),
    **dict.fromkeys(("rival_bids", "rival_low", "rival_high"), _lanes("i2")),
    "rival_sum": _lanes("i4"),
    # What the learner keeps in mind. A worth is summed over the powers.
    **dict.fromkeys(("suspicion", "taken", "taken_before"), _lanes("f4", SEATS, POWERS)),
    "worth": _lanes("i4", MOST_CARDS),
    **dict.fromkeys(("pot_worth", "rest_worth", "best_worth", "worth_less"), _lanes("i4")),
    "chance_sum": _lanes("f4"),
    "worths": ("i4", (MOST_CARDS,)),
    **dict.fromkeys(("unit", "middle_face"), "f8"),
    **dict.fromkeys(("learning", "active", "preview", "symmetric", "deciding"), "i8"),
    # The rules.
    **dict.fromkeys(("players", "cards", "turns", "pile", "hand_size", "top", "levels", "tie", "whole"), "i8"),
    **dict.fromkeys(("powers", "has_powers", "public", "tied_only", "goes_low", "cancels", "carries_on"), "i8"),
    **dict.fromkeys(("by_rounds", "tie_breaks", "refunds", "bonuses", "counters", "best_of_all", "wary"), "i8"),
    **dict.fromkeys(("counts_bids", "ties_pay", "bonus_once", "bonus_a_card", "thinking", "reading", "tracing"), "i8"),
    "bots": ("i8", (SEATS,)),
    **dict.fromkeys(("factor", "best"), ("i4", (POWERS,))),
    "faces": ("i4", (MOST_CARDS,)),
    "appeals": ("i4", (POWERS, MOST_CARDS)),
    **dict.fromkeys(("full_hand", "level", "full_at_least"), ("i2", (BIDS,))),
    "counter": ("i4", (KINDS,)),
    "tie_break": ("i4", (MOST_ROWS,)),
    "refund": ("i4", (MOST_ROWS, 3)),  # if won, kind, holder
    "bonus": ("i4", (MOST_ROWS, 5)),  # points, if for the most, a bit for each of its counters, holder, if secret
    # The table bot: each card's worth to each power, and the weights.
    "prizes": ("i4", (POWERS, MOST_CARDS)),
    "best_face": "i4",
    "from_size": ("f8", (len(HEIGHTS), len(SIZES))),
    "of_height": ("f8", (3,)),  # scale, scale squared, place squared
    "of_sign": ("f8", (len(SIGNS), 3)),  # place, lowest, highest
    "of_rivals": ("f8", (len(BESIDE_RIVALS),)),
    "near_plan": ("f8", (len(PLANS), 2 * NEAR + 2)),  # the last is 0, for a bid that is further off
}
TABLES = np.dtype(list(_FIELDS.items()), align=True)

Tables = Any
"""One record of `TABLES`. Its shapes are constants to the compiler, which can then work on many lanes at once."""
