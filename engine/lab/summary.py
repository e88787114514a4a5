"""One simulation's results as plain numbers: what `facedown simulate --json` prints."""

from typing import Any

from engine.games.experiments.simulated_measures import simulated_measures
from engine.games.register import game_of, simulator_of
from engine.stats.measures import Measure
from engine.stats.simulation import Match, Totals


def measured(match: Match, totals: Totals) -> list[Measure]:
    """The measures of people's games that these games have."""
    return [m for m in simulated_measures(game_of(match.rules), match.rules) if totals[m.key].games]


def summary(match: Match, totals: Totals, seed: int) -> dict[str, Any]:
    seats = [
        {"bot": bot, "wins": round(totals[f"wins:{seat}"].x), "mean_score": totals[f"score:{seat}"].value}
        for seat, bot in enumerate(match.bots)
    ]
    measures = {}
    for measure in measured(match, totals):
        tally = totals[measure.key]
        _, low, high = measure.estimate(tally) or (None, None, None)
        measures[measure.key] = {"value": tally.value, "low": low, "high": high}
    return {
        "rules": match.rules.name,
        "seed": seed,
        "games": totals.games,
        "drawn": round(totals["draws"].x),
        "seats": seats,
        **simulator_of(match.rules).stats(totals),
        "measures": measures,
    }
