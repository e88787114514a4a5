"""`facedown simulate`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.advise import reporting
from engine.cli.output import print_json, print_table, say, warn
from engine.core.errors import FacedownError
from engine.core.paths import database_path

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from engine.core.rules import Rules
    from engine.lab.experiment import Answer, Question
    from engine.lab.running import Bench
    from engine.lab.table_bot import TableCrowd
    from engine.stats.simulation import Match

_INTERRUPTED = 130
_Asking = partial(typer.Option, rich_help_panel="Ask a question instead")
_BOTS = "One bot for each seat, such as matcher,random. With a question, the kinds that take part."
_GAMES = "For each line-up. Default: 10,000; for a question or on the plain referee, as many as fit in ten seconds."
_LIKE = "The rule set whose stored games the table bot learns from. Default: this one, and those that it extends."
_WHAT_IF = "Try other values of a key, such as tie=discard,split. It can be repeated."


def simulate(
    rules: options.RulesName = "mana",
    bots: Annotated[str | None, typer.Option(metavar="A,B", help=_BOTS)] = None,
    games: Annotated[int | None, typer.Option(min=1, max=10**10, metavar="N", help=_GAMES)] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 1,
    threads: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one for each core.")
    ] = None,
    like: Annotated[str | None, typer.Option(metavar="R", help=_LIKE)] = None,
    what_if: Annotated[list[str] | None, _Asking(metavar="KEY=VALUES", help=_WHAT_IF)] = None,
    tournament: Annotated[bool, _Asking("--tournament", help="Play every bot against every other.")] = False,
    study: Annotated[str | None, _Asking(metavar="NAME", help='Run a study. "--study list" names them.')] = None,
    tables: Annotated[bool, _Asking("--tables", help="Under the verdict, print each bot's figures.")] = False,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Let bots play a rule set, and print how it went. The games are not stored. Ctrl+C stops early."""
    from engine.core.choosing import TABLE_BOT
    from engine.games.register import game_of, simulator_of
    from engine.lab.running import PLENTY, SECONDS, Bench
    from engine.stats.simulation import Match

    if (questions := bool(what_if) + tournament + (study is not None)) > 1:
        raise typer.BadParameter("Ask one question at a time: --what-if, --tournament or --study.")
    rule_set = _rule_set(rules or "mana", db)
    simulator_of(rule_set)
    if study == "list":
        return _list_studies(rule_set, as_json)
    named = () if bots is None else tuple(name.strip().lower() for name in bots.split(","))
    if like and TABLE_BOT not in (named := named or (TABLE_BOT,) * (1 if questions else rule_set.seats)):
        raise typer.BadParameter("Name the table bot in --bots, or leave --bots out.", param_hint="--like")
    crowd = _table_crowd(rule_set, like, db) if TABLE_BOT in named else None
    bench = Bench(games or PLENTY, seed, None if games else SECONDS, threads, weights=crowd.weights if crowd else ())
    if questions:
        question = _question(rule_set, named, what_if or [], study, db)
        answer, stopped = _ask(question, replace(bench, parent=rule_set))
        _print_answer(rule_set, answer, seed, tables, as_json)
    else:
        match = Match(rule_set, named or (game_of(rule_set).sample_bots * 2)[-rule_set.seats :])
        stopped = _line_up(match, bench if games else replace(bench, games=10_000), crowd, as_json)
    if stopped:
        warn("Stopped early. These are the games so far.")
        raise typer.Exit(_INTERRUPTED)
    return None


def _ask(question: Question, bench: Bench) -> tuple[Answer, bool]:
    """The answer, and whether Ctrl+C cut it short."""
    from engine.lab.experiment import Answer
    from engine.lab.running import slow_bots

    answer, stopped = Answer(), False
    with reporting("Simulating") as report:
        try:
            for more in question(replace(bench, watch=report)):
                answer = answer.then(more)
        except KeyboardInterrupt:
            if not (stopped := bool(answer.sections)):
                raise
    for description in slow_bots([match for match, _ in answer.played if match.rules.seats > 2]):
        warn(description)
    return answer, stopped


def _line_up(match: Match, bench: Bench, crowd: TableCrowd | None, as_json: bool) -> bool:
    from engine.lab import simulating
    from engine.lab.running import check_match, why_slow

    check_match(match.like(bench.weights))
    if slow := why_slow(match):
        clock = "They play for ten seconds; --games N plays a fixed number."
        warn(f"{slow} {clock if bench.seconds else 'Ctrl+C stops, and prints the games so far.'}")
    else:
        bench = replace(bench, seconds=None)
    answer, stopped = _ask(simulating.simulation(match), bench)
    [(_, totals)], [section] = answer.played, answer.sections
    gauges = simulating.gauges(match, totals, None if stopped else bench, crowd)
    if as_json:
        print_json(simulating.summary(match, totals, bench.seed, gauges))
        return stopped
    say(f"{section.answer}\n{answer.size} of {match.rules.name} between bots, with seed {bench.seed}.")
    print_table(("Seat", "Bot", "Wins", "Win rate", "Likely", "Mean score"), simulating.seats(match, totals), "Seats")
    rows = [(gauge.measure.label, gauge.shown, gauge.detail) for gauge in gauges.values()]
    print_table(("Measure", "Figure", "Basis"), rows, "The games")
    return stopped


