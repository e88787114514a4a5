"""The Ties page: how often bids tie, where, what it costs, and what the rules around a tie did."""

from collections import Counter
from functools import lru_cache
from typing import cast

from engine.answers.each_game import Amount
from engine.answers.sections import Figure, Tab
from engine.answers.theme import ACCENT, AMBER, SKY, VERMILION, VIOLET
from engine.answers.views import Axis, Counts, Rates, Rows, Seen, View, wins
from engine.core.words import count, number, percent, some_of
from engine.games.auction import AUCTION
from engine.games.auction.analysis.measures import entries, pot_axis
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.experiments.random_baseline import random_games
from engine.stats import rates
from engine.stats.measures import Measure

TURNS, _NO_TURNS = Rows("turns"), "These games record no turns."
_POINTS_LOST = Measure(
    "points_lost", "Points lost to ties", "points_discarded", "points_turned", "point", table="auction_games"
)
_FATE = Axis.cases(
    "Fate", ("Won at once", "result = 'won' AND cards = 1", ACCENT), ("Won after a tie", "result = 'won'", AMBER),
    ("Split", "result = 'split'", SKY), ("Discarded", "true", VERMILION),
)  # fmt: skip
_SETTLED = Axis.cases(
    "Outcome", ("Stayed tied", "result <> 'won'", AMBER), ("By who trailed", "tie_break = 'trailing'", ACCENT),
    ("By a symbol in the pot", "tie_break = 'own'", ACCENT), ("By holding a power", "tie_break IS NOT NULL", ACCENT),
    ("Won as others cancelled", "cancelled > 0", VIOLET),
)  # fmt: skip
_SEATS = "(SELECT * FROM auction_seats JOIN chosen_seats USING (game_id, seat) WHERE face_score + lead IS NOT NULL)"
_BANDS = ["Never", "1 or 2 turns", "3 to 5 turns", "6 turns or more"]
_SAT_OUT = Axis("Sat out", "least(sat_out // 3, 2) + (sat_out > 0)::INTEGER", dict(enumerate(_BANDS)))
_SITTER_WINS = rates.share("Won by whoever sat out most", "game", "count_if(result = 'win')")
_SITTER_LEAD = rates.mean("Their lead over the others", "game", "sum(lead)", signed=True)


@lru_cache(maxsize=64)
def random_tie_rate(rules: AuctionRules) -> float:
    """Exact for two who spend every bid, if no tie is broken. Otherwise it is played out over some 20,000 turns."""
    if rules.players == 2 and rules.bids_are_spent and rules.ties_stand:
        return sum(copies**2 for copies in Counter(rules.bids).values()) / len(rules.bids) ** 2
    turns = [turn for end in random_games(AUCTION, rules, 40_000) for turn in cast(AuctionState, end).history]
    return sum(turn.result != "won" for turn in turns) / len(turns)


def _how_often(rules: AuctionRules) -> View:
    ties, tied = entries(rules)["ties"], rates.share("Turns tied", "turn", "count_if(result <> 'won')")

    def chance(_: object) -> tuple[float, str]:
        return random_tie_rate(rules), "Random play"

    charts = (
        Amount.of("ties-by-game", "How much of each game was tied?", ties, chance),
        Rates("ties-by-pot", "Which pots are tied over?", TURNS, tied, pot_axis(rules), reference=chance),
        Rates("ties-by-turn", "When in a round do ties come?", TURNS, tied, Axis("Turn", "turn"), reference=chance),
    )
    at_random = [lambda _: [Figure("In random play", percent(random_tie_rate(rules)), "under the same rules")]]
    return View("ties", "How often", "Are ties a spice or a nuisance?", ties, charts, _NO_TURNS, at_random, small=True)


def _cost(rules: AuctionRules) -> View:
    """Where cards can be worth less than nothing, a share of the points means nothing."""
    measures, settled = entries(rules), TURNS.where("result <> 'carried'")
    points = {"carry": [_POINTS_LOST, measures["points_carried"]], "discard": [_POINTS_LOST]}.get(rules.tie, [])
    return View(
        "tie-cost", "Cost", "What do ties cost?", measures["cards_lost"],
        [Counts("fate-of-points", "Where did the cards go?", settled, "card", _FATE, amount="sum(cards)")], _NO_TURNS,
        [] if rules.has_losses else points,
    )  # fmt: skip


