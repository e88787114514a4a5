"""The headline figures that only auction games have."""

from engine.games.auction.rules.keys import AuctionRules
from engine.stats.measures import Measure

TIES = Measure("ties", "Turns tied", "tied", "turns", "turn")
CARRIED = Measure("points_carried", "Points carried by a tie", "points_carried", "points_turned", "point")
LOST = Measure("cards_lost", "Cards lost to ties", "cards_discarded", "turns", "card", better=-1)
POWERS_DECIDED = Measure("powers_decided", "Results changed by powers", "powers_decided")


def measures(rules: AuctionRules) -> list[Measure]:
    applies = {TIES: True, CARRIED: rules.tie == "carry", LOST: rules.tie != "split", POWERS_DECIDED: rules.powers}
    return [measure for measure, wanted in applies.items() if wanted]
