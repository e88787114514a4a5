"""`facedown advise`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, progress, say, warn
from engine.core.errors import RulesError
from engine.core.rule_set_notes import checked_aim
from engine.lab.watching import COMPILING, Watch

if TYPE_CHECKING:
    from engine.advice.advising import Advice

_END = r"\s*(\d+(?:\.\d+)?|\.\d+)\s*(%?)\s*"
_AIM = re.compile(rf"\s*(\w+)\s*={_END}\.\.{_END}")


@contextmanager
def reporting(task: str) -> Iterator[Watch]:
    """A progress bar. The wait for the compiler is said once, with or without a terminal."""
    tell = cache(warn)
    with progress(task) as show:
        yield lambda share, doing: tell(f"{doing}.") if doing == COMPILING else show(share)


def _aim(text: str) -> tuple[str, tuple[float, float]]:
    from engine.rulesets.note_checks import check_aim
    from engine.stats.measures import REGISTER

    if not (found := _AIM.fullmatch(text)):
        raise typer.BadParameter("Write a measure and its range, such as draws=0..0.05.", param_hint="--aim")
    measure, low, low_sign, high, high_sign = found.groups()
    scale = 100 if low_sign or high_sign else 1
    try:
        ends = checked_aim(measure, (float(low) / scale, float(high) / scale))
        if measure in REGISTER:
            check_aim(measure, ends)
    except RulesError as error:
        raise typer.BadParameter(error.message, param_hint="--aim") from None
    return measure, ends


def advise(
    rules: options.RulesName = None,
    aim: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MEASURE=LOW..HIGH",
            help="Pursue only this aim, such as draws=0..0.05. Default: the rule set's aims, then Facedown's lines.",
        ),
    ] = None,
    keep: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Never change this key.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same advice.")] = 1,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Find the aims that a rule set misses, and up to three tested changes that mend them."""
    wanted = dict(map(_aim, aim or ()))

    from engine.advice import advising
    from engine.advice.brief import brief_for
    from engine.stats.aims import Aim
    from engine.store.database import Store

    only = {measure: Aim(*ends, own=True) for measure, ends in wanted.items()}
    with Store(db).read() as con:
        chosen = options.Games(rules, who="all").counted(con).rules
        brief = brief_for(con, chosen, only or None, keep or (), seed)
    with reporting("Trying changes") as report:
        advice = advising.advise(brief, report)
    if as_json:
        print_json(advice.as_json())
    else:
        _print(advice)


def _print(advice: "Advice") -> None:
    brief = advice.brief
    for at, change in enumerate(advice.changes):
        say(f"\nOr: {change.text}" if at else change.text)
        say(change.rules.notes.why)
        for crowd, moves in change.moves.items():
            say("\n  ".join((f"With {crowd}, it also takes:", *moves)))
        say(f"{change.checked} {change.cards}.".strip())
        say(f"\n{change.toml(brief.book, brief.rules)}")
    say("What was found:" if advice.changes else advice.answer)
    for line in (*(problem.text for problem in advice.problems), *brief.asides):
        say(f"- {line}")
    for why in advice.dropped:
        say(f"- Turned down. {why}")
    say(advice.basis)