def _longest(seen: Seen) -> str:
    longest, times = seen.table.row(-1)[:2]
    run = f"The longest run was {longest} ties in a row, {'once' if times == 1 else count(times, 'time')}."
    return run if longest > 1 else "No tie was followed by another."


_RUNS = View(
    "chains", "Runs", "How long do ties run, and on which bids?", _longest,
    [
        Counts(
            "tie-chains", "How many ties in a row?", TURNS.where("chain_ends"), "run", Axis("Ties in a row", "chain"),
            shape="columns", caption="Within one round.",
        ),
        Counts(
            "ties-by-bid", "Which bids meet?", Rows("bids", "result = 'tied'"), "tie", Axis("Bid", "bid"),
            shape="columns", caption="The bid that was shared.", amount="count(DISTINCT (game_id, round, turn))",
        ),
    ],
    "No turn of these games was tied.",
)  # fmt: skip


def _equal_bids(rules: AuctionRules) -> View:
    said = {}
    if rules.tie_break:
        broken = rates.share("Settled by a tie-break", "turn", "count_if(result = 'won' AND tie_break IS NOT NULL)")
        said[broken] = "A tie-break gave the pot"
    if rules.equal_bids == "cancel":
        said[rates.share("With cancelled bids", "turn", "count_if(cancelled > 0)")] = "Bids cancelled each other"

    def answer(seen: Seen) -> str:
        tallies = ((text, seen.tallies[measure.key]) for measure, text in said.items())
        return " ".join(f"{text} on {some_of(tally.x, tally.n, 'turn')}." for text, tally in tallies)

    return View(
        "equal-bids", "Tie-breaks" if rules.tie_break else "Cancelled bids", "What became of equal bids?", answer,
        [Counts("tie-breaks", "How were they settled?", TURNS.where(f"{_SETTLED.sql} >= 0"), "turn", _SETTLED)],
        "No equal bids have mattered in these games.", list(said), TURNS,
    )  # fmt: skip


def _about_sitters(seen: Seen) -> str:
    won, lead = seen.tallies[_SITTER_WINS.key], seen.tallies[_SITTER_LEAD.key]
    if not won.games:
        return "In no finished game has one player sat out more than the others yet."
    verdict = ("It goes with losing.", "Neither, as far as these games show.", "It goes with winning.")
    return (
        f"{rates.too_few(won.games) or verdict[rates.side(lead.mean(), 0) + 1]} Whoever sat out most won "
        f"{round(won.x):,} of {count(won.games, 'game')}, and ended {number(abs(lead.value))} "
        f"{'behind' if lead.value < 0 else 'ahead'} on average."
    )


_SITTING_OUT = View(
    "sitting-out", "Sitting out", "Is sitting out a tie good or bad?", _about_sitters,
    [wins("sitting-out-wins", "Do those who sit out win?", Rows(_SEATS, every_game=True), _SAT_OUT)],
    "This needs finished games with their bids.", [_SITTER_WINS, _SITTER_LEAD],
    Rows(
        lambda _: f"(FROM {_SEATS} QUALIFY rank() OVER (PARTITION BY game_id ORDER BY sat_out DESC) = 1 "
        "AND count(*) OVER (PARTITION BY game_id, sat_out) = 1)"
    ),
    ["How they bid may explain both."],
)  # fmt: skip


def tabs(rules: AuctionRules) -> list[Tab]:
    measures = entries(rules)
    applies = (
        (_how_often(rules), True),
        (_cost(rules), not measures["ties"].certain),
        (_RUNS, not measures["ties"].certain),
        (_equal_bids(rules), rules.tie_break or rules.equal_bids == "cancel"),
        (_SITTING_OUT, rules.some_sit_out),
    )
    return [view.tab for view, wanted in applies if wanted]
