"""`facedown simulate`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, progress, say, warn

if TYPE_CHECKING:
    from pathlib import Path

    from engine.core.rules import Rules
    from engine.core.simulation import Match, Totals
    from engine.lab.running import Progress

_INTERRUPTED = 130
_SLOW_LOAD = 3
"""Seconds. A kernel that takes longer to load is being compiled."""


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    rules: options.RulesName = "mana",
    bots: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="One bot for each seat, such as matcher,random. Default: sensible ones."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=10**10, metavar="N", help="How many games to play.")] = 10_000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 1,
    threads: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one for each core. It changes no result.")
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Let bots play a rule set, and print how it went. The games are not stored. Ctrl+C stops early."""
    from engine.core.simulation import Match
    from engine.games import game_of
    from engine.lab.running import LOADING, Bench
    from engine.lab.summary import summary

    rule_set = _rule_set(rules or "mana", db)
    named = game_of(rule_set).sample_bots[-rule_set.seats :] if bots is None else bots.split(",")
    match = Match(rule_set, tuple(name.strip().lower() for name in named))
    began, told, so_far = time.monotonic(), False, None
    with progress("Simulating") as show:

        def watch(now: "Progress") -> None:
            nonlocal told, so_far
            so_far = now.totals[0]
            show(now.share)
            if now.loading and not told and time.monotonic() - began > _SLOW_LOAD:
                told = True
                warn(LOADING)

        try:
            totals = Bench(games, seed, threads=threads, watch=watch).play([match])[0]
        except KeyboardInterrupt:
            if so_far is None or not so_far.games:
                raise
            totals = so_far
    if as_json:
        print_json(summary(match, totals, seed))
    else:
        _print_tables(match, totals, seed)
    if totals.games < games:
        warn(f"Stopped after {totals.games:,} of {games:,} games.")
        raise typer.Exit(_INTERRUPTED)


def _rule_set(given: str, db: "Path | None") -> "Rules":
    """A database that does not exist is not made, and a built-in rule set does not need one."""
    from engine.core.paths import database_path
    from engine.rulebook import Rulebook, built_in

    if given in built_in() or not database_path(db).exists():
        return options.find_rules(Rulebook(), given)
    from engine.store import rule_sets
    from engine.store.database import Store

    with Store(db).read() as con:
        return options.find_rules(rule_sets.rulebook(con), given)


def _print_tables(match: "Match", totals: "Totals", seed: int) -> None:
    from engine.core.precise import rate
    from engine.core.words import count, number
    from engine.games import game_of
    from engine.lab.summary import measured

    say(f"{count(totals.games, 'game')} of {match.rules.name} between bots, with seed {seed}.")
    for bot in dict.fromkeys(match.bots):
        say(f"  {bot}: {game_of(match.rules).bot(bot).description}")
    seats = []
    for seat, bot in enumerate(match.bots):
        wins, score = totals[f"wins:{seat}"], totals[f"score:{seat}"]
        share, low, high = map(rate("wins", "Wins").shown, wins.share())
        seats.append((seat + 1, bot, number(wins.x), share, f"{low} to {high}", number(score.value, 2)))
    print_table(("Seat", "Bot", "Wins", "Win rate", "Likely", "Mean score"), seats, "Seats")
    rows = [(m.label, m.shown(totals[m.key].value), m.detail(totals[m.key])) for m in measured(match, totals)]
    print_table(("Measure", "Figure", "Basis"), rows, "The games")
