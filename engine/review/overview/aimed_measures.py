"""The measures that a designer can aim at: which a rule set has, their aims, and what games gave.

Findings, Compare, the lab and advice all read them here.
"""

from collections.abc import Mapping, Sequence

from engine.answers.fairness import powers_of
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.stats.aims import POWER_GAP, SEAT_GAP, SKILL, Aim, Certainty, Gauge, Lines, gauged, own_aims, parts_of_wins
from engine.stats.intervals import Tally
from engine.stats.measures import Measure, tally_measures
from engine.stats.simulation import Match, Totals
from engine.stats.source import Source

KEYS = (
    "draws", "void_rounds", "cards_lost", "ties", "runaways", "dead_modifiers", "power_gap", "seat_gap", "minutes",
    "turns", "skill",
)  # fmt: skip
_LINES = {"draws": (0, 0.1), "power_gap": (0, 0.1), "seat_gap": (0, 0.1)}


def certainties(rules: Rules) -> dict[str, Certainty]:
    """What follows from the rules, and needs no games."""
    return {one.measure.key: one for one in game_of(rules).findings.certainties(rules)}


def measures_of(rules: Rules) -> dict[str, Measure]:
    game = game_of(rules)
    found = [*(one.measure for one in certainties(rules).values()), *game.measures(rules), SEAT_GAP]
    # Without a referee, the powers are whatever the sheet names.
    found += [POWER_GAP] if powers_of(rules) or not game.refereed else []
    found += [SKILL] if game.simulator else []
    by_key = {measure.key: measure for measure in found}
    return {key: by_key[key] for key in KEYS if key in by_key}


def _lines(rules: Rules) -> Lines:
    skill = {SKILL.key: (1 / rules.seats + 0.1, 1)} if game_of(rules).simulator else {}
    return {**_LINES, **skill, **game_of(rules).findings.lines(rules)}


def lines_of(rules: Rules) -> dict[str, Aim]:
    """Facedown's own lines. A measure that is a matter of taste has none."""
    lines = _lines(rules)
    return {key: Aim(*lines[key]) for key in measures_of(rules) if key in lines}


def aims_of(rules: Rules) -> dict[str, Aim]:
    """The designer's aims, and Facedown's lines for the rest."""
    aims = lines_of(rules) | own_aims(rules)
    return {key: aims[key] for key in measures_of(rules) if key in aims}


def from_tallies(rules: Rules, tallies: Mapping[str, Sequence[Tally]]) -> dict[str, Gauge]:
    lines, certain = _lines(rules), certainties(rules).values()
    measures = measures_of(rules).items()
    return {key: gauged(rules, measure, tallies[key], lines, certain) for key, measure in measures if key in tallies}


def from_games(source: Source) -> dict[str, Gauge]:
    """Every measure of the rule set but `skill`, which only bots can give."""
    summed = [measure for measure in measures_of(source.rules).values() if measure.x]
    tallies = tally_measures(source, game_of(source.rules).summary_table, summed)
    return from_tallies(source.rules, {key: [tally] for key, tally in tallies.items()} | parts_of_wins(source))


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


def from_totals(rules: Rules, totals: Totals, against_random: Sequence[Totals] = ()) -> dict[str, Gauge]:
    """Every measure but `minutes`. `skill` is there if the totals of `skill_matches` are given."""
    tallies = {key: [totals[key]] for key in KEYS if key not in ("minutes", SKILL.key)}
    tallies[POWER_GAP.key] = [totals[f"power_share:{power}"] for power in powers_of(rules)]
    tallies[SEAT_GAP.key] = _places(rules, totals)
    if against_random:
        tallies[SKILL.key] = [max((played["wins:0"] for played in against_random), key=lambda wins: wins.value)]
    return from_tallies(rules, tallies)
