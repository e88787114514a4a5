"""What the rules around a tie did: tie-breaks, cancelled bids, and sitting out."""

import polars as pl

from engine.answers import each_game, plots
from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.answers.theme import ACCENT, AMBER, VIOLET
from engine.core.words import count, number, some_of
from engine.games.auction.analysis.views import pots
from engine.games.auction.analysis.views.ties import NO_TURNS, TURNS
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates
from engine.stats.source import Source

_SEATS = "(SELECT * FROM auction_seats JOIN chosen_seats USING (game_id, seat) WHERE face_score + lead IS NOT NULL)"
_BANDS = ["Never", "1 or 2 turns", "3 to 5 turns", "6 turns or more"]
_BAND = "CASE WHEN sat_out = 0 THEN 1 WHEN sat_out < 3 THEN 2 WHEN sat_out < 6 THEN 3 ELSE 4 END"
_HOW = "CASE WHEN result <> 'won' THEN 'tied' WHEN tie_break IS NOT NULL THEN tie_break ELSE 'cancelled' END"
SITTER_WINS = rates.share("Won by whoever sat out most", "game")
SITTER_LEAD = rates.mean("Their lead over the others", "game", signed=True)


def _told(how: str) -> str:
    """For a value of `_HOW`."""
    said = {"tied": "Stayed tied", "cancelled": "Won as others cancelled", "own": "By a symbol in the pot"}
    return said.get(how) or ("By who trailed" if how == "trailing" else f"By holding {how.removeprefix('power:')}")


def equal_bids(source: Source) -> Section:
    question, rules = "What became of equal bids?", pots.rules_of(source)
    recent, notes = rates.latest(source, "These turns")
    turns, met = f"{TURNS} WHERE {recent}", "(result <> 'won' OR tie_break IS NOT NULL OR cancelled > 0)"
    broken, cancelled = rates.several(
        source,
        turns,
        ("count_if(result = 'won' AND tie_break IS NOT NULL)", "count(*)"),
        ("count_if(cancelled > 0)", "count(*)"),
    )
    found = source.query(f"SELECT {_HOW} AS _how, count(*) AS Turns FROM {turns} AND {met} GROUP BY ALL ORDER BY ALL")
    if found.is_empty():
        return Section("equal-bids", question, "No equal bids have mattered yet." if broken.games else NO_TURNS)
    table = rates.with_hover(
        found.select(
            pl.Series("Outcome", [_told(how) for how in found["_how"]]),
            pl.all(),
            _colour=pl.col("_how").replace_strict({"tied": AMBER, "cancelled": VIOLET}, default=ACCENT),
        ),
        lambda row: f"{row['Outcome']}\n{count(row['Turns'], 'turn')}",
    )
    behind = Behind(f"SELECT game_id FROM {turns} AND {met} AND {_HOW} = ?", ("_how",))
    chart = Chart(
        "tie-breaks", "How were they settled?", "", plots.bars(table, "Outcome", "Turns", across=True), table, behind
    )
    said, figures = [], []
    if rules.tie_break:
        said.append(f"A tie-break gave the pot on {some_of(broken.x, broken.n, 'turn')}.")
        figures.append(Figure.of(rates.share("Settled by a tie-break", "turn"), broken))
    if rules.equal_bids == "cancel":
        said.append(f"Bids cancelled each other on {some_of(cancelled.x, cancelled.n, 'turn')}.")
        figures.append(Figure.of(rates.share("With cancelled bids", "turn"), cancelled))
    return Section("equal-bids", question, " ".join(said), figures, [chart], notes)


def sitting_out(source: Source) -> Section:
    question = "Is sitting out a tie good or bad?"
    sitters = (
        f"(SELECT * FROM {_SEATS} QUALIFY rank() OVER (PARTITION BY game_id ORDER BY sat_out DESC) = 1 "
        "AND count(*) OVER (PARTITION BY game_id, sat_out) = 1)"
    )
    wins, lead = rates.several(source, sitters, ("count(*) FILTER (result = 'win')", "1"), ("sum(lead)", "1"))
    if not wins.games:
        return Section("sitting-out", question, "In no finished game has one player sat out more than the others yet.")
    verdict = {1: "It goes with winning.", -1: "It goes with losing."}.get(
        rates.side(lead.mean(), 0), "Neither, as far as these games show."
    )
    answer = (
        f"{rates.too_few(wins.games) or verdict} Whoever sat out most won {round(wins.x):,} of "
        f"{count(wins.games, 'game')}, and ended {number(abs(lead.value))} {'behind' if lead.value < 0 else 'ahead'} "
        "on average."
    )
    rows = f"(SELECT *, {_BANDS}[{_BAND}] AS name FROM {_SEATS})"
    groups = each_game.Groups("Sat out", rows, dict.fromkeys(_BANDS, ACCENT))
    chart = each_game.wins(source, "sitting-out-wins", "Do those who sit out win?", groups)
    figures = [Figure.counted(SITTER_WINS, wins), Figure.of(SITTER_LEAD, lead)]
    return Section.of("sitting-out", question, answer, figures, [chart], ["How they bid may explain both."])


def tabs(rules: AuctionRules) -> list[Tab]:
    found = []
    if rules.tie_break or rules.equal_bids == "cancel":
        label = "Tie-breaks" if rules.tie_break else "Cancelled bids"
        found.append(Tab("equal-bids", label, equal_bids, ("tie-breaks",)))
    if rules.some_sit_out:
        found.append(Tab("sitting-out", "Sitting out", sitting_out, ("sitting-out-wins",)))
    return found
