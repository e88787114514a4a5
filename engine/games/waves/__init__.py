"""The Waves of Fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.games.game import Game
from engine.games.waves.play import bots
from engine.games.waves.rules import explain, facts, referee, scoring
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState

if TYPE_CHECKING:
    from engine.games import game_interface
    from engine.games.adjusting import Adjustments


class Waves(Game[WavesRules, WavesState]):
    @property
    def sheet(self) -> game_interface.SheetFormat[WavesRules]:
        from engine.games.waves.sheet import log

        return log

    @property
    def form(self) -> game_interface.Form[WavesRules]:
        from engine.games.waves.rules import editing

        return editing

    @property
    def scorekeeping(self) -> game_interface.Scorekeeping[WavesRules, WavesState]:
        from engine.games.waves.play import scorekeeping

        return scorekeeping

    @property
    def tabletop(self) -> game_interface.Tabletop[WavesRules]:
        from engine.games.waves.play import table

        return table

    @property
    def teaching(self) -> game_interface.Teaching[WavesRules]:
        from engine.games.waves.teaching import lessons

        return lessons

    @property
    def counts(self) -> game_interface.Counts:
        from engine.games.waves.analysis import stats

        return stats

    @property
    def pages(self) -> game_interface.Pages[WavesRules]:
        from engine.games.waves.analysis import pages

        return pages

    @property
    def findings(self) -> game_interface.Findings[WavesRules]:
        from engine.games.waves.analysis import wave_findings

        return wave_findings

    @property
    def simulator(self) -> game_interface.Simulator[WavesRules, WavesState]:
        from engine.games.waves.lab import simulation

        return simulation

    @property
    def imitation(self) -> game_interface.Imitation:
        from engine.games.waves.play import imitation

        return imitation

    @property
    def learning(self) -> game_interface.Learning:
        from engine.games.waves.play import learning

        return learning

    @property
    def adjustments(self) -> Adjustments[WavesRules]:
        from engine.games.waves.lab import adjustments

        return adjustments

    @property
    def studies(self) -> game_interface.Studies[WavesRules, WavesState]:
        from engine.games.waves.lab import studies

        return studies


WAVES = Waves(
    title="The Waves of Fight",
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
    why_no_solver="each hand is hidden, and there are too many deals to try",
)
