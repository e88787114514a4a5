"""How often random bidders tie."""

from collections import Counter
from functools import lru_cache
from typing import cast

from engine.games.auction import AUCTION
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.experiments.random_baseline import random_games


@lru_cache(maxsize=64)
def random_tie_rate(rules: AuctionRules) -> float:
    """Exact for two who spend every bid, if no tie is broken. Otherwise it is played out over some 20,000 turns."""
    if rules.players == 2 and rules.bids_are_spent and rules.ties_stand:
        return sum(copies**2 for copies in Counter(rules.bids).values()) / len(rules.bids) ** 2
    turns = [turn for end in random_games(AUCTION, rules, 40_000) for turn in cast(AuctionState, end).history]
    return sum(turn.result != "won" for turn in turns) / len(turns)
