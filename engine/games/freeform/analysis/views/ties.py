"""How often is the highest bid shared?"""

from typing import cast

import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.sections import Behind, Chart, Miniature, Section, Tab
from engine.answers.thresholds import judged
from engine.games.freeform.analysis.measures import TIES, entries
from engine.games.freeform.analysis.views.bids import banded, named
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "How often is the highest bid shared?"
_TURNS = rates.chosen_rows("freeform_turns")


def _by(source: Source, key: str, title: str, name: str, column: str) -> Chart | None:
    band = banded(source, "freeform_turns", column)
    found = rates.tallies(source, f"{_TURNS} WHERE {column} IS NOT NULL", {"_at": band}, "count(*) FILTER (tied)")
    if not found["x"].sum():
        return None
    found = found.select(named(found["_at"], band).alias(name), pl.all())
    table = rates.estimated(found, TIES, lambda row: f"{name} {row[name]}")
    behind = Behind(f"SELECT game_id FROM freeform_turns WHERE tied AND {band} = ?", ("_at",))
    few = each_game.few(source)
    figure = dot_plots.columns(table, name, "Count") if few else plots.lines(table, name, TIES.label)
    return Chart(key, title, "Each dot is a tie." if few else "", figure, table, behind)


def _by_game(source: Source) -> Chart | None:
    amount = each_game.share_of("ties-by-game", "How much of each game was tied?", TIES, "freeform_games")
    return each_game.distribution(source, amount, aim=each_game.band(source.rules, TIES))


def ties(source: Source) -> Section:
    finding = judged(source, entries(cast(FreeformRules, source.rules))["ties"])
    if not finding.tally.games:
        return Section("ties", QUESTION, 'These games record no bids. Add "turn" and "bid" columns to see their ties.')
    charts = [
        _by_game(source),
        _by(source, "ties-by-pot", "Which prizes are tied on?", "Prize", "pot"),
        _by(source, "ties-by-turn", "When do ties come?", "Turn", "turn"),
    ]
    return Section.judged("ties", QUESTION, finding, (), charts)


TAB = Tab("ties", "How often", ties, ("ties-by-game", "ties-by-pot", "ties-by-turn"))
MINIATURE = Miniature("ties", _by_game)
