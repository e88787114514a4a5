"""The measures that a designer can aim at: which a rule set has, their aims, and what games gave.

Findings, Compare, the lab and advice all read them here.
"""

from collections.abc import Mapping, Sequence

from engine.answers.fairness import powers_of
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.stats.aims import POWER_GAP, SEAT_GAP, SKILL, Aim, Certainty, Gap, Gauge, gap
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
    found += [POWER_GAP] if powers_of(rules) or game.simulator is None else []
    found += [SKILL] if game.simulator else []
    by_key = {measure.key: measure for measure in found}
    return {key: by_key[key] for key in KEYS if key in by_key}


def lines_of(rules: Rules) -> dict[str, Aim]:
    """Facedown's own lines. A measure that is a matter of taste has none."""
    lines = {**_LINES, "skill": (1 / rules.seats + 0.1, 1), **game_of(rules).findings.lines(rules)}
    return {key: Aim(*lines[key]) for key in measures_of(rules) if key in lines}


def aims_of(rules: Rules) -> dict[str, Aim]:
    """The designer's aims, and Facedown's lines for the rest."""
    own: Mapping[str, Sequence[float]] = getattr(getattr(rules, "notes", None), "aims", {})
    aims = lines_of(rules) | {key: Aim(low, high, own=True) for key, (low, high) in own.items()}
    return {key: aims[key] for key in measures_of(rules) if key in aims}


def _gauges(rules: Rules, tallies: Mapping[str, Sequence[Tally]]) -> dict[str, Gauge]:
    aims, certain, found = aims_of(rules), certainties(rules), {}
    for key, measure in measures_of(rules).items():
        if key in tallies:
            estimate = gap(tallies[key]) if isinstance(measure, Gap) else measure.estimate(tallies[key][0])
            found[key] = Gauge(measure, estimate, tallies[key], aims.get(key), certain.get(key))
    return found


def _parts_of_wins(source: Source) -> dict[str, list[Tally]]:
    """For each power, and each place counted from the first player. A draw is an equal part of a win."""
    found = source.query(
        f"""
        WITH tables AS (
            SELECT game_id, count(*) AS seats, count_if(result <> 'loss') AS winners FROM chosen_seats
            WHERE result IS NOT NULL GROUP BY ALL
        ),
        parts AS (
            SELECT power, (seat + seats - coalesce(first, 0)) % seats AS place,
                   (result <> 'loss')::INTEGER / winners AS part
            FROM chosen_seats JOIN tables USING (game_id) JOIN chosen USING (game_id)
        )
        SELECT power, place, {Tally.sql("part", "1")} FROM parts GROUP BY GROUPING SETS (power, place) ORDER BY ALL
        """
    ).to_dicts()
    by = {POWER_GAP.key: "power", SEAT_GAP.key: "place"}
    return {key: [Tally.of(row) for row in found if row[column] is not None] for key, column in by.items()}


def from_games(source: Source) -> dict[str, Gauge]:
    """Every measure of the rule set but `skill`, which only bots can give."""
    summed = [measure for measure in measures_of(source.rules).values() if measure.x]
    tallies = tally_measures(source, game_of(source.rules).summary_table, summed)
    return _gauges(source.rules, {key: [tally] for key, tally in tallies.items()} | _parts_of_wins(source))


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
    return _gauges(rules, tallies)
