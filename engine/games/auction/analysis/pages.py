"""Which questions each page answers for an auction rule set."""

from engine.answers import powers, seats
from engine.answers.sections import Miniature, Tab
from engine.games.auction.analysis import power_inference
from engine.games.auction.analysis.style import style as style
from engine.games.auction.analysis.views import bids, power_points, symbols, tie_rules, ties
from engine.games.auction.rules.keys import AuctionRules


def applies(page: str, rules: AuctionRules) -> bool:
    return page in ("bids", "ties") or (page == "powers" and bool(rules.powers))


def tabs(page: str, rules: AuctionRules) -> list[Tab]:
    if page == "bids":
        return [*bids.TABS, symbols.TAB] if rules.powers else [*bids.TABS]
    if page == "ties":
        return [*ties.TABS, *tie_rules.tabs(rules)]
    if page == "powers" and rules.powers:
        return [*powers.TABS, seats.TAB, power_points.TAB, *(() if rules.powers_public else power_inference.TABS)]
    return [seats.TAB] if page == "powers" else []


def miniatures(rules: AuctionRules) -> list[Miniature]:
    return [bids.MINIATURE, ties.MINIATURE, *([powers.MINIATURE] if rules.powers else [])]
