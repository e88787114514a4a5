"""`facedown solve`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, progress, say, warn
from engine.core.errors import StoreError
from engine.core.hindsight import LIMITS, Effort
from engine.core.words import number, percent

if TYPE_CHECKING:
    from engine.store.database import Store

_WORTH_A_WORD = 2
_WORTH_KEEPING = 0.2


def register(app: typer.Typer) -> None:
    app.command()(solve)


def _position(name: str, metavar: str, help: str) -> object:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="The position")


def _limit(name: str, help: str) -> object:
    return typer.Option(name, min=0, metavar="N", help=help, rich_help_panel="Limits")


def solve(
    rules: options.RulesName = None,
    hand: Annotated[
        list[str] | None, _position("--hand", "1,2,5", "Unspent bids. Give it twice; the answer is for the first.")
    ] = None,
    cards: Annotated[str | None, _position("--cards", "CARDS", 'Those left in the pile: "3 fire,1 earth".')] = None,
    pot: Annotated[str | None, _position("--pot", "CARDS", "Those that ties have carried.")] = None,
    powers: Annotated[str | None, _position("--powers", "A,B", "Both players' powers, in the hands' order.")] = None,
    minutes: Annotated[float, _limit("--minutes", "Refuse what would take longer.")] = LIMITS.seconds / 60,
    gigabytes: Annotated[float, _limit("--gigabytes", "Refuse what would need more memory.")] = LIMITS.memory / 1e9,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Find best play in a two-player auction. With no position, solve a one-round game from its start."""
    from engine.review.hindsight import solver_of
    from engine.store import rule_sets, solved
    from engine.store.database import Store

    if rules is None:
        raise typer.BadParameter("Name a rule set, such as mana or gops.", param_hint="--rules")
    if hand and len(hand) != 2:
        raise typer.BadParameter("Give it twice: once for each player.", param_hint="--hand")
    store = Store(db)
    with store.read() as con:
        rule_set = options.find_rules(rule_sets.rulebook(con), rules)
        puzzle = solver_of(rule_set).puzzle(rule_set, hand or (), cards, pot, powers)
        solution = solved.kept_solution(con, puzzle.key)
    solution = solution or _work_out(store, puzzle, Effort(60 * minutes, 1e9 * gigabytes))
    if as_json:
        print_json(solution)
        return
    value = number(solution["value"], 3)
    say(f"With best play on both sides, the rest of the pile adds {value} to the first player's margin.")
    bids = next(iter(solution["bids"].values()))
    rows = [[card, *(percent(p) if p else "" for p in mix.values())] for card, mix in solution["bids"].items()]
    print_table(["Card turned", *(f"Bid {bid}" for bid in bids)], rows, "How often to make each bid")


def _work_out(store: "Store", puzzle: Any, limits: Effort) -> dict[str, Any]:
    from engine.store import solved

    effort = puzzle.estimate()
    effort.check(limits, "Choose a later position, or raise --minutes and --gigabytes.")
    if effort.seconds > _WORTH_A_WORD:
        warn(f"This will take {effort}. Press Ctrl+C to stop.")
    try:
        with progress("Solving") as report:
            solution: dict[str, Any] = puzzle.solve(report)
    except KeyboardInterrupt:
        warn("Stopped before the position was solved.")
        raise
    if effort.seconds > _WORTH_KEEPING:
        try:
            with store.write() as con:
                solved.keep_solution(con, puzzle.key, solution)
        except StoreError as error:
            warn(f"{error} The answer was not kept.")
    return solution
