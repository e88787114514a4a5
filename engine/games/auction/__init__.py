"""Mana and classic GOPS."""

from engine.games.auction.play import bots
from engine.games.auction.play.expert import EXPERT
from engine.games.auction.rules import explain, facts, referee
from engine.games.auction.rules.keys import AuctionRules
from engine.games.game import Game

AUCTION = Game(
    title="Mana and GOPS",
    package=__name__,
    rules=AuctionRules,
    built_in=("mana", "mana-open", "mana-3p", "mana-air", "mana-air-3p", "gops", "gops-3p"),
    start=referee.start,
    read=referee.read,
    judge=referee.judge,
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
