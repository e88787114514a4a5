"""`facedown simulate`."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import asking, options
from engine.cli.output import print_json, print_table, progress, say, warn

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from engine.core.rules import Rules
    from engine.lab.forecasting import Gauges
    from engine.lab.running import Bench, Progress
    from engine.lab.table_bot import TableCrowd
    from engine.stats.simulation import Match, Totals

_INTERRUPTED = 130
_ASIDE, _ASIDE_SLOWLY = 40_000, 1_000
"""The most games for a side question, with a kernel and without."""
_SLOW_LOAD = 3
"""Seconds. A kernel that takes longer to load is being compiled."""


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def _ask(name: str, help: str, metavar: str | None = None) -> object:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Ask a question instead")


def simulate(
    rules: options.RulesName = "mana",
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="One bot for each seat, such as matcher,random. With a question, the kinds that take part. "
            "Default: sensible ones.",
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**10,
            metavar="N",
            help="How many games each line-up plays. Default: 10,000, or for a question as many as fit in ten seconds.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 1,
    threads: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one for each core. It changes no result.")
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(
            metavar="R",
            help="The rule set whose stored games the table bot learns from. Default: the one that is simulated, and "
            "those that it extends.",
        ),
    ] = None,
    what_if: Annotated[
        list[str] | None,
        _ask("--what-if", "Try other values of a key, such as tie=discard,split. It can be repeated.", "KEY=VALUES"),
    ] = None,
    tournament: Annotated[bool, _ask("--tournament", "Play every bot against every other.")] = False,
    study: Annotated[str | None, _ask("--study", 'Run a study. "--study list" names them.', "NAME")] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Let bots play a rule set, and print how it went. The games are not stored. Ctrl+C stops early."""
    from engine.core.choosing import TABLE_BOT
    from engine.games.register import game_of, simulator_of
    from engine.lab.running import PLENTY, SECONDS, Bench
    from engine.lab.summary import summary
    from engine.stats.simulation import Match

    if (questions := bool(what_if) + tournament + (study is not None)) > 1:
        raise typer.BadParameter("Ask one question at a time: --what-if, --tournament or --study.")
    rule_set = _rule_set(rules or "mana", db)
    named = None if bots is None else tuple(name.strip().lower() for name in bots.split(","))
    simulator_of(rule_set)
    if study == "list":
        return asking.list_studies(rule_set, as_json)
    if like and named is None:
        named = (TABLE_BOT,) * (1 if questions else rule_set.seats)
    if like and TABLE_BOT not in (named or ()):
        raise typer.BadParameter(
            "It is for the table bot. Name that in --bots, or leave --bots out.", param_hint="--like"
        )
    crowd = _table_crowd(rule_set, like, db) if TABLE_BOT in (named or ()) else None
    bench = Bench(games or 10_000, seed, threads=threads, weights=crowd.weights if crowd else ())
    if questions:
        experiment = asking.experiment(rule_set, named, what_if or [], study)
        totals, stopped = _play(bench if games else replace(bench, games=PLENTY, seconds=SECONDS), experiment.matches)
        asking.print_answers(rule_set, experiment, totals, seed, as_json)
        shortfall = "Stopped early."
    else:
        match, games = Match(rule_set, named or (game_of(rule_set).sample_bots * 2)[-rule_set.seats :]), bench.games
        [played], stopped = _play(bench, [match])
        gauges = {} if stopped else _gauges(match, played, replace(bench, games=min(played.games, _ASIDE)), crowd)
        if as_json:
            found = summary(match, played, seed)
            for key, gauge in gauges.items():
                _, low, high = gauge.estimate or (None, None, None)
                found["measures"][key] = {"value": gauge.value, "low": low, "high": high}
            print_json(found)
        else:
            _print_tables(match, played, seed, gauges)
        shortfall = f"Stopped after {played.games:,} of {games:,} games."
    if stopped:
        warn(shortfall)
        raise typer.Exit(_INTERRUPTED)
    return None


