"""Which questions each page answers for an auction rule set."""

from engine.answers.seats import seats
from engine.answers.sections import Question
from engine.games.auction.analysis.power_inference import readable
from engine.games.auction.analysis.style import style as style
from engine.games.auction.analysis.views import bids, powers, symbols, ties
from engine.games.auction.rules.keys import AuctionRules


def applies(page: str, rules: AuctionRules) -> bool:
    return page in ("bids", "ties") or (page == "powers" and bool(rules.powers))


def questions(page: str, rules: AuctionRules) -> list[Question]:
    if page == "bids":
        return [bids.obvious_bid, symbols.power_bids] if rules.powers else [bids.obvious_bid]
    if page == "ties":
        sits_out = rules.players > 2 and rules.tie == "carry" and rules.tie_bidders == "tied"
        return [ties.ties, ties.tie_cost, *([ties.sitting_out] if sits_out else [])]
    if page == "powers":
        return [powers.powers, seats, powers.powers_decided, readable] if rules.powers else [seats]
    return []
