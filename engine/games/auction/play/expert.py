"""The expert bot. Its arithmetic is imported on its first move, so that listing the bots costs nothing."""

from random import Random

from engine.core.referee import Bot
from engine.games.auction.play.bots import BOTS
from engine.games.auction.rules.referee import AuctionView

STAND_IN = "blocker"
"""The plain bot that does best at three players, as `python -m benchmarks.expert stand-in` shows."""


def expert(view: AuctionView, rng: Random) -> int:
    if view.rules.players > 2:
        return int(BOTS[STAND_IN].choose(view, rng))
    from engine.games.auction.solver.expert import choose

    return choose(view, rng)


EXPERT = Bot(
    "Reads its opponent's power and habits, and solves each round's last bids exactly. "
    f"With three or more players there is no exact answer, so it plays as the {STAND_IN}.",
    expert,
)
