"""What kept bid reviews say of many games: have the players not learnt the game, or has it one right answer?

Only each round's last bids count, even where a whole round was reviewed, so that all games are measured alike.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from engine.answers.finding import Finding
from engine.answers.thresholds import Concern, out_of
from engine.core.judged_bids import LAST_BIDS
from engine.core.words import count, number, percent
from engine.games.auction import AUCTION
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.aims import Aim
from engine.stats.intervals import Tally
from engine.stats.source import Source

ANCHOR = "best-play"
GIVEN_UP = rates.mean("Points given up a bid", "bid")
ONE_GOOD = rates.share("Choices with one good bid", "choice")
TIED = rates.share("Turns tied", "turn")
BEST_TIES = rates.share("Ties under best play", "turn")
_OF_BLIND = rates.mean("Given up", "point")
_EXTRA_TIES = rates.mean("Extra ties", "turn", signed=True)
_GAIN = rates.mean("Gain", "game", signed=True)
_FEWEST_TO_IMPROVE = 4

TURNS = f"solved_turns SEMI JOIN chosen USING (game_id) WHERE chosen AND cards_left <= {LAST_BIDS}"
ONE_ANSWER = Concern(
    "one-answer", ONE_GOOD, 0.5, 0.7, "most positions have only one good bid",
    "most positions have more than one good bid", "bids", ANCHOR, 72, ("bids", "tie"),
)  # fmt: skip
UNLEARNT = Concern(
    "points-given-up", _OF_BLIND, 50, 90, "the players have more to learn: they bid far from best play",
    "the players bid closer to best play than chance would", "bids", ANCHOR, 20,
)  # fmt: skip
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


def _hindsight(found: ReviewTotals) -> str:
    return f"That is in hindsight, late in the rounds of {count(found.one_good.games, 'reviewed game')}."


def one_answer(source: Source, found: ReviewTotals) -> Finding:
    concern = replace(ONE_ANSWER, rows=_each_game(chosen_bids(source), *_ONE_GOOD))
    if not found.one_good.games:
        how = 'Review them on the Bids page, or with "facedown solve --games"'
        return concern.finding(source, found.one_good, f"no game's bids have been reviewed. {how}")
    return concern.finding(source, found.one_good, f"{out_of(found.one_good, 'choice')} had one", _hindsight(found))


def findings(source: Source) -> list[Finding]:
    if AUCTION.solver.obstacle(pots.rules_of(source)) or len(set(pots.rules_of(source).bids)) < 2:
        return []
    found = totals(source)
    results = [one_answer(source, found)]
    if not found.one_good.games:
        return results
    if found.of_blind.games:
        concern = replace(UNLEARNT, rows=_each_game(chosen_bids(source), *_GIVEN_UP))
        lost = f"they gave up {number(found.of_blind.value, 0)} points for every 100 that random bids would"
        results.append(concern.finding(source, found.of_blind, lost, _hindsight(found)))
    return [*results, _habitual_ties(source, found), *learning(source, found.given_up)]


def _habitual_ties(source: Source, found: ReviewTotals) -> Finding:
    concern = Concern(
        "habitual-ties", _EXTRA_TIES, 2, 12, "ties come from the players' habits more than from the rules",
        "the players' habits add few ties, if any", "bids", ANCHOR, 35, ("tie",), _each_game(TURNS, *_TIED_MORE),
    )  # fmt: skip
    counts = f"{_EXTRA_TIES.shown(found.extra_ties.value)} ties in 100 turns, against best play"
    aside = (
        f"{out_of(found.tied, 'reviewed turn')} tied ({percent(found.tied.value)}), where best play would tie on "
        f"{percent(found.best_ties.value)}."
    )
    return concern.finding(source, found.extra_ties, counts, aside)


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
    # Measuring from each player's own mean narrows the interval a little, which `among` allows for.
    concern = Concern(
        "learning", _GAIN, 0, given_up.value / 2, "the players are getting better",
        "the players are not getting much better", "bids", ANCHOR, 25, among=2,
        harmless=Aim(-math.inf, given_up.value / 2),
    )  # fmt: skip
    counts = f"over {count(gain.games, 'game')} they gained {_GAIN.shown(gain.value)} points a bid"
    aside = "That is against best play, from the first half of a player's games to the second."
    return [concern.finding(source, gain, counts, aside)]
