"""Whether advice solves six problems in time, as judged by bots that its search did not use.

Each is asked with no games stored, and the first change that is offered is played by every other kind of plain bot.
"""

import argparse
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from engine.advice.advising import Advice, advise
from engine.advice.brief import brief_for
from engine.core.rules import Rules
from engine.games.auction.rules.keys import AuctionRules
from engine.lab.forecasting import Crowd
from engine.lab.running import Bench
from engine.lab.tournament import entrants
from engine.rulesets.catalogue import built_in
from engine.stats.aims import Aim
from engine.stats.simulation import Match
from engine.store.database import Store

MOST_SECONDS = 60


class Case(NamedTuple):
    rules: Rules
    most: Mapping[str, float]
    locked: tuple[str, ...] = ()


def stacked() -> Rules:
    """Mana, with fire on every one-symbol 3 and 5."""
    mana = built_in()["mana"]
    assert isinstance(mana, AuctionRules)
    cards = [f"{one.value} fire" if len(one.symbols) == 1 and one.value in (3, 5) else str(one) for one in mana.deck]
    return mana.changed({"name": "stacked", "cards": cards})


CASES = {
    "draws and void rounds": Case(built_in()["waves"], {"draws": 0.05, "void_rounds": 0.05}),
    "void rounds": Case(built_in()["waves"], {"void_rounds": 0.08}, ("nobody",)),
    "dead modifiers": Case(built_in()["waves"], {"dead_modifiers": 0.15}),
    "lost cards": Case(built_in()["mana"], {"cards_lost": 0.04}, ("tie",)),
    "three-player ties": Case(built_in()["mana-3p"], {"ties": 0.15}),
    "stacked deck": Case(stacked(), {"power_gap": 0.1}),
}


def asked(store: Store, case: Case, seed: int) -> tuple[Advice, float]:
    began = time.perf_counter()
    with store.read() as con:
        aims = {key: Aim(0, most, own=True) for key, most in case.most.items()}
        brief = brief_for(con, case.rules, aims or None, case.locked, seed)
    return advise(brief), time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed, failed = parser.parse_args().seed, []
    Bench(1).play([Match.among(built_in()[name], "random") for name in ("mana", "waves")])
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "games.duckdb")
        for name, case in CASES.items():
            advice, seconds = asked(store, case, seed)
            print(f"{name}: {seconds:.0f} s, {advice.tried:,} changes tried with {advice.crowd.said}")
            for change in advice.changes:
                print(f"  {change.text}")
            best = advice.changes[0].rules if advice.changes else case.rules
            for bot in (bot for bot in entrants(case.rules) if bot != advice.crowd.bot):
                before, after = Crowd(bot).glance([case.rules, best], Bench(40_000, seed + 99))
                print(
                    f"    {bot}: " + ", ".join(f"{key} {before[key].shown} to {after[key].shown}" for key in case.most)
                )
                if bot != "random" and any((after[key].value or 0) > most for key, most in case.most.items()):
                    failed.append(f"{name} with {bot}")
            failed += [f"{name} (too slow)"] * (seconds > MOST_SECONDS)
        fair, _ = asked(store, Case(built_in()["mana"], {}), seed)
        print(f"a fair deck: {fair.answer}")
        failed += ["a fair deck"] * any(problem.measure.key == "power_gap" for problem in fair.problems)
    if failed:
        raise SystemExit(f"Not solved: {', '.join(failed)}")


if __name__ == "__main__":
    main()
