"""`facedown solve`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, progress, say, warn
from engine.core.errors import StoreError
from engine.core.judged_bids import LIMITS, Effort
from engine.core.words import count, number, percent

if TYPE_CHECKING:
    from engine.games.game_interface import Solvable
    from engine.store.database import Store

_WORTH_A_WORD = 2
_WORTH_KEEPING = 0.2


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
    games: Annotated[
        bool, typer.Option("--games", help="Review the stored games' bids instead, for the findings and the Bids page.")
    ] = False,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Find best play in a two-player auction. With no position, solve a one-round game from its start."""
    from engine.review.game.bid_review import solver_of
    from engine.store import rule_sets, solved
    from engine.store.database import Store

    if rules is None:
        raise typer.BadParameter("Name a rule set, such as mana or gops.", param_hint="--rules")
    if hand and len(hand) != 2:
        raise typer.BadParameter("Give it twice: once for each player.", param_hint="--hand")
    if games and (hand or cards or pot or powers):
        raise typer.BadParameter("It reviews stored games, so leave the position out.", param_hint="--games")
    store = Store(db)
    if games:
        _review_games(store, rules, as_json)
        return
    with store.read() as con:
        rule_set = options.find_rules(rule_sets.catalogue(con), rules)
        puzzle = solver_of(rule_set).puzzle(rule_set, hand or (), cards, pot, powers)
        solution = solved.kept_solution(con, puzzle.key)
    solution = solution or _work_out(store, puzzle, Effort(60 * minutes, 1e9 * gigabytes))
    if as_json:
        print_json(solution)
        return
    value = number(abs(solution["value"]), 3)
    gainer = "neither player" if value == "0" else "the first player" if solution["value"] > 0 else "the second player"
    points = "" if value == "0" else f" {value} point{'' if value == '1' else 's'}"
    say(f"With best play on both sides, {gainer} gains{points} on the other in the rest of the pile.")
    bids = next(iter(solution["bids"].values()))
    rows = [[card, *(percent(p) if p else "" for p in mix.values())] for card, mix in solution["bids"].items()]
    print_table(
        ["Card turned", *(f"Bid {bid}" for bid in bids)], rows, "How often the first player should make each bid"
    )


def _review_games(store: "Store", rules: str, as_json: bool) -> None:
    from engine.review.game import bid_review
    from engine.store import rule_sets
    from engine.store.selection import Filter, Selection

    with store.read() as con:
        chosen = Filter(options.find_rules(rule_sets.catalogue(con), rules))
        waiting = bid_review.waiting(Selection(con, chosen))
    try:
        with progress("Reviewing") as report:
            bid_review.review_games(store, waiting, report)
    except KeyboardInterrupt:
        warn("Stopped. The games that were reviewed are kept.")
        raise
    with store.read() as con:
        left_out = bid_review.left_out(Selection(con, chosen))
    if as_json:
        print_json({"reviewed": len(waiting)})
    elif waiting:
        say(f'Reviewed {count(len(waiting), "game")}. "facedown findings" now takes them into account.')
    else:
        say("No stored game of this rule set is waiting for a review.")
    if left_out:
        warn(left_out)


def _work_out(store: "Store", puzzle: "Solvable", limits: Effort) -> dict[str, Any]:
    from engine.store import solved

    effort = puzzle.estimate()
    effort.check(limits, "Choose a later position, or raise --minutes and --gigabytes.")
    if effort.seconds > _WORTH_A_WORD:
        warn(f"This will take {effort}. Press Ctrl+C to stop.")
    try:
        with progress("Solving") as report:
            solution = puzzle.solve(report)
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
