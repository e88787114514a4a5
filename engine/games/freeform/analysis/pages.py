"""The questions that each page answers for a game without a referee."""

from dataclasses import replace
from functools import partial

from engine.answers import playing_style, powers
from engine.answers.each_game import Amount
from engine.answers.playing_style import Trait
from engine.answers.sections import Chart, Tab
from engine.answers.views import Axis, Counts, Rates, Rows, Seen, View, leads, players, wins
from engine.core.words import count, number
from engine.games.freeform.analysis import freeform_findings
from engine.games.freeform.analysis.freeform_findings import TIES
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats import rates
from engine.stats.source import Source

BIDS, TURNS, CARDS = Rows("freeform_bids", own=True), Rows("freeform_turns"), Rows("freeform_cards", own=True)
_MOST_BANDS, _MOST_CARDS = 14, freeform_findings.MOST_CARDS
_NO_BIDS = "These games record no bids. That takes the columns “turn” and “bid”."
_TIED = rates.share(TIES.label, "turn", "count_if(tied)")


def _banded(name: str, column: str, source: Source) -> Axis:
    """The numbers themselves where there are few, else some even steps."""
    rows = rates.chosen_rows("freeform_bids")
    [(different, span)] = source.query(
        f"SELECT count(DISTINCT {column}), max({column}) - min({column}) FROM {rows}"
    ).rows()
    sql, more = column, ""
    if different > _MOST_BANDS:
        steps = (digit * 10.0**power for power in range(-2, 13) for digit in (1, 2, 5))
        step = next(step for step in steps if span / step < _MOST_BANDS)
        sql, more = f"floor({column} / {step}) * {step}", "+"
    return Axis(name, sql, lambda value: "other" if value is None else number(value, 2) + more)


_PRIZE, _BID, _TURN = (partial(_banded, *axis) for axis in (("Prize", "pot"), ("Bid", "bid"), ("Turn", "turn")))


def _by_prize(source: Source) -> Chart | None:
    if source.query(f"SELECT DISTINCT pot FROM {BIDS.sql(source)} LIMIT 2").height < 2:
        return Counts("bid-by-pot", "How often is each bid made?", BIDS, "bid", _BID, shape="columns")(source)
    caption = "Prizes go by the number that they start with. One strong cell in a column is an obvious bid."
    return Counts("bid-by-pot", "What is bid on each prize?", BIDS, "bid", _PRIZE, _BID, "shares", caption)(source)


def _usual_bid(seen: Seen) -> str:
    most = f"SELECT bid, count(*) FROM {BIDS.sql(seen.source)} GROUP BY bid ORDER BY 2 DESC, 1 LIMIT 1"
    [(usual, times)] = seen.source.query(most).rows()
    return f"The bid made most was {number(usual, 2)}: {times:,} of {count(sum(seen.table['Bids']), 'bid')}."


def _most_and_least(seen: Seen) -> str:
    (most, often), (least, seldom) = (seen.table.row(at)[:2] for at in (0, -1))
    if often == seldom:
        return f"{'Each card' if seen.table.height > 1 else most} was played {count(often, 'time')}."
    return f"{most} was played most, {count(often, 'time')}, and {least} least, {count(seldom, 'time')}."


def _card(source: Source) -> Axis:
    most = f"SELECT card FROM {CARDS.sql(source)} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_MOST_CARDS}"
    return Axis.of("Card", "card", source.query(most)["card"], whole=False)


def _players_of_cards(source: Source) -> str:
    """A team that played a card counts once."""
    return f"""(
        SELECT DISTINCT game_id, CASE WHEN NOT together THEN seat END, card, result, lead
        FROM (FROM {CARDS.sql(source)}) JOIN seats USING (game_id, seat) JOIN chosen USING (game_id)
    )"""


_MEAN_BID = rates.mean("Average bid", "bid", "sum(bid)", signed=True)
_BY_PLAYER = Rates(
    "bid-by-player", "Does everybody bid alike?", Rows("freeform_bids", seated=True), _MEAN_BID, players, None, "means"
)
_USAGE = Counts("card-usage", "How often is each card played?", CARDS, "play", Axis("Card", "card"), most=_MOST_CARDS)
_BY_GAME = Amount.of("ties-by-game", "How much of each game was tied?", TIES)
_NO_CARDS = "These games record no cards. A row with a “card” and no bid is one played."
_BIDS = View(
    "obvious-bid", "By prize", "Is there one obvious bid?", _usual_bid, [_by_prize, _BY_PLAYER], _NO_BIDS,
    [_MEAN_BID], BIDS, small=True,
)  # fmt: skip
_TIES = View(
    "ties", "How often", "How often is the highest bid shared?", TIES,
    [
        _BY_GAME,
        Rates("ties-by-pot", "Which prizes are tied on?", TURNS.where("pot IS NOT NULL"), _TIED, _PRIZE),
        Rates("ties-by-turn", "When do ties come?", TURNS, _TIED, _TURN),
    ],
    _NO_BIDS, small=True,
)  # fmt: skip
_USE = View(
    "cards", "Use", "Which cards are played?", _most_and_least, [_USAGE], _NO_CARDS, rows=CARDS,
    notes=["A card that was never played is not listed."], small=True,
)  # fmt: skip
_RESULTS = View(
    "card-results", "Results", "Does a card go with winning?", lambda seen: freeform_findings.cards(seen.source),
    [
        wins("card-wins", "Did those who played it win?", Rows(_players_of_cards), _card),
        leads("card-leads", Rows(_players_of_cards), _card),
    ],
    "This needs finished games in which the cards played were written down.",
)  # fmt: skip
_HIGHEST = rates.share("Bids that were the highest alone", "bid", "count_if(result = 'highest')")
_TRAITS = [
    Trait("How much do they bid?", _MEAN_BID, "bids more"),
    Trait("How often is their bid the highest?", _HIGHEST, "bids highest more often"),
]
_PAGES = {
    "bids": [_BIDS],
    "ties": [_TIES],
    "powers": [replace(powers.WINS, answer=lambda seen: freeform_findings.roles(seen.source)), powers.HOLDERS],
    "modifiers": [_USE, _RESULTS],
    "players": [powers.BY_SEAT, playing_style.style("How does each player bid?", BIDS, _TRAITS)],
}


def tabs(page: str, rules: FreeformRules) -> list[Tab]:
    return [view.tab for view in _PAGES.get(page, [])]
