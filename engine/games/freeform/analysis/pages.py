"""Which questions each page answers for a freeform rule set."""

from engine.answers import powers, seats
from engine.answers.sections import Miniature, Tab
from engine.games.freeform.analysis.views import bids, cards, ties
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats.measures import Measure
from engine.stats.traits import Style, Trait

_PAGES = {"bids": [bids.TAB], "ties": [ties.TAB], "powers": [*powers.TABS, seats.TAB], "modifiers": [cards.TAB]}


def applies(page: str, rules: FreeformRules) -> bool:
    return page in _PAGES


def tabs(page: str, rules: FreeformRules) -> list[Tab]:
    return _PAGES.get(page, [])


def miniatures(rules: FreeformRules) -> list[Miniature]:
    return [Miniature("bids", bids.in_small), ties.MINIATURE, powers.MINIATURE, Miniature("modifiers", cards.in_small)]


def style(rules: FreeformRules) -> Style:
    rows = (
        "SELECT game_id, seat, count(*) AS bids, sum(bid) AS spent, count(*) FILTER (result = 'highest') AS highest "
        "FROM freeform_bids WHERE game_id >= {first} GROUP BY game_id, seat"
    )
    spent = Measure("spent", "Average bid", "spent", "bids", "bid", share=False, signed=True)
    highest = Measure("highest", "Bids that were the highest alone", "highest", "bids", "bid")
    traits = [
        Trait("How much do they bid?", spent, "bids more"),
        Trait("How often is their bid the highest?", highest, "bids highest more often"),
    ]
    return Style("How does each player bid?", rows, traits)
