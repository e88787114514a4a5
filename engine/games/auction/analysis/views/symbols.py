"""Do powers change how people bid? The same pot is compared with and without a symbol."""

import polars as pl

from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.answers.theme import ACCENT, GREY, VIOLET
from engine.core.words import number
from engine.games.auction.analysis.views.bids import free_bids, mean_bids
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

QUESTION = "Do powers change how people bid?"
OWN = rates.mean("Extra bid on their own symbol", "game", signed=True)
RIVAL = rates.mean("Extra bid on an opponent's symbol", "game", signed=True)

_SHOWS = {"Their own symbol": ACCENT, "Only an opponent's": VIOLET, "Neither": GREY}
_KIND = "CASE WHEN own_symbol THEN 0 WHEN rival_symbol THEN 1 ELSE 2 END"


def power_bids(source: Source) -> Section:
    recent, only_recent = rates.latest(source, "Average bids")
    rows = f"{free_bids(source)} AND {recent} AND cards = 1 AND rival_symbol IS NOT NULL"
    found = rates.tallies(source, rows, {"Pot": "pot", "_kind": _KIND}, "sum(bid)")
    if found.is_empty():
        return Section("power-bids", QUESTION, "This needs games in which the bids and every power were written down.")
    # A bid is measured against the average on a pot of the same value, so that the size of the pots drops out.
    usual = found.group_by("Pot").agg(pl.sum("x") / pl.sum("n")).rows()
    extra = f"bid - CASE pot {' '.join(f'WHEN {pot} THEN {bid!r}::DOUBLE' for pot, bid in usual)} END"
    by_kind = f"(SELECT game_id, {_KIND} AS kind, sum({extra}) AS x, count(*) AS n FROM {rows} GROUP BY ALL)"
    own, rival = rates.several(source, by_kind, (_contrast("= 0", "> 0"), "1"), (_contrast("= 1", "= 2"), "1"))
    shows = pl.col("_kind").replace_strict(dict(enumerate(_SHOWS))).alias("The card shows")
    figure, table = mean_bids(
        source,
        found.select("Pot", shows, pl.exclude("Pot")),
        lambda row: f"Pot of {row['Pot']}: {row['The card shows'].lower()}",
        "The card shows",
        _SHOWS,
    )
    chart = Chart(
        "bid-by-symbol",
        "Is the same pot worth more with a symbol on it?",
        "Lines that lie apart mean that the symbols steer the bids.",
        figure,
        table,
        Behind(f"SELECT game_id FROM {rows} AND pot = ? AND {_KIND} = ?", ("Pot", "_kind")),
    )
    figures = [Figure.of(measure, tally) for measure, tally in ((OWN, own), (RIVAL, rival)) if tally.games]
    notes = ["Left out: carried pots, last bids of a round, and games with an unknown power.", *only_recent]
    return Section("power-bids", QUESTION, _verdict(source, own, rival), figures, [chart], notes)


def _contrast(these: str, those: str) -> str:
    """SQL for how much more a game's bids were on some kinds of card than on others."""
    return " - ".join(f"sum(x) FILTER (kind {test}) / sum(n) FILTER (kind {test})" for test in (these, those))


def _gap(tally: Tally) -> str:
    return f"{number(abs(tally.value))} {'more' if tally.value >= 0 else 'less'}"


def _verdict(source: Source, own: Tally, rival: Tally) -> str:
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


TAB = Tab("power-bids", "By symbol", power_bids, ("bid-by-symbol",))
