"""Any other game: what was revealed and the result are kept as they were written, and nothing is checked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.referee import Score
from engine.games.freeform.rules import explain, facts, transcript
from engine.games.freeform.rules.keys import FreeformRules
from engine.games.freeform.rules.transcript import Transcript
from engine.games.game import Game

if TYPE_CHECKING:
    from engine.games import game_interface


class Freeform(Game[FreeformRules, Transcript]):
    @property
    def sheet(self) -> game_interface.SheetFormat[FreeformRules]:
        from engine.games.freeform.sheet import log

        return log

    @property
    def form(self) -> game_interface.Form[FreeformRules]:
        from engine.games.freeform.rules import editing

        return editing

    @property
    def counts(self) -> game_interface.Counts:
        from engine.games.freeform.analysis import stats

        return stats

    @property
    def pages(self) -> game_interface.Pages[FreeformRules]:
        from engine.games.freeform.analysis import pages

        return pages

    @property
    def findings(self) -> game_interface.Findings[FreeformRules]:
        from engine.games.freeform.analysis import freeform_findings

        return freeform_findings

    def merits(self, rules: FreeformRules, scores: Sequence[Score]) -> Sequence[Score]:
        return rules.merits(scores)


FREEFORM = Freeform(
    title="any other game",
    rules=FreeformRules,
    built_in=("freeform",),
    start=Transcript,
    read=transcript.read,
    judge=transcript.judge,
    standings=facts.standings,
    explain=explain.explain,
    rulings={},
    tables=facts.TABLES,
    summary_table="freeform_games",
    facts=facts.facts,
    bots={},
    sample_bots=(),
    score_unit="point",
    why_no_solver="Facedown does not know its rules",
    refereed=False,
)
