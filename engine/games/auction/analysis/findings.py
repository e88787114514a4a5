"""The findings that only auction games have: powers, ties, obvious bids and runaway games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from engine.answers.fairness import favoured_power, favoured_seat
from engine.answers.findings import Finding
from engine.answers.thresholds import Concern, flagged, latest, out_of, tallies_by
from engine.core.words import percent
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.hidden import readings
from engine.games.auction.analysis.measures import LOST, POWERS_DECIDED, TIES
from engine.games.auction.analysis.measures import certainties as certainties
from engine.games.auction.analysis.measures import lines as lines
from engine.games.auction.analysis.random_baseline import random_tie_rate
from engine.games.auction.analysis.views import bids, pots
from engine.games.auction.rules.keys import AuctionRules
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

_SHARE = rates.share("Share", "game")


def _deck_keys(rules: AuctionRules) -> tuple[str, ...]:
    return ("values",) if rules.cards is None else ("cards",)


def keys(rules: AuctionRules) -> dict[str, tuple[str, ...]]:
    """The keys that bear on the topics that every game has, and on each ruling."""
    return {"draws": ("tie",), "length": ("rounds", *_deck_keys(rules)), "narrowed_tie": ("tie_bidders",)}


def _powers(source: Source, rules: AuctionRules) -> Finding:
    finding = favoured_power(source)
    if rules.symmetric:
        deck = "The deck treats all powers alike"
        deck += "." if finding.strength == "none" else ", so any gap comes from luck or from how they were played."
    else:
        worths = sorted((rules.worth(rules.deck, power), power) for power in rules.powers)
        (least, poorest), (most, richest) = worths[0], worths[-1]
        deck = "The deck does not treat all powers alike"
        deck += f": it is worth {most:,} to {richest} and {least:,} to {poorest}." if most > least else "."
    bearing = () if rules.symmetric else ("cards", "multiplier")
    return replace(finding, text=f"{finding.text} {deck}", keys=bearing)


def _seats(source: Source) -> Finding:
    finding = favoured_seat(source)
    if finding.strength == "none":
        return replace(finding, text=f"{finding.text} The rules treat all seats alike.", weight=10)
    aside = "The rules treat all seats alike, so see whether the log tends to list the winner in one place."
    return replace(finding, text=f"{finding.text} {aside}")


def _ties(source: Source, rules: AuctionRules, tally: Tally) -> Finding:
    chance = random_tie_rate(rules)
    concern = Concern(
        "ties", TIES, chance + (1 - chance) * 0.01, chance + (1 - chance) * 0.1,
        "ties come up more often than chance would have them", "ties are not much more common than chance", "ties",
        "ties", 65, ("tie", "bids"), "SELECT game_id, tied AS shows FROM auction_games",
    )  # fmt: skip
    aside = f"Random bids would tie on {percent(chance)}."
    return concern.finding(source, tally, f"{out_of(tally, 'turn')} ended in a tie", aside)


def _cards_lost(source: Source, tally: Tally) -> Finding:
    concern = Concern(
        "cards-lost", LOST, 0.05, 0.12, "ties throw many cards away", "few cards are lost to ties", "ties", "tie-cost",
        70, ("tie",), "SELECT game_id, cards_discarded AS shows FROM auction_games",
    )  # fmt: skip
    return concern.finding(source, tally, f"{out_of(tally, 'card')} went to nobody", flagged(concern.line))


def _obvious_bids(source: Source, rules: AuctionRules) -> Finding:
    """The usual bid is learnt from half of the games and tried on the rest: a few games always fit themselves."""
    recent = latest(source, 500)
    rows = f"""
        WITH free AS MATERIALIZED (
            SELECT game_id, dense_rank() OVER (ORDER BY game_id) % 2 AS half, {pots.capped(source)} AS pot, bid
            FROM {bids.free_bids(source)} AND {recent.test}
        ),
        usual AS (
            SELECT 1 - half AS half, pot, first(bid ORDER BY times DESC, bid) AS usual
            FROM (SELECT half, pot, bid, count(*) AS times FROM free GROUP BY ALL) GROUP BY ALL
        )
        SELECT game_id, '' AS name, count(*) FILTER (bid = usual) AS x, count(*) AS n
        FROM free JOIN usual USING (half, pot) GROUP BY ALL
    """
    tally = tallies_by(source, rows).get("", Tally())
    chance = max(Counter(rules.bids).values()) / len(rules.bids)
    line = max(bids.OBVIOUS, chance + (1 - chance) / 3)
    concern = Concern(
        "obvious-bids", _SHARE, line, line + (1 - line) / 3,
        "most pots have one obvious bid", "there is no one obvious bid", "bids", "obvious-bid", 75,
        ("bids", *_deck_keys(rules)), f"SELECT game_id, x / n AS shows FROM ({rows})",
    )  # fmt: skip
    if not tally.games:
        return concern.finding(source, tally, "that takes the bids of about 6 games")
    counts = f"{out_of(tally, 'chosen bid')}{recent.said} matched the favourite bid for their pot in the other games"
    return concern.finding(source, tally, counts, f"Random bids would give {percent(chance)}. {flagged(concern.line)}")


def _runaways(source: Source) -> Finding:
    rows = (
        "SELECT game_id, '' AS name, 5 * (turns - decided_turn) >= turns AS x, 1 AS n, margin FROM chosen "
        "WHERE decided_turn IS NOT NULL"
    )
    tally = tallies_by(source, rows).get("", Tally())
    concern = Concern(
        "runaways", _SHARE, 0.2, 0.45, "one player often runs away with the game", "games seldom run away", "games",
        "closeness", 80, ("rounds", "tie"), f"SELECT game_id, margin AS shows FROM ({rows}) WHERE x",
    )  # fmt: skip
    counts = f"in {out_of(tally, 'game')} the winner could not be caught with a fifth of the turns still to play"
    return concern.finding(
        source, tally, counts if tally.games else "no game is known turn by turn to its end", flagged(concern.line)
    )


def _idle_powers(source: Source, tally: Tally) -> Finding:
    concern = Concern(
        "idle-powers", POWERS_DECIDED, 0.1, 0.02, "powers hardly ever change who wins", "powers do change who wins",
        "powers", "powers-decided", 40, ("multiplier",),
        "SELECT game_id, (NOT powers_decided)::INTEGER AS shows FROM auction_games",
    )  # fmt: skip
    counts = f"scored at face value, {out_of(tally, 'game')} would have had another result"
    return concern.finding(source, tally, counts, flagged(concern.line, "below"))


def _readable(source: Source, rules: AuctionRules) -> list[Finding]:
    if not (read := readings.read_early(source)):
        return []
    tally, games, said = read
    concern = Concern(
        "readable-powers", _SHARE, 0.5, 0.75, "hidden powers are given away early", "powers stay hidden for a while",
        "powers", "readable", 50, ("powers_public", "symbols_per_card" if rules.cards is None else "cards"),
    )  # fmt: skip
    counts = (
        f"from the bids alone, an opponent could be {percent(readings.SURE)} sure of {out_of(tally, 'power')}{said} "
        f"by turn {readings.early(rules)} of {len(rules.deck)}"
    )
    finding = concern.finding(source, tally, counts, flagged(concern.line))
    return [finding if finding.strength == "none" else replace(finding, games=games)]


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    rules = source.rules
    assert isinstance(rules, AuctionRules)
    found = [_seats(source), _runaways(source)]
    if len(set(rules.bids)) > 1:
        found += [_ties(source, rules, tallies[TIES.key]), _obvious_bids(source, rules)]
    if LOST.key in tallies:
        found.append(_cards_lost(source, tallies[LOST.key]))
    if rules.powers:
        found += [_powers(source, rules), _idle_powers(source, tallies[POWERS_DECIDED.key]), *_readable(source, rules)]
    return found + best_play.findings(source)
