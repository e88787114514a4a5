"""The Bids page. Every bid is shown given its pot: all hands are alike, so a plain histogram is flat."""

import polars as pl

from engine.answers import plots, theme
from engine.answers.sections import Chart, Figure, Tab
from engine.answers.theme import ACCENT, AMBER, GREY, VIOLET, faded
from engine.answers.views import Axis, Counts, Rates, Rows, Seen, View
from engine.core.words import count, number
from engine.games.auction.analysis.auction_findings import FREE, obvious_bid
from engine.games.auction.analysis.measures import pot_axis, rules_of
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates
from engine.stats.intervals import Tally, wilson
from engine.stats.source import Source

MOST_PLAYERS = 4
MEAN_BID = rates.mean("Average bid", "bid", "sum(bid)")
_CONTRAST = "avg(x) FILTER (kind {}) - avg(x) FILTER (kind {})".format
_OWN = rates.mean("Extra bid on their own symbol", "game", _CONTRAST("= 0", "> 0"), "1", signed=True)
_RIVAL = rates.mean("Extra bid on an opponent's symbol", "game", _CONTRAST("= 1", "= 2"), "1", signed=True)
_NO_BIDS, _FORCED = "These games record no chosen bids.", "A round's last bid is forced, so it is left out."
_SEATS = """(
    SELECT game_id, seat, player FROM chosen_seats JOIN chosen USING (game_id)
    WHERE bot IS NULL OR origin <> 'invitation'
)"""
_FATE = Axis.cases(
    "Result", ("Won", "result = 'won'", ACCENT), ("Tied", "result = 'tied'", AMBER), ("Cancelled", "cancelled", VIOLET),
    ("Outbid", "true", faded(GREY, 0.5)),
)  # fmt: skip
_SHOWS = Axis.cases(
    "The card shows", ("Their own symbol", "own_symbol", ACCENT), ("Only an opponent's", "rival_symbol", VIOLET),
    ("Neither", "true", GREY),
)  # fmt: skip


def _most_guessable(seen: Seen) -> list[Figure]:
    """Pots are ranked by the low end of their favourite's range, so that a rare pot does not lead by luck."""
    cells = seen.table.select("Pot", "Bid", "Bids", made=pl.sum("Bids").over("Pot")).rows()
    pot, bid, times, made = max(cells, key=lambda cell: wilson(*cell[2:]).low)
    return [Figure("Easiest to guess", f"{bid} on a pot of {pot}", f"{times:,} of the {count(made, 'bid')} on it")]


def _by_pot(rules: AuctionRules) -> View:
    heat = Counts(
        "bid-by-pot", "What is bid on each pot?", FREE, "bid", pot_axis(rules),
        Axis.of("Bid", "bid", sorted(rules.bids)), "shares",
        "Each cell counts bids. One strong cell in a column is an obvious bid.",
    )  # fmt: skip
    return View(
        "obvious-bid", "By pot", "Is there one obvious bid?", lambda seen: obvious_bid(seen.source), [heat], _NO_BIDS,
        [_most_guessable], FREE, [_FORCED], small=True,
    )  # fmt: skip


def _spread(source: Source) -> Chart:
    pot = pot_axis(rules_of(source))
    quarters = ", ".join(f"quantile_disc(bid, {part})" for part in (0.5, 0.25, 0.75))
    found = source.query(f"SELECT {pot.sql}, {quarters}, count(*) FROM {FREE.sql(source)} GROUP BY 1 ORDER BY 1").rows()
    names = pot.places(row[0] for row in found)
    rows = [
        (names[at], middle, low, high, n, f"Pot: {names[at]}\nHalf of its {count(n, 'bid')} lie from {low} to {high}")
        for at, middle, low, high, n in found
    ]
    table = pl.DataFrame(rows, ["Pot", "Middle bid", "Low", "High", "Bids", "_hover"], orient="row")
    caption = "The band holds the middle half of the bids. Wider is harder to guess."
    return Chart(
        "bid-spread", "How widely do bids spread?", caption, plots.lines(table, "Pot", "Middle bid", "~g"), table
    )


def _regulars(source: Source) -> Axis:
    seated = source.query(f"SELECT player FROM {_SEATS} GROUP BY ALL ORDER BY count(*) DESC, player LIMIT 8")["player"]
    return Axis.of("Player", "player", sorted(seated[:MOST_PLAYERS]))._replace(colours=theme.colours(list(seated)))


def _widest_gap(seen: Seen) -> str:
    """Among the pots that each of two players bid on a few times."""
    bids = seen.table.filter(pl.col("Of") >= 3).select("Pot", "Player", MEAN_BID.label).rows()
    gaps = [(a[2] - b[2], a, b) for a in bids for b in bids if a[0] == b[0] and a[2] - b[2] >= 0.5]
    if not gaps:
        return "No two players differ by half a bid on any pot so far."
    _, (pot, bold, most), (_, shy, least) = max(gaps)
    return f"They differ most on a pot of {pot}. {bold} bid {number(most)} on average, and {shy} {number(least)}."


