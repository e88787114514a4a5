"""What the charts of auction games are drawn along."""

from typing import cast

from engine.answers.views import Axis
from engine.games.auction.rules.keys import AuctionRules
from engine.stats.source import Source


def rules_of(source: Source) -> AuctionRules:
    return cast(AuctionRules, source.rules)


def pot(rules: AuctionRules) -> Axis:
    """Carried pots beyond the best or the worst card are few and varied, so they share a place, such as 6+."""
    values = [card.value for card in rules.deck]
    lowest, highest = min(0, *values) - 1, max(0, *values) + 1
    ends = {lowest: f"≤{lowest}", highest: f"{highest}+"}
    return Axis("Pot", f"least(greatest(pot, {lowest}), {highest})", lambda n: ends.get(n, str(n)).replace("-", "−"))
