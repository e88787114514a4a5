"""A rule set's measures beside their aims, from people's games or from simulated ones."""

from collections.abc import Sequence

from engine.answers.fairness import powers_of
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.stats.aims import Aim, Gauge, aim_for, gauged, parts_of_wins
from engine.stats.intervals import Tally
from engine.stats.measures import POWER_GAP, REGISTER, SEAT_GAP, SKILL, Measure, tally_measures
from engine.stats.simulation import Match, Totals
from engine.stats.source import Source


def measures_of(rules: Rules, every: bool = False) -> dict[str, Measure]:
    """Those that a designer can aim at, fitted to the rule set. With `every`, the others follow."""
    entries = game_of(rules).findings.entries(rules)
    return {key: entries[key] for key in REGISTER if key in entries} | (entries if every else {})


def lines_of(rules: Rules) -> dict[str, Aim]:
    """Facedown's own lines. A measure that is a matter of taste has none."""
    return {key: Aim(*measure.line) for key, measure in measures_of(rules).items() if measure.line}


def aims_of(rules: Rules) -> dict[str, Aim]:
    """The designer's aims, and Facedown's lines for the rest."""
    return {key: aim for key, measure in measures_of(rules).items() if (aim := aim_for(rules, measure))}


def from_games(source: Source, every: bool = False) -> dict[str, Gauge]:
    """Without those that only bots can give."""
    rules, parts = source.rules, parts_of_wins(source)
    measures = [one for one in measures_of(rules, every).values() if one.given_by not in ("bots", "learner")]
    found = tally_measures(source, game_of(rules).summary_table, measures)
    return {one.key: gauged(rules, one, *parts.get(one.key, [found[one.key]])) for one in measures}


def skill_matches(rules: Rules) -> list[Match]:
    """Each plain bot against random play."""
    game = game_of(rules)
    others = {"random", "table", *(game.simulator.slow_bots() if game.simulator else game.bots)}
    return [Match.against(rules, bot, "random") for bot in game.bots if bot not in others]


def _places(rules: Rules, totals: Totals) -> list[Tally]:
    """At a table of two either seat may go first, so the first player's wins stand in for the seat's."""
    if rules.seats > 2:
        return [totals[f"share:{seat}"] for seat in range(rules.seats)]
    games, draws, won = totals.games, totals["draws"].x, totals["first_seat"]
    return [Tally(games, x + draws / 2, games, x + draws / 4, x + draws / 2, games) for x in (won.x, won.n - won.x)]


def from_totals(
    rules: Rules, totals: Totals, against_random: Sequence[Totals] = (), every: bool = False
) -> dict[str, Gauge]:
    """Without `minutes`. `skill` is there with the totals of `skill_matches`, and `depth` if `totals` tally it."""
    measures = measures_of(rules, every)
    tallies = {
        key: [totals[key]] for key, one in measures.items() if one.given_by in ("games", "rules") or totals[key].games
    }
    tallies[POWER_GAP.key] = [totals[f"power_share:{power}"] for power in powers_of(rules)]
    tallies[SEAT_GAP.key] = _places(rules, totals)
    if against_random:
        tallies[SKILL.key] = [max((played["wins:0"] for played in against_random), key=lambda wins: wins.value)]
    return {key: gauged(rules, measure, *tallies[key]) for key, measure in measures.items() if key in tallies}
