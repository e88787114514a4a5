"""The overview's questions."""

from engine.core.answers import Figure, Section
from engine.core.measures import measures_of, tally_measures
from engine.core.source import Source
from engine.games import game_of


def endings(source: Source) -> Section:
    game = game_of(source.rules)
    measures = measures_of(game, source.rules)
    tallies = tally_measures(source, game, measures)
    return Section("endings", "Did games end with a winner?", "", [Figure.of(m, tallies[m.key]) for m in measures])
