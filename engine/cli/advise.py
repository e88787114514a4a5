"""`facedown advise`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, progress, say, warn
from engine.core.errors import RulesError
from engine.core.rule_set_notes import checked_aim

if TYPE_CHECKING:
    from engine.advice.advising import Advice

_END = r"\s*(\d+(?:\.\d+)?|\.\d+)\s*(%?)\s*"
_AIM = re.compile(rf"\s*(\w+)\s*={_END}\.\.{_END}")


def register(app: typer.Typer) -> None:
    app.command()(advise)


def _aim(text: str) -> tuple[str, tuple[float, float]]:
    if not (found := _AIM.fullmatch(text)):
        raise typer.BadParameter("Write a measure and its range, such as draws=0..0.05.", param_hint="--aim")
    measure, low, low_sign, high, high_sign = found.groups()
    scale = 100 if low_sign or high_sign else 1
    try:
        return measure, checked_aim(measure, (float(low) / scale, float(high) / scale))
    except RulesError as error:
        raise typer.BadParameter(error.message, param_hint="--aim") from None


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
    from engine.games.compiling import compiler_missing
    from engine.stats.aims import Aim
    from engine.store.database import Store

    only = {measure: Aim(*ends, own=True) for measure, ends in wanted.items()}
    with Store(db).read() as con:
        chosen = options.chosen_games(con, rules, one_rule_set=True).rules
        assert chosen
        brief = advising.brief_for(con, chosen, only or None, keep or (), seed)
    if compiler_missing():
        warn("This computer has no compiler for the simulator, so the search is shallower and takes longer.")
    with progress("Trying changes") as report:
        advice = advising.advise(brief, lambda share, task: report(share))
    if as_json:
        print_json(advice.as_json())
    else:
        _print(advice)


def _print(advice: "Advice") -> None:
    from engine.review.overview.aimed_measures import measures_of

    say(advice.answer)
    for problem in advice.problems:
        say(f"- {problem.text(advice.crowd)}")
    measures = measures_of(advice.brief.rules)
    for number, change in enumerate(advice.changes, 1):
        rows = []
        for problem in advice.problems:
            if forecast := change.measures.get(problem.measure.key):
                before, after, low, high = map(measures[problem.measure.key].shown, forecast)
                rows.append((problem.measure.label, before, after, f"{low} to {high}"))
        print_table(("Forecast", "Before", "After", "Likely"), rows, f"{number}. {change.text}")
        say(f"{change.cost} {change.checked} {change.cards}.\n\n{change.toml(advice.parent())}")
    say(f"{advice.basis} {advice.aside}".strip())
