"""The findings of freeform games, beyond those that every game has."""

from collections.abc import Mapping

from engine.answers.fairness import favoured_power, favoured_seat, powers_in
from engine.answers.finding import Finding
from engine.answers.thresholds import Aimed
from engine.games.freeform.analysis.measures import TIES
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats.aims import Certainty, gauged
from engine.stats.intervals import Tally
from engine.stats.measures import tally_measures
from engine.stats.source import Source

_TABLE = "freeform_games"
_LINES = {TIES.key: (0, 0.25)}
_TIES = Aimed(
    "ties", "too many turns tie", "too few turns tie", "ties are no nuisance", "the highest bid was shared on {}",
    "ties", "ties", 65,
)  # fmt: skip


def keys(rules: FreeformRules) -> dict[str, tuple[str, ...]]:
    return {}


def lines(rules: FreeformRules) -> dict[str, tuple[float, float]]:
    return dict(_LINES)


def certainties(rules: FreeformRules) -> list[Certainty]:
    return []


def ties(source: Source) -> Finding:
    tally = tally_measures(source, _TABLE, [TIES])[TIES.key]
    return _TIES.finding(source, _TABLE, gauged(source.rules, TIES, [tally], _LINES))


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    """Only about what the sheets record: many games have no powers, or no bids."""
    powers = [favoured_power(source)] if len(powers_in(source)) > 1 else []
    return [favoured_seat(source), *powers, *([ties(source)] if tallies[TIES.key].games else [])]
