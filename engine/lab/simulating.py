"""One line-up of bots, told as people's games are."""

from dataclasses import replace
from typing import Any

from engine.answers.sections import Figure, Section
from engine.core.words import count, listed, number, percent
from engine.games.register import game_of, simulator_of
from engine.lab import experiment as ex
from engine.lab.experiment import Axes, Experiment, Played, simulated_measures
from engine.lab.forecasting import Gauges, skill
from engine.lab.running import Bench
from engine.lab.table_bot import TableCrowd
from engine.review.overview.aimed_measures import from_totals
from engine.stats.aims import Gauge
from engine.stats.simulation import Match, Totals

_ASIDE, _ASIDE_SECONDS = 40_000, 2
"""The most games for a side question, and its time on the plain referee."""


def simulation(match: Match) -> Experiment:
    def conclude(played: Played) -> list[Section]:
        totals, rules = played[match], match.rules
        wins = {f"{bot} in seat {seat + 1}": totals[f"wins:{seat}"] for seat, bot in enumerate(match.bots)}
        shares = listed(f"{name} won {percent(tally.value)}" for name, tally in wins.items())
        answer = f"Of {count(totals.games, 'game')} of {rules.name}, {shares}."
        if draws := totals["draws"].value:
            answer += f" {percent(draws) if draws >= 0.001 else 'Under 0.1%'} were drawn."
        figures = [
            Figure.of(m, totals[m.key]) for m in simulated_measures(game_of(rules), rules) if totals[m.key].games
        ]
        dots = ex.points(ex.WINS, ((name, "", tally) for name, tally in wins.items()))
        charts = ex.chart("simulated-wins", "How often does each seat win?", "", Axes("Seat", ex.WINS.label), dots)
        powers = [(key.partition(":")[2], "", t) for key, t in totals.tallies.items() if key.startswith("power:")]
        dots, axes = ex.points(ex.WINS, sorted(powers, key=lambda power: power[0])), Axes("Power", ex.WINS.label)
        caption = "Of the games in which it was held."
        charts += ex.chart("simulated-powers", "How often does each power win?", caption, axes, dots)
        return [Section("simulated", "How did the games go?", answer, figures, charts)]

    return Experiment([match], conclude)


def gauges(match: Match, totals: Totals, bench: Bench | None, crowd: TableCrowd | None) -> Gauges:
    """Every measure that these games have. With a bench, skill and the table bot's intervals get games of their own."""
    rules, found = match.rules, from_totals(match.rules, totals)
    if bench:
        seconds = None if simulator_of(rules).has_kernel(Match.among(rules, "random")) else _ASIDE_SECONDS
        bench = replace(bench, games=min(totals.games, _ASIDE), seconds=seconds)
        found = (crowd.widened([match], [found], bench)[0] if crowd else found) | skill([rules], bench)[0]
    for measure in simulated_measures(game_of(rules), rules):
        plain = Gauge(measure, measure.estimate(totals[measure.key]), [totals[measure.key]])
        found[measure.key] = found.get(measure.key, plain)._replace(measure=measure)
    return {key: gauge for key, gauge in found.items() if gauge.value is not None}


def seats(match: Match, totals: Totals) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for seat, bot in enumerate(match.bots):
        wins, score = totals[f"wins:{seat}"], totals[f"score:{seat}"]
        share, low, high = map(ex.WINS.shown, wins.share())
        rows.append((seat + 1, bot, number(wins.x), share, f"{low} to {high}", number(score.value, 2)))
    return rows


def summary(match: Match, totals: Totals, seed: int, measured: Gauges) -> dict[str, Any]:
    """What `facedown simulate --json` prints."""
    return {
        "rules": match.rules.name,
        "seed": seed,
        "games": totals.games,
        "drawn": round(totals["draws"].x),
        "seats": [
            {"bot": bot, "wins": round(totals[f"wins:{seat}"].x), "mean_score": totals[f"score:{seat}"].value}
            for seat, bot in enumerate(match.bots)
        ],
        **simulator_of(match.rules).stats(totals),
        "measures": {
            key: {"value": gauge.value, "low": low, "high": high}
            for key, gauge in measured.items()
            for _, low, high in [gauge.estimate or (None, None, None)]
        },
    }
