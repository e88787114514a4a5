"""The solver's time and memory, beside SciPy's `linprog` and OpenSpiel's `value_iteration`.

Each measurement has a process of its own, so that its peak memory is its own. Compiling is not timed.
"""

import argparse
import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from engine.core.judged_bids import Effort, NoExactAnswer
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.solver import budget, sweep
from engine.games.auction.solver.position import NOTHING, Position, worth
from engine.rulesets.catalogue import built_in

_SCIPY_CALLS = 50_000
_POWERS = ("earth", "fire")
_T = TypeVar("_T")


class Solved(NamedTuple):
    value: float
    took: Effort


def alone(work: Callable[[], _T]) -> _T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work).result()


def _taken_since(started: float) -> Effort:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Effort(time.perf_counter() - started, peak if sys.platform == "darwin" else 1024 * peak)


def _shown(effort: Effort) -> str:
    return f"{effort.seconds:9.3f} s {effort.memory / 1e6:7,.0f} MB"


def gops(cards: int, tie: str) -> Position:
    numbers = tuple(range(1, cards + 1))
    return Position((numbers, numbers), tuple((card, card) for card in numbers), NOTHING, tie)


def solve(position: Position) -> Solved:
    sweep.solve([gops(7, "carry")])
    started = time.perf_counter()
    return Solved(sweep.value(position, sweep.solve([position])[0]), _taken_since(started))


def scipy_call() -> float:
    """The median seconds that SciPy takes over a random matrix game of four to seven bids."""
    from scipy.optimize import linprog

    rng, seconds = np.random.default_rng(1), []
    for size in (4, 5, 6, 7) * 150:
        game = 1 + rng.random((size, size))
        started = time.perf_counter()
        linprog(-np.ones(size), game, np.ones(size))
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def review_times(games: int) -> list[float]:
    from engine.review.game.bid_review import review
    from engine.review.sample_games import bot_games

    sweep.solve([gops(7, "carry")])
    seconds = []
    for record in bot_games(built_in()["mana"], games):
        started = time.perf_counter()
        review(record)
        seconds.append(time.perf_counter() - started)
    return seconds


def mana_rounds(dealt: int) -> dict[str, Position]:
    """Cards of equal worth shrink the table, so a pile with none is the hardest kind."""
    rules, rng = built_in()["mana"], Random(1)
    assert isinstance(rules, AuctionRules)
    unlike = list({worth(rules, _POWERS, [card]): card for card in rules.deck}.values())

    def deal(deck: Sequence[Card]) -> Position:
        return Position.of(rules, _POWERS, [rules.full_hand] * 2, rng.sample(deck, rules.pile_size))

    hardest = max((deal(unlike) for _ in range(50)), key=budget.estimate)
    return {"no two cards alike": hardest} | {f"dealt pile {n + 1}": deal(rules.deck) for n in range(dealt)}


def value_iteration(cards: int) -> Solved:
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("goofspiel", {"num_cards": cards, "returns_type": "point_difference"})
    started = time.perf_counter()
    values = value_iteration(game, -1, 1e-6)
    start = game.new_initial_state()
    # OpenSpiel scores a player's points less the mean of both, which is half of the margin.
    value = 2 * sum(chance * values[str(start.child(card))] for card, chance in start.chance_outcomes())
    return Solved(value, _taken_since(started))


def _review(options: argparse.Namespace) -> None:
    seconds = alone(partial(review_times, options.games))
    print(f"The last seven bids of all three rounds, over {options.games} Mana games:")
    print(f"  median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def _round(options: argparse.Namespace) -> None:
    call = alone(scipy_call)
    print(f"A SciPy call takes {1e6 * call:,.0f} µs, so {_SCIPY_CALLS:,} take {_SCIPY_CALLS * call:.0f} s.")
    print(f"{'A whole Mana round':22}{'measured':>22}{'estimated':>23}{'in SciPy calls':>16}")
    for name, position in mana_rounds(options.piles).items():
        took = alone(partial(solve, position)).took
        print(f"  {name:20}{_shown(took)} {_shown(budget.estimate(position))}{took.seconds / call:16,.0f}")


def _gops(options: argparse.Namespace) -> None:
    limits = Effort(60 * options.minutes, 1e9 * options.gigabytes)
    print(f"{'GOPS':22}{'measured':>22}{'estimated':>23}")
    for tie in ("discard", "carry"):
        for cards in range(8, 16):
            position, name = gops(cards, tie), f"{cards} cards, {tie}"
            estimate = budget.estimate(position)
            try:
                estimate.check(limits)
            except NoExactAnswer:
                print(f"  {name:20}{'over the limits':>22} {_shown(estimate)}")
                break
            print(f"  {name:20}{_shown(alone(partial(solve, position)).took)} {_shown(estimate)}")


def _openspiel(options: argparse.Namespace) -> None:
    if missing := [name for name in ("pyspiel", "cvxpy", "ecos") if not find_spec(name)]:
        raise SystemExit(f'{", ".join(missing)}: not installed. Run: pip install -e ".[bench]"')
    print(f"{'GOPS, ties discarded':22}{'OpenSpiel':>22}{'Facedown':>23}{'times as long':>16}")
    for cards in range(3, options.openspiel_cards + 1):
        theirs, ours = alone(partial(value_iteration, cards)), alone(partial(solve, gops(cards, "discard")))
        if abs(theirs.value - ours.value) > 1e-4:
            raise SystemExit(f"At {cards} cards the values differ: {theirs.value} and {ours.value}.")
        ratio = theirs.took.seconds / ours.took.seconds
        print(f"  {f'{cards} cards':20}{_shown(theirs.took)} {_shown(ours.took)}{ratio:16,.0f}")


def main() -> None:
    parts = {"review": _review, "round": _round, "gops": _gops, "openspiel": _openspiel}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"only these of: {', '.join(parts)}")
    parser.add_argument("--games", type=int, default=20, help="games to review")
    parser.add_argument("--piles", type=int, default=3, help="dealt piles to solve whole, beside the hardest")
    parser.add_argument("--minutes", type=float, default=10, help="the longest GOPS to try, by its estimate")
    parser.add_argument("--gigabytes", type=float, default=8, help="the largest GOPS to try, by its estimate")
    parser.add_argument("--openspiel-cards", type=int, default=4, help="the largest GOPS for OpenSpiel")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    print(f"{sweep.threads()} threads")
    for name in options.parts or parts:
        parts[name](options)
        print(flush=True)


if __name__ == "__main__":
    main()
