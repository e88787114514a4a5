"""The findings that only auction games have: obvious bids, readable powers and a favoured one."""

from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl

from engine.answers.fairness import favoured_power
from engine.answers.finding import EXAMPLES, Finding
from engine.answers.thresholds import concern
from engine.core.words import percent
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.hidden import readings
from engine.games.auction.analysis.measures import deck_keys, pot_axis, rules_of
from engine.games.auction.analysis.measures import entries as entries
from engine.stats import rates
from engine.stats.measures import Measure, Words
from engine.stats.source import Source

FREE = rates.Rows("bids", "NOT forced", own=True)
FAVOURITE = Measure(
    "obvious_bids", "Bids that were the pot's favourite", unit="bid",
    words=Words(
        "obvious-bids", "bids", "obvious-bid", 75, "{} were the pot's favourite", "there is no one obvious bid",
        "most pots have one obvious bid", lacking="that takes the bids of about 6 games",
        aside="A pot's favourite is the bid made on it most. Few games always make some bid look popular.",
    ),
)  # fmt: skip
READ_EARLY = Measure(
    "readable_powers", "Powers readable early", unit="power", line=(0, 0.5),
    words=Words(
        "readable-powers", "powers", "readable", 50, "{} could be read by {it}", "powers stay hidden for a while",
        "hidden powers are given away early",
        aside=f"Read means that an opponent could be {percent(readings.SURE)} sure of it from the bids alone.",
    ),
)  # fmt: skip


def _flattery(made: pl.DataFrame) -> float:
    """A few games always fit themselves, so each half of the games has its favourites tried on the other half."""
    favourites = made.sort("times", "bid", descending=[True, False]).unique(["half", "pot"], keep="first")
    tried = made.join(favourites.select("pot", "bid", half=1 - pl.col("half")), on=["half", "pot", "bid"])
    fitted = made.group_by("pot", "bid").agg(pl.sum("times")).group_by("pot").agg(pl.max("times"))
    return float(sum(fitted["times"]) - sum(tried["times"])) / max(sum(made["times"]), 1)


def obvious_bid(source: Source) -> Finding:
    """It counts the strongest cell in each column of the Bids page's heat map."""
    rules, pot = rules_of(source), pot_axis(rules_of(source)).sql
    free = f"SELECT game_id, {pot} AS pot, bid FROM {FREE.sql(source)}"
    made = source.query(
        f"""
        WITH made AS ({free}) SELECT half, pot, bid, count(*) AS times FROM made
        JOIN (SELECT game_id, row_number() OVER (ORDER BY game_id) % 2 AS half FROM (SELECT DISTINCT game_id FROM made))
        USING (game_id) GROUP BY ALL
        """
    )
    ranked = made.group_by("pot", "bid").agg(pl.sum("times")).sort("times", "bid", descending=[True, False])
    usual = " ".join(f"WHEN {at:d} THEN {bid:d}" for at, bid, _ in ranked.unique("pot", keep="first").rows())
    hit = f"bid = CASE {pot} {usual} END" if usual else "false"
    chance = max(Counter(rules.bids).values()) / len(rules.bids)
    line = min(max(0.5, chance + (1 - chance) / 3), 0.99)
    measure = FAVOURITE._replace(x=f"count_if({hit})", n="count(*)", line=(0, line), keys=("bids", *deck_keys(rules)))
    asked = concern(source, measure, FREE.each_game(source, measure))
    asked = asked._replace(flattery=min(_flattery(made), 0.99 - line))
    return asked.finding(source, FREE.tallies(source, measure)[0], *FREE.notes(source))


def readable_powers(source: Source, beliefs: readings.Beliefs) -> Finding:
    rules = rules_of(source)
    turn, keys = readings.early(rules), ("powers_public", "symbols_per_card" if rules.cards is None else "cards")
    asked = concern(source, READ_EARLY._replace(keys=keys))._replace(subject=f"turn {turn}{beliefs.said}")
    finding = asked.finding(source, readings.read_by(beliefs, turn))
    soonest = beliefs.plays.ids[np.argsort(beliefs.readable_from.sum(axis=1), kind="stable")[:EXAMPLES]]
    return finding if finding.strength == "none" else replace(finding, games=tuple(soonest.tolist()))


def findings(source: Source) -> list[Finding]:
    rules = rules_of(source)
    found = [obvious_bid(source)] if len(set(rules.bids)) > 1 else []
    if rules.powers:
        found.append(replace(favoured_power(source), keys=entries(rules)["power_gap"].keys))
    if readings.hidden(rules) and (beliefs := readings.read(source)):
        found.append(readable_powers(source, beliefs))
    return found + best_play.findings(source)