def _play(bench: "Bench", matches: "Sequence[Match]") -> "tuple[Sequence[Totals], bool]":
    """The totals, and whether Ctrl+C cut them short."""
    from engine.games.compiling import compiler_missing
    from engine.lab.running import LOADING, NO_COMPILER, slow_bots

    if compiler_missing():
        warn(NO_COMPILER)
    if any(match.rules.seats > 2 for match in matches):
        for description in slow_bots(matches):
            warn(description)
    began, told = time.monotonic(), False
    so_far: Sequence[Totals] = ()
    with progress("Simulating") as show:

        def watch(now: "Progress") -> None:
            nonlocal told, so_far
            so_far = now.totals
            show(now.share)
            if now.loading and not told and time.monotonic() - began > _SLOW_LOAD:
                told = True
                warn(LOADING)

        try:
            return replace(bench, watch=watch).play(matches), False
        except KeyboardInterrupt:
            if not so_far or not all(totals.games for totals in so_far):
                raise
            return so_far, True


def _gauges(match: "Match", totals: "Totals", bench: "Bench", crowd: "TableCrowd | None") -> "Gauges":
    """The measures that a designer can aim at. Skill and the table bot's intervals take games of their own."""
    from engine.games.register import simulator_of
    from engine.lab.forecasting import skill
    from engine.review.overview.aimed_measures import from_totals

    if not simulator_of(match.rules).has_kernel(match):
        bench = replace(bench, games=min(bench.games, _ASIDE_SLOWLY))
    gauges = from_totals(match.rules, totals)
    if crowd:
        [gauges] = crowd.widened([match], [gauges], bench)
    return {key: gauge for key, gauge in (gauges | skill([match.rules], bench)[0]).items() if gauge.value is not None}


def _table_crowd(rules: "Rules", like: str | None, db: "Path | None") -> "TableCrowd":
    from engine.core.errors import FacedownError
    from engine.core.paths import database_path
    from engine.lab.running import Bench
    from engine.lab.table_bot import needed_crowd
    from engine.lab.table_fit import table_fit
    from engine.store.database import Store

    model = _rule_set(like, db) if like else rules
    if model.design != rules.design:
        raise FacedownError(f"{model.name} and {rules.name} are different games. Give --like another rule set.")
    if not database_path(db).exists():
        raise FacedownError("The table bot learns from people's games, and none are stored. Import or play some.")
    with Store(db).read() as con:
        crowd = needed_crowd(con, model, alone=bool(like))
    warn(table_fit(crowd, Bench(_ASIDE_SLOWLY)).section.answer)
    return crowd


def _rule_set(given: str, db: "Path | None") -> "Rules":
    """A database that does not exist is not made, and a built-in rule set does not need one."""
    from engine.core.paths import database_path
    from engine.rulesets.catalogue import Catalogue, built_in

    if given in built_in() or not database_path(db).exists():
        return options.find_rules(Catalogue(), given)
    from engine.store import rule_sets
    from engine.store.database import Store

    with Store(db).read() as con:
        return options.find_rules(rule_sets.catalogue(con), given)


def _print_tables(match: "Match", totals: "Totals", seed: int, gauges: "Gauges") -> None:
    from engine.core.words import count, number
    from engine.games.experiments.simulated_measures import rate
    from engine.games.register import game_of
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
    rows = {}
    for measure in measured(match, totals):
        tally, estimate = totals[measure.key], gauges[measure.key].estimate if measure.key in gauges else None
        basis = measure.detail(tally)
        if estimate and estimate != measure.estimate(tally):
            basis = f"{basis.partition(';')[0]}; likely {measure.shown(estimate.low)} to {measure.shown(estimate.high)}"
        rows[measure.key] = (measure.label, measure.shown(tally.value), basis)
    rows |= {key: (gauge.measure.label, gauge.shown, gauge.detail) for key, gauge in gauges.items() if key not in rows}
    print_table(("Measure", "Figure", "Basis"), [*rows.values()], "The games")
