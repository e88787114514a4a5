"""The Waves of Fight."""

from engine.games.game import Game
from engine.games.waves.play import bots
from engine.games.waves.rules import explain, facts, referee, scoring
from engine.games.waves.rules.keys import WavesRules

WAVES = Game(
    title="The Waves of Fight",
    package=__name__,
    rules=WavesRules,
    built_in=("waves",),
    start=referee.start,
    read=referee.read,
    judge=scoring.judge,
    standings=facts.standings,
    explain=explain.explain,
    rulings=explain.RULINGS,
    tables=facts.TABLES,
    summary_table="waves_games",
    facts=facts.facts,
    bots=bots.BOTS,
    sample_bots=("greedy", "staller", "tactician"),
    score_unit="marker",
)
