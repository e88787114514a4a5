"""The findings of freeform games, beyond those that every game has."""

from engine.answers.fairness import favoured_power, powers_in
from engine.answers.finding import Finding
from engine.games.freeform.analysis.measures import entries as entries
from engine.stats.source import Source


def findings(source: Source) -> list[Finding]:
    """Only about what the sheets record: many games have no powers."""
    return [favoured_power(source)] if len(powers_in(source)) > 1 else []
