"""The headline figure that freeform games add."""

from engine.stats.measures import Measure

TIES = Measure(
    "ties", "Turns tied", "tied", "bid_turns", "turn", meaning="the share of turns whose highest bid was shared"
)
