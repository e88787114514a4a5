"""The findings that only auction games have: powers, ties, obvious bids and runaway games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from engine.answers.fairness import favoured_power, favoured_seat
from engine.answers.finding import EXAMPLES, Finding
from engine.answers.thresholds import Aimed, Concern, out_of, tallies_by
from engine.core.words import percent
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.hidden import readings
from engine.games.auction.analysis.measures import LOST, POWERS_DECIDED, RUNAWAYS, TIES
from engine.games.auction.analysis.measures import certainties as certainties
from engine.games.auction.analysis.measures import lines as lines
from engine.games.auction.analysis.views import pots
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates
from engine.stats.aims import gauged
from engine.stats.intervals import Tally
from engine.stats.measures import Measure, each_game, tally_measures
from engine.stats.source import Source

FAVOURITE = rates.share("Bids that were the pot's favourite", "bid")
READ_EARLY = rates.share("Powers readable early", "power")
_TABLE = "auction_games"
_AIMED = {
    TIES: Aimed(
        "ties", "too many turns tie", "too few turns tie", "ties are no nuisance", "{} ended in a tie", "ties", "ties",
        65,
    ),
    LOST: Aimed(
        "cards-lost", "ties throw many cards away", "too few cards are lost", "ties do not cost too many cards",
        "{} went to nobody", "ties", "tie-cost", 70,
    ),
    RUNAWAYS: Aimed(
        "runaways", "one player often runs away with the game", "too few games are decided early",
        "runaways are no problem", "{} were decided with a fifth still to play", "games", "decided", 80,
    ),
}  # fmt: skip


def _deck_keys(rules: AuctionRules) -> tuple[str, ...]:
    return ("values",) if rules.cards is None else ("cards",)


def keys(rules: AuctionRules) -> dict[str, tuple[str, ...]]:
    """The keys that bear on each topic, and on each ruling."""
    return {
        "draws": ("tie", "win") if rules.win == "rounds" else ("tie",),
        "length": ("rounds", *_deck_keys(rules)),
        "turns": ("rounds", *_deck_keys(rules)),
        "ties": ("tie_break", "bids", "equal_bids"),
        "cards-lost": ("tie", "tie_break"),
        "runaways": ("rounds", "win" if rules.win == "rounds" else "tie"),
        "narrowed_tie": ("tie_bidders",),
    }


def _aimed(source: Source, measure: Measure, tallies: Mapping[str, Tally]) -> Finding:
    rules, words = pots.rules_of(source), _AIMED[measure]
    tally = (tallies if measure.key in tallies else tally_measures(source, _TABLE, [measure]))[measure.key]
    gauge = gauged(rules, measure, [tally], lines(rules), certainties(rules))
    usual = measure is TIES and not (gauge.aim and gauge.aim.own)
    aside = "The line is a little above what random bids from full hands would give." if usual else ""
    return words.finding(source, _TABLE, gauge, keys(rules)[words.topic], aside)


def ties(source: Source) -> Finding:
    return _aimed(source, TIES, {})


def cards_lost(source: Source) -> Finding:
    return _aimed(source, LOST, {})


def _flattery(made: pl.DataFrame) -> float:
    """A few games always fit themselves, so each half of the games has its favourites tried on the other half."""
    favourites = made.sort("times", "bid", descending=[True, False]).unique(["half", "pot"], keep="first")
    tried = made.join(favourites.select("pot", "bid", half=1 - pl.col("half")), on=["half", "pot", "bid"])
    fitted = made.group_by("pot", "bid").agg(pl.sum("times")).group_by("pot").agg(pl.max("times"))
    return float(sum(fitted["times"]) - sum(tried["times"])) / max(sum(made["times"]), 1)


def obvious_bid(source: Source) -> Finding:
    """It counts the strongest cell in each column of the Bids page's heat map."""
    rules, (recent, only_recent) = pots.rules_of(source), rates.latest(source, "These counts")
    free = f"SELECT game_id, {pots.capped(source)} AS pot, bid FROM {rates.own_rows(source, 'bids')} "
    free += f"WHERE NOT forced AND {recent}"
    made = source.query(
        f"""
        SELECT half, pot, bid, count(*) AS times FROM ({free})
        JOIN (SELECT game_id, row_number() OVER (ORDER BY game_id) % 2 AS half FROM chosen WHERE {recent} AND turns > 0)
        USING (game_id) GROUP BY ALL
        """
    )
    ranked = made.group_by("pot", "bid").agg(pl.sum("times")).sort("times", "bid", descending=[True, False])
    usual = " ".join(f"WHEN {pot:d} THEN {bid:d}" for pot, bid, _ in ranked.unique("pot", keep="first").rows())
    hit = f"bid = CASE pot {usual} END" if usual else "false"
    rows = f"SELECT game_id, '' AS name, count_if({hit}) AS x, count(*) AS n FROM ({free}) GROUP BY ALL"
    tally = tallies_by(source, rows).get("", Tally())
    chance = max(Counter(rules.bids).values()) / len(rules.bids)
    line = min(max(0.5, chance + (1 - chance) / 3), 0.99)
    concern = Concern(
        "obvious-bids", FAVOURITE, line, line + (1 - line) / 3,
        "most pots have one obvious bid", "there is no one obvious bid", "bids", "obvious-bid", 75,
        ("bids", *_deck_keys(rules)), rows, flattery=_flattery(made),
    )  # fmt: skip
    if not tally.games:
        return concern.finding(source, tally, "that takes the bids of about 6 games")
    aside = (
        "A pot's favourite is the bid made on it most. Few games always make some bid look popular, "
        "and the verdict allows for that."
    )
    counts = f"{out_of(tally, 'bid')} were the pot's favourite"
    return concern.finding(source, tally, counts, " ".join([aside, *only_recent]))


