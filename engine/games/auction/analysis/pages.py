"""Which questions each page answers for an auction rule set."""

from dataclasses import replace

from engine.answers import powers
from engine.answers.sections import Tab
from engine.answers.views import Axis, Counts, Rates, Rows, View
from engine.games.auction.analysis.hidden.readings import hidden
from engine.games.auction.analysis.measures import entries
from engine.games.auction.analysis.style import style
from engine.games.auction.analysis.views import bids, hidden_powers, ties
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates

_PLAYED = Rows(
    """(
        SELECT *, sum(score) OVER (PARTITION BY game_id) AS total
        FROM chosen_seats JOIN auction_seats USING (game_id, seat)
        WHERE result IS NOT NULL AND power IS NOT NULL AND face_score IS NOT NULL
    )""",
    every_game=True,
)
_BONUS = rates.share("Points that came from the power", "point", "sum(greatest(score - face_score, 0))", "sum(score)")
_RESULTS = Counts(
    "results-without-powers", "Who would have won without them?",
    Rows("auction_games", "powers_decided IS NOT NULL", every_game=True), "game",
    Axis("Without powers", "powers_decided", {True: "Another result", False: "The same result"}, whole=True),
    caption="The same bids, scored without the powers. Players would have bid differently, too.",
)  # fmt: skip
_SHARES = Rates(
    "power-shares", "What share of the points does each take?", _PLAYED,
    rates.share("Share of the table's points", "point", "sum(score)", "sum(total)"), powers.power_axis, None, "means",
    reference=lambda source: (1 / source.rules.seats, "An even share"),
)  # fmt: skip


def _powers_decided(rules: AuctionRules) -> View:
    """A share of the points means something only where a score is a sum of prizes, none of them a loss."""
    sums = rules.win == "total" and not (rules.has_losses or rules.score)
    return View(
        "powers-decided", "Do they matter", "Did the powers decide anything?", entries(rules)["powers_decided"],
        [_RESULTS, _SHARES] if sums else [_RESULTS], "This needs whole games, with every card and power written down.",
        [_BONUS] * sums, _PLAYED,
    )  # fmt: skip


def tabs(page: str, rules: AuctionRules) -> list[Tab]:
    """All bid at once, so no tab asks about seats."""
    if page == "powers" and rules.powers:
        views = replace(powers.WINS, small=not rules.symmetric), powers.HOLDERS, _powers_decided(rules)
        return [*(view.tab for view in views), *[hidden_powers.TAB] * hidden(rules)]
    if page == "players":
        return [style(rules).tab]
    return bids.tabs(rules) if page == "bids" else ties.tabs(rules) if page == "ties" else []
