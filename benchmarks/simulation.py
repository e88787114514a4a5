"""The simulator's games a second as a multiple of OpenSpiel's, its memory, and how long each study takes.

OpenSpiel plays random 13-card GOPS in its C++ loop, on one core. Each of our runs is timed between two of its runs.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial, reduce

import pyspiel

from engine.games.experiments.study import Mastered
from engine.games.register import GAMES, simulator_of, studies_of
from engine.lab.experiment import Answer
from engine.lab.running import PLENTY, SECONDS, Bench, cores
from engine.lab.studies import Asker
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

RULES = {**built_in()} | {
    "own waves": built_in()["waves"].changed(
        {
            "waves": ["highest hearts", "lowest spades", "highest sum", "lowest sum", "7s win"],
            "modifier": [{"name": "seal", "copies": 3, "does": ["change-suit", "prevent"]}],
        }
    )
}
# What is played, how many games at full size, and the least ratio that is aimed for.
CASES = (
    ("gops", ("random", "random"), 10_000_000, 156),
    ("mana", ("bluffer", "reader"), 3_000_000, 40),
    ("waves", ("tactician", "staller"), 1_000_000, 5),
    ("own waves", ("tactician", "staller"), 1_000_000, 2.5),
)
_MEMORY = """
import resource, sys
from engine.stats.simulation import Match
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
Bench(int(sys.argv[1])).play([Match(built_in()[sys.argv[2]], tuple(sys.argv[3:]))])
try:  # On Linux, getrusage would count the parent's peak too.
    peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) * 1024
except OSError:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak)
"""


def open_spiel(games: int) -> None:
    game = pyspiel.load_game("goofspiel", {"num_cards": 13})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)


def per_second(games: int, play: Callable[[int], object]) -> float:
    started = time.perf_counter()
    play(games)
    return games / (time.perf_counter() - started)


def ours(match: Match, threads: int, games: int) -> None:
    Bench(games, threads=threads).play([match])


def speed(size: float, runs: int) -> None:
    theirs = partial(per_second, max(round(20_000 * size), 1000), open_spiel)
    print(f"{'':32}{'cores':>6}{'games/s':>13}{'OpenSpiel':>11}{'ratio':>9}{'aim':>7}")
    for name, bots, games, aim in CASES:
        match = Match(RULES[name], bots).only("share:0")
        ours(match, 1, 1)
        for threads in dict.fromkeys((1, cores())):
            marks, rates = [theirs()], []
            for _ in range(runs):
                rates.append(per_second(round(games * size), partial(ours, match, threads)))
                marks.append(theirs())
            rate, mark = statistics.median(rates), statistics.median(marks)
            label = f"{name}: {', '.join(bots)}"
            print(f"{label:32}{threads:6}{rate:13,.0f}{mark:11,.0f}{rate / mark:9.3g}{aim:7g}", flush=True)


def memory(size: float) -> None:
    """The peak of a fresh process."""
    print("\nPeak memory")
    for name, bots, games, _ in CASES[:3]:
        many = round(3 * games * size)
        few, much = (
            int(subprocess.check_output([sys.executable, "-c", _MEMORY, str(n), name, *bots])) / 2**20
            for n in (many // 30, many)
        )
        print(f"{name:6}{many // 30:>11,} games{few:6.0f} MiB{many:>13,} games{much:6.0f} MiB{much / few:7.2f} times")


def studies() -> None:
    print("\nStudies, from the press to the answer")
    for game in (game for game in GAMES.values() if game.studies):
        rules = built_in()[game.rules.root]
        for study in (study for study in studies_of(rules).studies(rules) if Mastered() not in study.parts):
            started = time.perf_counter()
            asker = Asker(rules, simulator_of(rules).usual_bots(rules), {})
            answer = reduce(Answer.then, asker.study(study, Bench(PLENTY, seconds=SECONDS, parent=rules)))
            took = time.perf_counter() - started
            print(f"{rules.name:6}{study.key:10}{took:5.1f} s  {answer.sections[0].answer}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="speed, memory or studies. Default: all")
    parser.add_argument("--size", type=float, default=1, help="a share of the full number of games")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "speed": partial(speed, options.size, options.runs),
        "memory": partial(memory, options.size),
        "studies": studies,
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"There is no part called {min(unknown)}.")
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