def _by_player(rules: AuctionRules) -> View:
    lines = Rates(
        "bid-by-player", "What does each player bid?",
        Rows(lambda _: f"bids JOIN {_SEATS} USING (game_id, seat)", "NOT forced"), MEAN_BID, pot_axis(rules), _regulars,
        caption=f"Lines that lie apart are different plans. Up to {MOST_PLAYERS} players are shown.",
        span=(min(rules.bids), max(rules.bids)),
    )  # fmt: skip
    return View("bidders", "By player", "Does everybody bid alike?", _widest_gap, [lines, _spread], _NO_BIDS)


def _wasted(rules: AuctionRules) -> View:
    """A high bid that loses a pot which goes to the lowest has done its job."""
    high = rules.full_hand[-max(len(rules.bids) // 3, 1)]
    keen, empty = f"bid >= {high} AND NOT lowest", "result = 'lost'" if rules.tie == "split" else "result <> 'won'"
    lost = rates.share(
        f"Bids of {high} or more that won nothing", "bid", f"count_if({keen} AND {empty})", f"count_if({keen})"
    )
    won_by = rates.mean("Average winning margin", "pot", "sum(won_by)", "count(won_by)")
    figures = [lost, won_by]
    figures += [rates.share("Bids cancelled", "bid", "count_if(cancelled)")] * (rules.equal_bids == "cancel")
    figures += [rates.share("Bids that came back", "bid", "count_if(refunded)")] * (not rules.bids_are_spent)

    def answer(seen: Seen) -> str:
        wasted, margin = seen.tallies[lost.key], seen.tallies[won_by.key]
        said = f"{number(wasted.x)} of the {count(round(wasted.n), 'high bid')}, {high} or more, won nothing."
        return f"{said} Pots were won by {number(margin.value)} on average." if margin.games else said

    charts = [
        Counts("bids-wasted", "What became of each bid card?", FREE, "bid", Axis("Bid", "bid"), _FATE, "columns"),
        Counts(
            "winning-margins", "By how much are pots won?", FREE.where("won_by IS NOT NULL"), "pot",
            Axis("Won by", "won_by"), shape="columns",
            caption="The gap to the next best bid. Anything over 1 was not needed."
            + " At 0, a tie-break gave it." * bool(rules.tie_break),
        ),
    ]  # fmt: skip
    return View("wasted", "Wasted bids", "Which bids were wasted?", answer, charts, _NO_BIDS, figures, FREE, [_FORCED])


def _gap(tally: Tally) -> str:
    return f"{number(abs(tally.value))} {'more' if tally.value >= 0 else 'less'}"


def _about_symbols(found: Seen) -> str:
    source, own, rival = found.source, found.tallies[_OWN.key], found.tallies[_RIVAL.key]
    if not own.games:
        return "No game has bids both with and without the bidder's own symbol yet."
    seen = f"{source.player or 'Players'} bid {_gap(own)} on a card with their own symbol than on one without"
    if few := rates.too_few(own.games):
        return f"{few} {seen}."
    if not rates.side(own.mean(), 0):
        return f"Not so that it shows. {seen}, which chance could give."
    if rival.games and rates.side(rival.mean(), 0):
        return f"Yes. {seen}, and {_gap(rival)} on an opponent's symbol than on nobody's."
    return f"Yes. {seen}." + (" An opponent's symbol makes no clear difference." if rival.games else "")


def _by_symbol(rules: AuctionRules) -> View:
    """A bid is measured against the average on a pot of the same value, so that the size of the pots drops out."""
    rows, above = FREE.where("cards = 1 AND rival_symbol IS NOT NULL"), "bid - avg(bid) OVER (PARTITION BY pot)"
    chart = Rates(
        "bid-by-symbol", "Is the same pot worth more with a symbol on it?", rows, MEAN_BID, pot_axis(rules), _SHOWS,
        caption="Lines that lie apart mean that the symbols steer the bids.", span=(min(rules.bids), max(rules.bids)),
    )  # fmt: skip
    return View(
        "power-bids", "By symbol", "Do powers change how people bid?", _about_symbols, [chart],
        "This needs games in which the bids and every power were written down.", [_OWN, _RIVAL],
        Rows(lambda source: f"(SELECT game_id, {_SHOWS.sql} AS kind, {above} AS x FROM {rows.sql(source)})"),
        ["Left out: carried pots, last bids of a round, and games with an unknown power."],
    )  # fmt: skip


def tabs(rules: AuctionRules) -> list[Tab]:
    return [view(rules).tab for view in (_by_pot, _by_player, _wasted, *[_by_symbol] * bool(rules.powers))]
