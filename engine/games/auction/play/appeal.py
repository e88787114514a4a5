"""What a bot makes of each card: its worth, and a rough part of the other points that it leads to."""

from functools import lru_cache
from typing import NamedTuple

from engine.games.auction.rules.bonuses import Bonus, Each, Most
from engine.games.auction.rules.cards import Card, is_of
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.settling import goes_low


class Appeal(NamedTuple):
    """For each power, and for None: each card's, and the most that a high bid can do on one card."""

    cards: dict[str | None, dict[Card, int]]
    best: dict[str | None, int]


def _share(rules: AuctionRules, bonus: Bonus, card: Card, power: str | None) -> int:
    kinds = bonus.way.kinds
    if bonus.power not in (None, power) or not (shown := sum(is_of(card, kind, power) for kind in kinds)):
        return 0
    if isinstance(bonus.way, Most):
        # About so many cards of the kind make a majority.
        needed = sum(is_of(other, kinds[0], power) for other in rules.deck) * rules.turns / len(rules.deck)
        return round(bonus.points / (needed / rules.players / (rules.rounds if rules.win == "rounds" else 1) + 1))
    return bonus.points if isinstance(bonus.way, Each) else round(bonus.points * shown / len(kinds))


@lru_cache(maxsize=64)
def appeal(rules: AuctionRules) -> Appeal:
    cards = {
        power: {c: rules.worth([c], power) + sum(_share(rules, b, c, power) for b in rules.score) for c in rules.deck}
        for power in (*rules.powers, None)
    }
    best = {
        power: max(0, *(-points if goes_low(rules, card.value) else points for card, points in each.items()))
        for power, each in cards.items()
    }
    return Appeal(cards, best)


def keenness(rules: AuctionRules, cards: dict[Card, int], pot: tuple[Card, ...]) -> int:
    """What bidding high is worth: it takes the pot, or it escapes one that goes to the lowest bid."""
    points = face = 0
    for card in pot:
        points, face = points + cards[card], face + card.value
    return -points if face < 0 and goes_low(rules, face) else points
