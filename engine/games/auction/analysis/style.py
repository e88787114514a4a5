"""How a player bids."""

from statistics import fmean

from engine.answers import playing_style
from engine.answers.playing_style import Trait
from engine.answers.views import View
from engine.core.words import number
from engine.games.auction.rules.keys import AuctionRules
from engine.stats.rates import Rows, mean, share


def _average(title: str, when: str, more: str, label: str = "Average bid", value: str = "bid") -> Trait:
    return Trait(title, mean(label, "bid", f"sum({value}) FILTER ({when})", f"count_if({when})"), more)


def style(rules: AuctionRules) -> View:
    middle = fmean(card.value for card in rules.deck)
    large = f"What do they bid for pots worth more than {number(middle)}?"
    by_pot = [
        _average(large, f"pot > {middle}", "bids more for large pots"),
        _average("And for the smaller pots?", f"pot <= {middle}", "bids more for small pots"),
    ]
    by_symbol = [
        _average("What do they bid for their own symbol?", "own_symbol", "bids more for their own symbol"),
        _average("And to deny an opponent theirs?", "rival_symbol AND NOT own_symbol", "bids more to deny an opponent"),
    ]
    won, gap = "result = 'won'", "Average gap to the next bid"
    taken = share("Bids that took the pot", "bid", f"count_if({won})")
    results = [
        _average("By how much do they outbid?", won, "wins pots by a wider gap", gap, "won_by"),
        Trait("How often does their bid take the pot?", taken, "takes the pot more often"),
    ]
    traits = by_pot + by_symbol * bool(rules.powers) + results
    forced = "A player's last bid of a round is forced, so it is left out."
    return playing_style.style("How does each player bid?", Rows("bids", "NOT forced"), traits, forced)
