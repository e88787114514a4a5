"""What kept bid reviews say of many games: have the players not learnt the game, or has it one right answer?

Only each round's last bids count, even where a whole round was reviewed, so that all games are measured alike.
"""

import math

from engine.answers.finding import Finding
from engine.answers.thresholds import concern, judged, out_of
from engine.core.judged_bids import LAST_BIDS
from engine.core.words import count, percent
from engine.games.auction import AUCTION
from engine.games.auction.analysis.measures import rules_of
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import Measure, Words
from engine.stats.source import Source

ANCHOR = "best-play"
GIVEN_UP = rates.mean("Points given up a bid", "bid", "sum(cost)")
BLIND = rates.mean("Points that a random bid gives up", "bid", "sum(blind_cost)")
TIED = rates.share("Turns tied", "turn", "count_if(tied)")
BEST_TIES = rates.share("Ties under best play", "turn", "sum(tie_chance)")
ONE_GOOD = Measure(
    "one_answer", "Choices with one good bid", "count_if(good = 1)", "count(*)", "choice",
    line=(0, 0.5), keys=("bids", "tie"),
    words=Words(
        "one-answer", "bids", ANCHOR, 72, "{} had one", "most positions have more than one good bid",
        "most positions have only one good bid", searchable=False, part_of="obvious-bids",
        lacking='no game\'s bids have been reviewed. Review them on the Bids page, or with "facedown solve --games"',
    ),
)  # fmt: skip
_OF_BLIND = Measure(
    "given_up", "Given up", "100 * sum(cost)", "sum(blind_cost)", "point", share=False, line=(0, 50),
    words=Words(
        "points-given-up", "bids", ANCHOR, 20, "they gave up {} points for every 100 that random bids would",
        "the players bid closer to best play than chance would", "the players have more to learn",
    ),
)  # fmt: skip
_EXTRA_TIES = Measure(
    "extra_ties", "Extra ties", "100 * sum(tied::INTEGER - tie_chance)", "count(*)", "turn",
    share=False, signed=True, line=(-math.inf, 2), keys=("tie",),
    words=Words(
        "habitual-ties", "bids", ANCHOR, 35, "{} ties in 100 turns, against best play",
        "the players' habits add few ties, if any", "ties come from the players' habits more than from the rules",
        searchable=False, part_of="ties",
    ),
)  # fmt: skip
_GAIN = Measure(
    "learning", "Gain", "sum(early * above_usual)", "sum(early * early)", share=False, signed=True,
    words=Words(
        "learning", "bids", ANCHOR, 25, "over {games} they gained {} points a bid",
        "the players are not getting much better", "the players are getting better",
        aside="That is against best play, from the first half of a player's games to the second.",
    ),
)  # fmt: skip
_FEWEST_TO_IMPROVE = 4

TURNS = rates.Rows("solved_turns", f"chosen AND cards_left <= {LAST_BIDS}", every_game=True)


def _everyones_bids(source: Source) -> str:
    return f"{rates.own_rows(source, 'solved_bids')} WHERE choices > 1 AND cards_left <= {LAST_BIDS}"


def _chosen_bids(source: Source) -> str:
    """SQL for the reviewed bids that were a choice. Bots' bids count only where no person made any."""
    return f"""(
        SELECT made.*, bot FROM (SELECT * FROM {_everyones_bids(source)}) made JOIN seats USING (game_id, seat)
        QUALIFY bot IS NULL OR bool_and(bot IS NOT NULL) OVER ()
    )"""


BIDS = rates.Rows(_chosen_bids, every_game=True)


def seat_games(source: Source) -> str:
    """SQL for what each player gave up in each game, with the game's place among their reviewed ones."""
    return f"""
        SELECT game_id, player, bot, cost, bids,
            row_number() OVER (PARTITION BY player ORDER BY coalesce(date, stored_at::DATE), game_id) AS nth,
            count(*) OVER (PARTITION BY player) AS played
        FROM (SELECT game_id, seat, sum(cost) AS cost, count(*) AS bids FROM {_everyones_bids(source)} GROUP BY ALL)
        JOIN chosen_seats USING (game_id, seat) JOIN chosen USING (game_id)
    """


def findings(source: Source) -> list[Finding]:
    if AUCTION.solver.obstacle(rules_of(source)) or len(set(rules_of(source).bids)) < 2:
        return []
    one_good, given_up = BIDS.tallies(source, ONE_GOOD, GIVEN_UP)
    if not one_good.games:
        return [judged(source, ONE_GOOD, BIDS)]
    tied, best = TURNS.tallies(source, TIED, BEST_TIES)
    hindsight = f"That is in hindsight, late in the rounds of {count(one_good.games, 'reviewed game')}."
    ties = f"{out_of(tied, 'reviewed turn')} tied, where best play would tie on {percent(best.value)}."
    return [
        *(judged(source, measure, BIDS, hindsight) for measure in (ONE_GOOD, _OF_BLIND)),
        judged(source, _EXTRA_TIES, TURNS, ties),
        *learning(source, given_up),
    ]


def learning(source: Source, given_up: Tally) -> list[Finding]:
    """Each person's later games against their own earlier ones, so that a strong newcomer does not pass for growth."""
    rows = f"""(
        SELECT game_id, sign(played + 1 - 2 * nth) / 2 AS early,
            cost / bids - avg(cost / bids) OVER (PARTITION BY player) AS above_usual
        FROM ({seat_games(source)}) WHERE bot IS NULL AND played >= {_FEWEST_TO_IMPROVE}
    )"""
    [gain] = rates.Rows(rows, every_game=True).tallies(source, _GAIN)
    if not gain.games or not given_up.x or not gain.value:
        return []
    # Any gain counts, and one of under half of what is given up is "not much". Measuring from each player's own mean
    # narrows the interval a little, which `among` allows for.
    much = given_up.value / 2
    asked = concern(source, _GAIN._replace(line=(-math.inf, much)))
    return [asked._replace(among=2, flattery=-much).finding(source, gain)]
