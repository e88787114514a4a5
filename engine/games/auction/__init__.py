"""Mana and classic GOPS."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.games.auction.play import bots
from engine.games.auction.play.expert import EXPERT
from engine.games.auction.rules import explain, facts, referee, scoring
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.game import Game

if TYPE_CHECKING:
    from engine.games import game_interface
    from engine.games.adjusting import Adjustments


class Auction(Game[AuctionRules, AuctionState]):
    @property
    def sheet(self) -> game_interface.SheetFormat[AuctionRules]:
        from engine.games.auction.sheet import log

        return log

    @property
    def form(self) -> game_interface.Form[AuctionRules]:
        from engine.games.auction.rules import editing

        return editing

    @property
    def scorekeeping(self) -> game_interface.Scorekeeping[AuctionRules, AuctionState]:
        from engine.games.auction.play import scorekeeping

        return scorekeeping

    @property
    def tabletop(self) -> game_interface.Tabletop[AuctionRules]:
        from engine.games.auction.play import table

        return table

    @property
    def teaching(self) -> game_interface.Teaching[AuctionRules]:
        from engine.games.auction.teaching import lessons

        return lessons

    @property
    def counts(self) -> game_interface.Counts:
        from engine.games.auction.analysis import stats

        return stats

    @property
    def pages(self) -> game_interface.Pages[AuctionRules]:
        from engine.games.auction.analysis import pages

        return pages

    @property
    def findings(self) -> game_interface.Findings[AuctionRules]:
        from engine.games.auction.analysis import auction_findings

        return auction_findings

    @property
    def bulk(self) -> game_interface.BulkReferee[AuctionRules]:
        from engine.games.auction.sheet import bulk

        return bulk

    @property
    def power_inference(self) -> game_interface.PowerInference:
        from engine.games.auction.analysis.hidden import one_game

        return one_game

    @property
    def simulator(self) -> game_interface.Simulator[AuctionRules, AuctionState]:
        from engine.games.auction.lab import simulation

        return simulation

    @property
    def imitation(self) -> game_interface.Imitation:
        from engine.games.auction.play import imitation

        return imitation

    @property
    def learning(self) -> game_interface.Learning:
        from engine.games.auction.play import learning

        return learning

    @property
    def adjustments(self) -> Adjustments[AuctionRules]:
        from engine.games.auction.lab import adjustments

        return adjustments

    @property
    def studies(self) -> game_interface.Studies[AuctionRules, AuctionState]:
        from engine.games.auction.lab import studies

        return studies

    @property
    def solver(self) -> game_interface.Solver[AuctionRules]:
        from engine.games.auction.solver import solving

        return solving


AUCTION = Auction(
    title="Mana and GOPS",
    rules=AuctionRules,
    built_in=("mana", "mana-open", "mana-3p", "mana-air", "mana-air-3p", "gops", "gops-3p", "vultures"),
    start=referee.start,
    read=referee.read,
    judge=scoring.judge,
    standings=facts.standings,
    explain=explain.explain,
    rulings=explain.RULINGS,
    tables=facts.TABLES,
    summary_table="auction_games",
    facts=facts.facts,
    bots={**bots.BOTS, "expert": EXPERT},
    sample_bots=("matcher", "raiser", "blocker", "bluffer"),
    score_unit="point",
)
