"""Which questions each page answers for an auction rule set."""

from engine.answers import each_game, powers
from engine.answers.each_game import Amount
from engine.answers.sections import Chart, Miniature, Tab
from engine.answers.views import Axis, Counts, Rows, View
from engine.games.auction.analysis.hidden.readings import hidden
from engine.games.auction.analysis.measures import entries
from engine.games.auction.analysis.style import style as style
from engine.games.auction.analysis.views import bids, hidden_powers, ties
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates
from engine.stats.measures import Measure
from engine.stats.source import Source

_PLAYED = f"(SELECT * FROM {powers.HELD} JOIN auction_seats USING (game_id, seat) WHERE face_score IS NOT NULL)"
_BONUS = rates.share("Points that came from the power", "point", "sum(greatest(score - face_score, 0))", "sum(score)")
_RESULTS = Counts(
    "results-without-powers", "Who would have won without them?",
    Rows("auction_games", "powers_decided IS NOT NULL", every_game=True), "game",
    Axis("Without powers", "powers_decided", {True: "Another result", False: "The same result"}, whole=True),
    caption="The same bids, scored without the powers. Players would have bid differently, too.",
)  # fmt: skip


def _shares(source: Source) -> Chart | None:
    groups = powers.groups(source, f"(SELECT *, sum(score) OVER (PARTITION BY game_id) AS total FROM {_PLAYED})")
    points = Measure("points", "Share of the table's points", "score", "total", "point")
    title, even = "What share of the points does each take?", (1 / source.rules.seats, "An even share")
    return each_game.means(source, "power-shares", title, "", groups, points, even)


def _powers_decided(rules: AuctionRules) -> View:
    """A share of the points means something only where a score is a sum of prizes, none of them a loss."""
    sums = rules.win == "total" and not (rules.has_losses or rules.score)
    return View(
        "powers-decided", "Do they matter", "Did the powers decide anything?", entries(rules)["powers_decided"],
        [_RESULTS, _shares] if sums else [_RESULTS], "This needs whole games, with every card and power written down.",
        [_BONUS] * sums, Rows(lambda _: _PLAYED, every_game=True),
    )  # fmt: skip


def applies(page: str, rules: AuctionRules) -> bool:
    return page in ("bids", "ties") or (page == "powers" and bool(rules.powers))


def tabs(page: str, rules: AuctionRules) -> list[Tab]:
    """All bid at once, so no tab asks about seats."""
    if page == "powers" and rules.powers:
        return [*powers.TABS, _powers_decided(rules).tab, *(hidden_powers.TABS if hidden(rules) else ())]
    return bids.tabs(rules) if page == "bids" else ties.tabs(rules) if page == "ties" else []


def miniatures(rules: AuctionRules) -> list[Miniature]:
    by_game = Amount.of("ties-by-game", "How much of each game was tied?", entries(rules)["ties"])
    found = [Miniature("bids", "obvious-bid", bids.by_pot(rules).charts[0]), Miniature("ties", "ties", by_game)]
    return [*found, powers.MINIATURE] if rules.powers and not rules.symmetric else found