def idle_powers(source: Source) -> Finding:
    tally = tally_measures(source, _TABLE, [POWERS_DECIDED])[POWERS_DECIDED.key]
    concern = Concern(
        "idle-powers", POWERS_DECIDED, 0.1, 0.02, "powers make too little difference", "powers do change who wins",
        "powers", "powers-decided", 40, ("multiplier",), each_game(POWERS_DECIDED, _TABLE),
    )  # fmt: skip
    return concern.finding(source, tally, f"without them {out_of(tally, 'game')} would have ended otherwise")


def readable_powers(source: Source, beliefs: readings.Beliefs) -> Finding:
    rules = pots.rules_of(source)
    turn = readings.early(rules)
    tally = readings.read_by(beliefs, turn)
    concern = Concern(
        "readable-powers", READ_EARLY, 0.5, 0.75, "hidden powers are given away early",
        "powers stay hidden for a while", "powers", "readable", 50,
        ("powers_public", "symbols_per_card" if rules.cards is None else "cards"),
    )  # fmt: skip
    counts = f"{out_of(tally, 'power')}{beliefs.said} could be read by turn {turn}"
    aside = f"Read means that an opponent could be {percent(readings.SURE)} sure of it from the bids alone."
    finding = concern.finding(source, tally, counts, aside)
    soonest = beliefs.plays.ids[np.argsort(beliefs.readable_from.sum(axis=1), kind="stable")[:EXAMPLES]]
    return finding if finding.strength == "none" else replace(finding, games=tuple(soonest.tolist()))


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    rules = pots.rules_of(source)
    found = [favoured_seat(source), _aimed(source, RUNAWAYS, tallies), _aimed(source, LOST, tallies)]
    if len(set(rules.bids)) > 1:
        found += [_aimed(source, TIES, tallies), obvious_bid(source)]
    if rules.powers:
        uneven = ("cards", "multipliers", *(key for key in ("tie_break", "score", "refund") if getattr(rules, key)))
        powers = replace(favoured_power(source), keys=() if rules.symmetric else uneven)
        found += [powers, idle_powers(source)]
    if readings.hidden(rules) and (beliefs := readings.read(source)):
        found.append(readable_powers(source, beliefs))
    return found + best_play.findings(source)
