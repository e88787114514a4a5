"""How strong the expert is and how long it thinks, and which plain bot should stand in for it at three players."""

import argparse
import statistics
import time
from itertools import product
from random import Random

from engine.core.referee import play_out
from engine.games.auction.play.bots import BOTS
from engine.games.auction.play.expert import EXPERT, STAND_IN
from engine.games.auction.rules.referee import AuctionView
from engine.games.register import game_of
from engine.lab.running import Bench, cores
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import Tally
from engine.stats.simulation import Match

_TIMED_GAMES = 200


def _share(wins: Tally) -> str:
    share, low, high = wins.share()
    return f"{share:7.1%} ({low:.1%} to {high:.1%})"


def _moves(options: argparse.Namespace) -> None:
    """The first move of all includes importing the expert's arithmetic."""
    seconds: list[float] = []

    def timed(view: AuctionView, rng: Random) -> int:
        started = time.perf_counter()
        bid: int = EXPERT.choose(view, rng)
        seconds.append(time.perf_counter() - started)
        return bid

    print(f"{'One move':12}{'moves':>7}{'median':>12}{'slowest':>12}")
    for name in ("mana", "mana-air", "gops"):
        seconds.clear()
        for seed in range(5):
            rules = built_in()[name]
            play_out(game_of(rules).start(rules), [EXPERT._replace(choose=timed), BOTS["reader"]], Random(seed))
        print(f"  {name:10}{len(seconds):7}{1e3 * statistics.median(seconds):9.1f} ms{1e3 * max(seconds):9.0f} ms")


def _speed(options: argparse.Namespace) -> None:
    print(f"{_TIMED_GAMES} Mana games on {cores()} cores, with the start of the worker processes")
    for rival in ("random", "expert"):
        started = time.perf_counter()
        Bench(_TIMED_GAMES, options.seed).play([Match(built_in()["mana"], ("expert", rival))])
        print(f"  against {rival:8}{time.perf_counter() - started:6.1f} s", flush=True)


def _matches(options: argparse.Namespace) -> None:
    print(f"{options.games:,} games of {options.rules} against each bot: won, lost and mean margin")
    for rival in options.against:
        [totals] = Bench(options.games, options.seed).play([Match(built_in()[options.rules], ("expert", rival))])
        margin = totals["score:0"].value - totals["score:1"].value
        print(f"  {rival:10}{_share(totals['wins:0']):27}{totals['wins:1'].value:7.1%}{margin:+8.1f}", flush=True)


def _stand_in(options: argparse.Namespace) -> None:
    bench, pairs = Bench(2 * options.games, options.seed), list(product(BOTS, repeat=2))
    print(f"Games won in mana-3p, {bench.games:,} against each pair of plain bots. The stand-in is the {STAND_IN}.")
    for bot in BOTS:
        played = bench.play([Match(built_in()["mana-3p"], (bot, *pair)) for pair in pairs])
        print(f"  {bot:10}{_share(sum(played[1:], played[0])['wins:0'])}", flush=True)


def main() -> None:
    parts = {"moves": _moves, "speed": _speed, "matches": _matches, "stand-in": _stand_in}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"only these of: {', '.join(parts)}")
    parser.add_argument("--games", type=int, default=1000, help="games in each match")
    parser.add_argument("--against", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--rules", choices=("mana", "mana-open", "mana-air", "gops"), default="mana")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for name in options.parts or parts:
        parts[name](options)
        print(flush=True)


if __name__ == "__main__":
    main()
