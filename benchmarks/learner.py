"""How well the learner plays, and how long it takes to learn, beside the aims. Shares count a draw as part of a win."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from random import Random
from unittest.mock import patch

import numpy as np

from engine.core.choosing import LEARNER, Weights
from engine.core.rules import Rules
from engine.games.learning.network import SHAPE
from engine.games.register import game_of, simulator_of
from engine.lab.learning import players
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match
from tests.games.random_rules import random_rules

MANA, WAVES = built_in()["mana"], built_in()["waves"]


def share(match: Match, games: int = 10_000) -> float:
    return Bench(games).play([match.only("share:0")])[0]["share:0"].value


def ladder(rules: Rules) -> dict[str, float]:
    """Each plain bot's share, with the learner in the other seats."""
    plain = [bot for bot in game_of(rules).bots if bot not in simulator_of(rules).slow_bots()]
    return {bot: share(Match.against(rules, bot, LEARNER)) for bot in plain}


def row(what: str, found: str, aim: str) -> None:
    print(f"| {what} | {found} | {aim} |", flush=True)


def timed(rules: Rules, parent: Rules | None = None) -> str:
    simulator_of(rules).kernel(Match.among(rules, "random"))
    clock, work = time.perf_counter(), time.process_time()
    players.learnt(rules, parent=parent)
    return f"{time.perf_counter() - clock:.1f} s, {time.process_time() - work:.1f} CPU-seconds"


def aims() -> None:
    for rules, least, change in ((WAVES, "60%", {"nobody": "nearest"}), (MANA, "75%", {"tie": "discard"})):
        row(f"Learning {rules.name}", timed(rules), "20 s")
        row("A change to it", timed(rules.changed(change), rules), "3 s")
        row("Against plain bots", ", ".join(f"{bot} {1 - its:.1%}" for bot, its in ladder(rules).items()), least)
        row("A fresh player trained to beat it", f"{share(players.exploiting(rules)):.1%}", "60% at most")
        copy = players.exploiting(rules, start=players.learnt(rules).weights)
        row("A copy of it trained so", f"{share(copy):.1%}", "")
    row("Against expert, 400 games", f"{share(Match.against(MANA, LEARNER, 'expert'), 400):.1%}", "35%")


def unseen() -> None:
    """Rule sets drawn over every key. No setting was chosen by them."""
    rng = Random("unseen")
    for root in ("mana", "waves") * 5:
        while players.why_no_learner(rules := random_rules(rng, root, wild=0)):
            continue
        bot, best = max(ladder(rules).items(), key=lambda rung: rung[1])
        changed = sum(value != built_in()[root].whole()[key] for key, value in rules.whole().items())
        what = f"{root} with {changed} keys changed, {rules.seats} players"
        row(what, f"{bot} {best:.1%}, a fresh player {share(players.exploiting(rules)):.1%}", f"{1 / rules.seats:.0%}")


def linear() -> None:
    """The same training with no hidden units, which leaves one weight for each feature of a move."""

    def without_hidden_units(seed: int) -> Weights:
        return tuple(np.zeros(SHAPE).ravel().tolist())

    with patch.object(players, "untaught", without_hidden_units), patch.object(players, "EFFORT", 0.3):
        flat = {rules: players.learnt(rules, seed=2) for rules in (WAVES, MANA)}
    for rules, player in flat.items():
        match = Match.among(rules, LEARNER).played_by(player, players.learnt(rules))
        row(f"A linear player against the network, {rules.name}", f"{share(match):.1%}", "")


def main() -> None:
    parts: dict[str, Callable[[], None]] = {"aims": aims, "linear": linear, "unseen": unseen}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="aims, linear or unseen. Default: all")
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - set(parts):
        parser.error(f"There is no part called {min(unknown)}.")
    with tempfile.TemporaryDirectory() as os.environ["FACEDOWN_CACHE"]:
        for name in names:
            parts[name]()


if __name__ == "__main__":
    main()
