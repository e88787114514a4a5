"""`facedown depth`."""

from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.advise import reporting
from engine.cli.output import print_json, print_table, say, warn
from engine.core.words import number, percent

if TYPE_CHECKING:
    from engine.lab.learning.depth import Depth


def depth(
    rules: options.RulesName = None,
    seed: Annotated[int, typer.Option("--seed", metavar="S", help="The same seed gives the same players.")] = 1,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Say which of a rule set's mechanics matter, to a bot that has taught itself to play. Up to two minutes."""
    from engine.lab.learning.depth import depth_report
    from engine.store import rule_sets
    from engine.store.database import Store

    if rules is None:
        raise typer.BadParameter("Name a rule set, such as mana or waves.", param_hint="--rules")
    with Store(db).read() as con:
        rule_set = options.find_rules(rule_sets.catalogue(con), rules)
    try:
        with reporting(f"Learning {rule_set.name}") as watch:
            for report in depth_report(rule_set, seed, watch):
                if not as_json and report.exploiter:
                    say(report.mechanics[-1].sentence if report.mechanics else f"{report.trust}\n")
    except KeyboardInterrupt:
        warn("Stopped. The answers so far are kept, and the next run goes on from them.")
        raise
    if as_json:
        print_json(report.as_json())
    else:
        _tables(report)


def _tables(report: "Depth") -> None:
    ranked = sorted(report.mechanics, key=lambda one: -one.worth.value)
    points = [[number(100 * end) for end in one.worth] for one in ranked]
    print_table(
        ["Mechanic", "Worth", "95% range", "Without it, a player"],
        [
            [one.name, value, f"{low} to {high}", one.text]
            for one, (value, low, high) in zip(ranked, points, strict=True)
        ],
        "Points of win rate lost without each mechanic",
    )
    print_table(
        ["Bot", "Wins", "95% range"],
        [
            [bot, percent(value), f"{percent(low)} to {percent(high)}"]
            for bot, (value, low, high) in report.ladder.items()
        ],
        "Plain bots against the learner, with draws shared",
    )
    value, low, high = map(percent, report.measures["depth"])
    say(
        f"\nDepth is {value} ({low} to {high}): how the learner fares against a copy that makes one choice in four at "
        "random. At 50%, choices do not matter."
    )
