"""The expert bot. Its arithmetic is imported on its first move, so that listing the bots costs nothing."""

from random import Random

from engine.core.referee import Bot
from engine.games.auction.play.bots import BOTS
from engine.games.auction.rules.referee import AuctionView

STAND_IN = "blocker"
"""The plain bot that does best at three players, as `python -m benchmarks.expert stand-in` shows."""


def expert(view: AuctionView, rng: Random) -> int:
    from engine.games.auction.solver.expert import choose
    from engine.games.auction.solver.solving import obstacle

    return int(BOTS[STAND_IN].choose(view, rng)) if obstacle(view.rules) else choose(view, rng)


EXPERT = Bot(
    "Reads its opponent's power and habits, and solves each round's last bids exactly. "
    f"Where there is no exact answer, as with three or more players, it plays as the {STAND_IN}.",
    expert,
)