def _list_studies(rules: Rules, as_json: bool) -> None:
    from engine.games.register import studies_of

    studies = studies_of(rules).studies(rules)
    if as_json:
        print_json([{"study": study.key, "question": study.question} for study in studies])
    else:
        print_table(("Study", "Question"), [(study.key, study.question) for study in studies])


def _question(
    rules: Rules, bots: Sequence[str], changes: Sequence[str], study: str | None, db: Path | None
) -> Question:
    """With neither a change nor a study, the tournament."""
    from engine.core.words import listed, quoted
    from engine.games.experiments.study import Mastered
    from engine.games.register import simulator_of, studies_of
    from engine.lab.people import tallied
    from engine.lab.running import with_learner
    from engine.lab.studies import Asker
    from engine.lab.tournament import entrants, tournament
    from engine.lab.what_if import what_if
    from engine.store.database import Store
    from engine.store.selection import Filter, Selection

    if not all("=" in change for change in changes):
        raise typer.BadParameter("Write a key and its values, such as rounds=1,2.", param_hint="--what-if")
    usual = simulator_of(rules).usual_bots(rules)
    if changes:
        asked, kinds = (change.split("=", 1) for change in changes), bots or with_learner(rules, usual)
        trials = [what_if(rules, key.strip(), values, kinds) for key, values in asked]
        return lambda bench: (answer for trial in trials for answer in trial(bench))
    if study is None:
        return tournament(rules, bots or entrants(rules))
    studies = {one.key: one for one in studies_of(rules).studies(rules)}
    if study not in studies:
        raise FacedownError(f"{rules.name} has no study called {quoted(study)}. Choose {listed(studies, 'or')}.")
    seen = {}
    if Mastered() in studies[study].parts and database_path(db).exists():
        with Store(db).read() as con:
            seen = tallied(Selection(con, Filter(rules, who="people")))
    return partial(Asker(rules, bots or usual, seen).study, studies[study])


def _print_answer(rules: Rules, answer: Answer, seed: int, tables: bool, as_json: bool) -> None:
    if as_json:
        answers = [
            {
                "question": section.question,
                "answer": section.answer,
                "tables": [{"title": chart.title, "rows": chart.shown_table.to_dicts()} for chart in section.charts],
                "notes": [*section.notes, *section.details],
            }
            for section in answer.sections
        ]
        print_json({"rules": rules.name, "seed": seed, "games": answer.games, "answers": answers})
        return
    for section in answer.sections:
        say(f"{section.question}\n{section.answer}")
        for figure in section.figures:
            say(f"  {figure.label}: {figure.value} ({figure.detail})")
        for chart in ([chart for chart in section.charts if chart.figure is None] or section.charts) if tables else ():
            print_table(chart.shown_table.columns, chart.shown_table.rows(), chart.title)
        say("".join(f"{note}\n" for note in (*section.notes, *(section.details if tables else ()))))
    size = f" {answer.size}" if answer.played else ""
    say(f"Bots played{size} with seed {seed}.{'' if tables else ' --tables prints their figures.'}")


def _table_crowd(rules: Rules, like: str | None, db: Path | None) -> TableCrowd:
    from engine.lab.running import Bench
    from engine.lab.table_bot import needed_crowd
    from engine.lab.table_fit import table_fit
    from engine.store.database import Store

    model = _rule_set(like, db) if like else rules
    if model.design != rules.design:
        raise FacedownError(f"{model.name} and {rules.name} are different games. Give --like another rule set.")
    if not database_path(db).exists():
        raise FacedownError("The table bot learns from people's games, and none are stored. Import or play some.")
    crowd = Store(db).ask(needed_crowd, model, alone=bool(like))
    warn(table_fit(crowd, Bench(1000)).section.answer)
    return crowd


def _rule_set(given: str, db: Path | None) -> Rules:
    """A database that does not exist is not made, and a built-in rule set does not need one."""
    from engine.rulesets.catalogue import Catalogue, built_in

    if given in built_in() or not database_path(db).exists():
        return options.find_rules(Catalogue(), given)
    from engine.store import rule_sets
    from engine.store.database import Store

    with Store(db).read() as con:
        return options.find_rules(rule_sets.catalogue(con), given)
