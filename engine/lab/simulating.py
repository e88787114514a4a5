"""One line-up of bots, told as people's games are."""

from collections.abc import Sequence

from engine.answers.sections import Figure, Question, Section
from engine.core.rules import Rules
from engine.core.words import count, listed, percent
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import Axes, Experiment, Played
from engine.games.experiments.simulated_measures import rate
from engine.games.register import game_of
from engine.lab.sampling import sample_size, sample_source
from engine.lab.summary import measured
from engine.review.game.closeness import closeness, decided
from engine.stats.simulation import Match, Totals

_WON = rate("wins", "Games won")


def simulation(match: Match) -> Experiment:
    def conclude(played: Played) -> list[Section]:
        totals, rules = played[match], match.rules
        wins = {f"{bot} in seat {seat + 1}": totals[f"wins:{seat}"] for seat, bot in enumerate(match.bots)}
        shares = listed(f"{name} won {percent(tally.value)}" for name, tally in wins.items())
        answer = f"Of {count(totals.games, 'game')} of {rules.name}, {shares}."
        if draws := totals["draws"].value:
            answer += f" {percent(draws) if draws >= 0.001 else 'Under 0.1%'} were drawn."
        figures = [Figure.of(measure, totals[measure.key]) for measure in measured(match, totals)]
        dots = ex.points(_WON, ((name, "", tally) for name, tally in wins.items()))
        charts = ex.chart("simulated-wins", "How often does each seat win?", "", Axes("Seat", _WON.label), dots)
        powers = [(key.partition(":")[2], "", t) for key, t in totals.tallies.items() if key.startswith("power:")]
        dots, axes = ex.points(_WON, sorted(powers, key=lambda power: power[0])), Axes("Power", _WON.label)
        caption = "Of the games in which it was held."
        charts += ex.chart("simulated-powers", "How often does each power win?", caption, axes, dots)
        return [Section("simulated", "How did the games go?", answer, figures, charts)]

    return Experiment([match], conclude)


def topics(rules: Rules) -> dict[str, Sequence[Question]]:
    """The questions of each review page that applies to a rule set."""
    pages = game_of(rules).pages
    views = ("bids", "ties", "powers", "modifiers")
    found = {page: [tab.question for tab in pages.tabs(page, rules)] for page in views if pages.applies(page, rules)}
    return {**found, "closeness": [closeness, decided]}


def reviewed(match: Match, totals: Totals, seed: int, topic: str) -> tuple[int, list[Section]]:
    """A review page's answers for a run's first games, and how many those are."""
    games = min(totals.games, sample_size(match, totals["turns"].value))
    with sample_source(match, games, seed) as source:
        return games, [section for question in topics(match.rules)[topic] if (section := question(source))]
