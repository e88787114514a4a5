"""The findings of freeform games, beyond those that every game has."""

from collections.abc import Mapping

from engine.answers.findings import Finding
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats.aims import Certainty
from engine.stats.intervals import Tally
from engine.stats.source import Source


def keys(rules: FreeformRules) -> dict[str, tuple[str, ...]]:
    return {}


def lines(rules: FreeformRules) -> dict[str, tuple[float, float]]:
    return {}


def certainties(rules: FreeformRules) -> list[Certainty]:
    return []


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    return []
