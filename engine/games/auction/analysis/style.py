"""How a player bids."""

from statistics import fmean

from engine.core.words import number
from engine.games.auction.rules.keys import AuctionRules
from engine.stats.measures import Measure
from engine.stats.traits import Style, Trait


def style(rules: AuctionRules) -> Style:
    middle = fmean(card.value for card in rules.deck)
    large = f"pots worth more than {number(middle)}"
    averages = [
        ("large", f"What do they bid for {large}?", "bid", f"pot > {middle}", "bids more for large pots"),
        ("small", "And for the smaller pots?", "bid", f"pot <= {middle}", "bids more for small pots"),
    ]
    if rules.powers:
        averages += [
            ("own", "What do they bid for their own symbol?", "bid", "own_symbol", "bids more for their own symbol"),
            (
                "blocking", "And to deny an opponent theirs?", "bid", "rival_symbol AND NOT own_symbol",
                "bids more to deny an opponent",
            ),
        ]  # fmt: skip
    averages.append(("spare", "By how much do they outbid?", "won_by", "result = 'won'", "wins pots by a wider gap"))
    sums, traits = [], []
    for key, title, value, when, more in averages:
        sums.append(f"sum({value}) FILTER ({when}) AS {key}_x, count(*) FILTER ({when}) AS {key}_n")
        label = "Average bid" if value == "bid" else "Average gap to the next bid"
        traits.append(Trait(title, Measure(key, label, f"{key}_x", f"{key}_n", "bid", share=False), more))
    taken = Measure("taken", "Bids that took the pot", "spare_n", "bids", "bid")
    traits.append(Trait("How often does their bid take the pot?", taken, "takes the pot more often"))
    rows = (
        f"SELECT game_id, seat, count(*) AS bids, {', '.join(sums)} "
        "FROM bids WHERE game_id >= {first} AND NOT forced GROUP BY game_id, seat"
    )
    return Style(
        "How does each player bid?", rows, traits, "A player's last bid of a round is forced, so it is left out."
    )
