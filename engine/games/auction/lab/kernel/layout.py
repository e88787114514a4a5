"""The memory that the kernel works in: the rules as numbers, and `LANES` games that are played side by side."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from engine.games.auction.lab.kernel_scope import COMPILED_BOTS
from engine.games.auction.rules.keys import MOST_CARDS, AuctionRules

LANES = 256
SEATS, POWERS, BIDS = 4, 8, 30
"""The most that a rule set may have."""

RANDOM, MATCHER, RAISER, BLOCKER, READER, BLUFFER = range(len(COMPILED_BOTS))
TIES = ("carry", "discard", "split")
CARRY, DISCARD, SPLIT = range(len(TIES))

WHOLE = 12
"""Scores are kept in twelfths, so that a pot split two, three or four ways stays exact."""
SPENT = 10_000
"""Fills a hand after its last bid. It is higher than any two bids together."""
NO_BID = -1
ABSENT = -(2**31)
"""In a column, for a game that does not count there."""

# The columns that are summed over games. The last five are the first of one for each seat, or for each power.
TIED, LONGEST_CHAIN, DISCARDED, CARRIED, LEAD_CHANGES, SETTLED_TURNS = range(6)
DRAWN, MARGIN, COMEBACK, FIRST_SEAT, POWERS_DECIDED, SITTER_SHARE, SITTER_LEAD = range(6, 13)
WINS, SHARE, SCORE, LEAD, POWER_WINS = range(13, 13 + 5 * SEATS, SEATS)
COLUMNS = POWER_WINS + POWERS

variable = cast(Callable[[int], int], np.int64)
"""Wraps a constant argument. Numba would compile the callee once more for each bare one."""


def _lanes(kind: str, *shape: int) -> tuple[str, tuple[int, ...]]:
    return kind, (*shape, LANES)


# A set of seats is a bit mask. `worth`, `best` and `pot` have a row for each power, then the row `face` for face
# values. With no powers, everybody holds that row, in public.
_FIELDS: dict[str, Any] = {
    "sums": ("f8", (COLUMNS, 4)),  # games, x, x squared, highest x
    **dict.fromkeys(("players", "cards", "pile", "hand_size", "top", "tie", "powers", "face", "best_of_all"), "i8"),
    **dict.fromkeys(("tied_only", "public", "reading"), "i8"),
    "bots": ("i8", (SEATS,)),
    "best": ("i8", (POWERS + 1,)),
    "whole_deck": ("i8", (POWERS + 1,)),
    "worth": ("i4", (POWERS + 1, MOST_CARDS)),
    # The games.
    "deck": _lanes("i2", MOST_CARDS),  # in the order turned
    "power": _lanes("i2", POWERS),  # the first ones are the seats'
    "bid": _lanes("i2", MOST_CARDS, SEATS),
    "hand": _lanes("i2", SEATS + 1, BIDS + 1),  # in rising order; the one after the seats' is a full hand
    "held": _lanes("i2", SEATS),
    "chosen": _lanes("i2", SEATS),  # the place of this turn's bid in the hand
    "pot": _lanes("i4", POWERS + 1),
    "score": _lanes("i4", SEATS),
    "face_score": _lanes("i4", SEATS),
    "ceiling": _lanes("i4", SEATS),  # the score of a seat that takes all that is left
    "miss": _lanes("f8", SEATS, POWERS),
    "column": _lanes("i4", COLUMNS),
    **dict.fromkeys(("bidders", "pot_cards", "chain", "last_leader", "been_behind", "sitters"), _lanes("i4")),
    # Working space for settling a turn, and for the bots.
    **dict.fromkeys(("turned", "stake", "highest", "leaders", "tied_with", "share", "carried"), _lanes("i4")),
    **dict.fromkeys(("first", "second"), _lanes("i4")),
    **dict.fromkeys(("place", "limit", "match", "expected", "fair"), _lanes("i2")),
    **dict.fromkeys(("pots", "bests", "all_pots", "all_bests", "suspects", "least_miss"), _lanes("f8")),
}
TABLES = np.dtype(list(_FIELDS.items()), align=True)

Tables = Any
"""One record of `TABLES`. Its shapes are constants to the compiler, which can then work on many lanes at once."""


def tables_for(rules: AuctionRules, bots: tuple[str, ...]) -> Tables:
    """An array that holds the one record."""
    array = np.zeros(1, TABLES)
    tables, rows = array[0], (*rules.powers, None)
    numbers = {
        "players": rules.players,
        "cards": len(rules.deck),
        "pile": rules.pile_size,
        "hand_size": len(rules.bids),
        "top": rules.full_hand[-1],
        "tie": TIES.index(rules.tie),
        "powers": max(len(rules.powers), 1),
        "face": len(rules.powers),
        "best_of_all": max((rules.best_worth[power] for power in rules.powers), default=0),
        "tied_only": rules.tie_bidders == "tied" and rules.players > 2,
        "public": rules.powers_public or not rules.powers,
        "reading": "reader" in bots or "bluffer" in bots,
    }
    for name, number in numbers.items():
        tables[name] = number
    tables["bots"][: len(bots)] = [COMPILED_BOTS.index(bot) for bot in bots]
    for row, power in enumerate(rows):
        tables["best"][row] = rules.best_worth[power]
        tables["whole_deck"][row] = rules.worth(rules.deck, power)
        tables["worth"][row, : len(rules.deck)] = [rules.worth([card], power) for card in rules.deck]
    tables["hand"][:] = SPENT
    tables["hand"][SEATS, : len(rules.bids)] = np.array(rules.full_hand)[:, None]
    tables["sums"][:, 3] = ABSENT
    return array
