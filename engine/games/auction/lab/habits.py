"""How players bid, apart from how their games end: in SQL for stored games, and counted for simulated ones."""

from engine.core.referee import Step
from engine.games.auction.rules.facts import bid_rows
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.stats.measures import Measure
from engine.stats.simulation import Pairs


def habits(rules: AuctionRules) -> list[Measure]:
    """Forced last bids are left out."""
    half = rules.best_worth[None] // 2
    pots = {"small": (f"pots up to {half}", f"pot <= {half}"), "large": (f"pots above {half}", f"pot > {half}")}
    if rules.powers:
        pots["own"] = "their own symbol", "own_symbol"
        pots["rival"] = "only a rival's symbol", "rival_symbol AND NOT own_symbol"
    found = []
    for key, (label, test) in pots.items():
        rows = f"FROM bids WHERE bids.game_id = chosen.game_id AND NOT forced AND {test}"
        x, n = f"SELECT sum(bid) {rows}", f"SELECT count(*) {rows}"
        found.append(Measure(f"bid:{key}", f"Mean bid on {label}", x, n, "bid", share=False))
    return found


def count_habits(steps: list[Step], state: AuctionState) -> Pairs:
    half, bids = state.rules.best_worth[None] // 2, dict[str, list[int]]()
    for bid in bid_rows(state):
        symbol = "own" if bid.own_symbol else "rival" if bid.rival_symbol else None
        for key in () if bid.forced else filter(None, ("small" if bid.pot <= half else "large", symbol)):
            bids.setdefault(f"bid:{key}", []).append(bid.bid)
    return {key: (sum(made), len(made)) for key, made in bids.items()}
