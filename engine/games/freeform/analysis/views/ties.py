"""How often is the highest bid shared?"""

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.core.words import percent, some_of
from engine.games.freeform.analysis.measures import TIES
from engine.games.freeform.analysis.views.bids import banded, named
from engine.stats import rates
from engine.stats.measures import tally_measures
from engine.stats.source import Source

QUESTION = "How often is the highest bid shared?"
_TURNS = rates.chosen_rows("freeform_turns")


def _by(source: Source, key: str, title: str, name: str, column: str) -> Chart | None:
    band = banded(source, "freeform_turns", column)
    found = rates.tallies(source, f"{_TURNS} WHERE {column} IS NOT NULL", {"_at": band}, "count(*) FILTER (tied)")
    if found.is_empty():
        return None
    found = found.select(named(found["_at"], band).alias(name), pl.all())
    table = rates.estimated(found, TIES, lambda row: f"{name} {row[name]}")
    behind = Behind(f"SELECT game_id FROM freeform_turns WHERE tied AND {band} = ?", ("_at",))
    return Chart(key, title, "", plots.lines(table, name, TIES.label, span=(0, 1)), table, behind)


def by_turn(source: Source) -> Chart | None:
    return _by(source, "ties-by-turn", "When do ties come?", "Turn", "turn")


def ties(source: Source) -> Section:
    tied = tally_measures(source, "freeform_games", [TIES])[TIES.key]
    if not tied.games:
        return Section("ties", QUESTION, 'These games record no bids. Add "turn" and "bid" columns to see their ties.')
    charts = [by_turn(source), _by(source, "ties-by-pot", "Which prizes are tied on?", "Prize", "pot")]
    answer = f"The highest bid was shared on {some_of(tied.x, tied.n, 'turn')} ({percent(tied.value)})."
    return Section("ties", QUESTION, answer, [Figure.of(TIES, tied)], [chart for chart in charts if chart])
