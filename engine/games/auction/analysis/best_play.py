"""What kept bid reviews say of many games: have the players not learnt the game, or has it one right answer?

Only each round's last bids count, even where a whole round was reviewed, so that all games are measured alike.
"""

import math
from typing import NamedTuple

from engine.answers.finding import Finding
from engine.answers.thresholds import concern, out_of
from engine.core.judged_bids import LAST_BIDS
from engine.core.words import count, percent
from engine.games.auction import AUCTION
from engine.games.auction.analysis.measures import rules_of
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import Measure, Words
from engine.stats.source import Source

ANCHOR = "best-play"
GIVEN_UP = rates.mean("Points given up a bid", "bid")
TIED = rates.share("Turns tied", "turn")
BEST_TIES = rates.share("Ties under best play", "turn")
ONE_GOOD = Measure(
    "one_answer", "Choices with one good bid", unit="choice", line=(0, 0.5), keys=("bids", "tie"),
    words=Words(
        "one-answer", "bids", ANCHOR, 72, "{} had one", "most positions have more than one good bid",
        "most positions have only one good bid", searchable=False, part_of="obvious-bids",
        lacking='no game\'s bids have been reviewed. Review them on the Bids page, or with "facedown solve --games"',
    ),
)  # fmt: skip
_OF_BLIND = Measure(
    "given_up", "Given up", unit="point", share=False, line=(0, 50),
    words=Words(
        "points-given-up", "bids", ANCHOR, 20, "they gave up {} points for every 100 that random bids would",
        "the players bid closer to best play than chance would", "the players have more to learn",
    ),
)  # fmt: skip
_EXTRA_TIES = Measure(
    "extra_ties", "Extra ties", unit="turn", share=False, signed=True, line=(-math.inf, 2), keys=("tie",),
    words=Words(
        "habitual-ties", "bids", ANCHOR, 35, "{} ties in 100 turns, against best play",
        "the players' habits add few ties, if any", "ties come from the players' habits more than from the rules",
        searchable=False, part_of="ties",
    ),
)  # fmt: skip
_GAIN = Measure(
    "learning", "Gain", share=False, signed=True,
    words=Words(
        "learning", "bids", ANCHOR, 25, "over {games} they gained {} points a bid",
        "the players are not getting much better", "the players are getting better",
        aside="That is against best play, from the first half of a player's games to the second.",
    ),
)  # fmt: skip
_FEWEST_TO_IMPROVE = 4

TURNS = f"solved_turns SEMI JOIN chosen USING (game_id) WHERE chosen AND cards_left <= {LAST_BIDS}"
_EACH = "count(*)"
_ONE_GOOD, _GIVEN_UP = ("count(*) FILTER (good = 1)", _EACH), ("100 * sum(cost)", "sum(blind_cost)")
_TIED_MORE = ("100 * sum(tied::INTEGER - tie_chance)", _EACH)


class ReviewTotals(NamedTuple):
    """`of_blind` is what was given up for every 100 points that random bids would have."""

    given_up: Tally
    blind: Tally
    of_blind: Tally
    one_good: Tally
    tied: Tally
    best_ties: Tally
    extra_ties: Tally


def _everyones_bids(source: Source) -> str:
    return f"{rates.own_rows(source, 'solved_bids')} WHERE choices > 1 AND cards_left <= {LAST_BIDS}"


def chosen_bids(source: Source) -> str:
    """SQL for the reviewed bids that were a choice. Bots' bids count only where no person made any."""
    return f"""(
        SELECT made.*, bot FROM (SELECT * FROM {_everyones_bids(source)}) made JOIN seats USING (game_id, seat)
        QUALIFY bot IS NULL OR bool_and(bot IS NOT NULL) OVER ()
    )"""


def seat_games(source: Source) -> str:
    """SQL for what each player gave up in each game, with the game's place among their reviewed ones."""
    return f"""
        SELECT game_id, player, bot, cost, bids,
            row_number() OVER (PARTITION BY player ORDER BY coalesce(date, stored_at::DATE), game_id) AS nth,
            count(*) OVER (PARTITION BY player) AS played
        FROM (SELECT game_id, seat, sum(cost) AS cost, count(*) AS bids FROM {_everyones_bids(source)} GROUP BY ALL)
        JOIN chosen_seats USING (game_id, seat) JOIN chosen USING (game_id)
    """


def totals(source: Source) -> ReviewTotals:
    bids = ("sum(cost)", _EACH), ("sum(blind_cost)", _EACH), _GIVEN_UP, _ONE_GOOD
    ties = ("count(*) FILTER (tied)", _EACH), ("sum(tie_chance)", _EACH), _TIED_MORE
    return ReviewTotals(*rates.several(source, chosen_bids(source), *bids), *rates.several(source, TURNS, *ties))


def _each_game(rows: str, x: str, n: str) -> str:
    return f"SELECT game_id, {x} AS x, {n} AS n FROM {rows} GROUP BY game_id"


def findings(source: Source) -> list[Finding]:
    if AUCTION.solver.obstacle(rules_of(source)) or len(set(rules_of(source).bids)) < 2:
        return []
    found, bids = totals(source), chosen_bids(source)
    one_answer = concern(source, ONE_GOOD, _each_game(bids, *_ONE_GOOD))
    if not found.one_good.games:
        return [one_answer.finding(source, found.one_good)]
    hindsight = f"That is in hindsight, late in the rounds of {count(found.one_good.games, 'reviewed game')}."
    tied = f"{out_of(found.tied, 'reviewed turn')} tied, where best play would tie on {percent(found.best_ties.value)}."
    return [
        one_answer.finding(source, found.one_good, hindsight),
        concern(source, _OF_BLIND, _each_game(bids, *_GIVEN_UP)).finding(source, found.of_blind, hindsight),
        concern(source, _EXTRA_TIES, _each_game(TURNS, *_TIED_MORE)).finding(source, found.extra_ties, tied),
        *learning(source, found.given_up),
    ]


def learning(source: Source, given_up: Tally) -> list[Finding]:
    """Each person's later games against their own earlier ones, so that a strong newcomer does not pass for growth."""
    rows = f"""(
        SELECT game_id, sign(played + 1 - 2 * nth) / 2 AS early,
            cost / bids - avg(cost / bids) OVER (PARTITION BY player) AS above_usual
        FROM ({seat_games(source)}) WHERE bot IS NULL AND played >= {_FEWEST_TO_IMPROVE}
    )"""
    [gain] = rates.several(source, rows, ("sum(early * above_usual)", "sum(early * early)"))
    if not gain.games or not given_up.x or not gain.value:
        return []
    # Any gain counts, and one of under half of what is given up is "not much". Measuring from each player's own mean
    # narrows the interval a little, which `among` allows for.
    much = given_up.value / 2
    asked = concern(source, _GAIN._replace(line=(-math.inf, much)))
    return [asked._replace(among=2, flattery=-much).finding(source, gain)]
