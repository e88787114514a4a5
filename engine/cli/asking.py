"""The questions of `facedown simulate`: what if, the tournament and the studies."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

import typer

from engine.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from engine.answers.sections import Section
    from engine.core.rules import Rules
    from engine.games.experiments.experiment import Experiment
    from engine.stats.simulation import Totals


def list_studies(rules: "Rules", as_json: bool) -> None:
    from engine.games.register import studies_of

    studies = studies_of(rules).studies(rules)
    if as_json:
        print_json([{"study": study.key, "question": study.question} for study in studies])
    else:
        print_table(("Study", "Question"), [(study.key, study.question) for study in studies])


def experiment(rules: "Rules", bots: Sequence[str] | None, changes: Sequence[str], study: str | None) -> "Experiment":
    """With neither a change nor a study, the tournament."""
    from engine.core.errors import FacedownError
    from engine.core.words import listed, quoted
    from engine.games.register import game_of, simulator_of, studies_of
    from engine.lab.tournament import entrants, tournament
    from engine.lab.what_if import what_if

    game = game_of(rules)
    part = simulator_of(rules)
    for bot in bots or ():
        game.bot(bot)
    if not all("=" in change for change in changes):
        raise typer.BadParameter("Write a key and its values, such as rounds=1,2.", param_hint="--what-if")
    if changes:
        asked = (change.split("=", 1) for change in changes)
        trials = (what_if(rules, key.strip(), values, bots or part.usual_bots(rules)) for key, values in asked)
        return reduce(lambda first, second: first.also(second), trials)
    if study is None:
        return tournament(rules, bots or entrants(rules))
    studies = {one.key: one for one in studies_of(rules).studies(rules)}
    if study not in studies:
        raise FacedownError(f"{rules.name} has no study called {quoted(study)}. Choose {listed(studies, 'or')}.")
    if set(bots or ()) - set(slow := part.slow_bots()):
        guests = f"Only {listed(slow)} can be added with --bots." if slow else "Leave --bots out."
        raise FacedownError(f"A study picks its own bots. {guests}")
    return studies[study].design(rules, list(dict.fromkeys(bots or ())))


def print_answers(rules: "Rules", asked: "Experiment", totals: "Sequence[Totals]", seed: int, as_json: bool) -> None:
    sections = asked.read(totals)
    if as_json:
        games = sum(played.games for played in dict(zip(asked.matches, totals, strict=True)).values())
        print_json({"rules": rules.name, "seed": seed, "games": games, "answers": [*map(_as_json, sections)]})
        return
    say(f"Bots played {asked.size(totals)}, with seed {seed}.")
    for section in sections:
        say(f"\n{section.question}\n{section.answer}")
        for figure in section.figures:
            say(f"  {figure.label}: {figure.value} ({figure.detail})")
        for chart in [chart for chart in section.charts if chart.figure is None] or section.charts:
            print_table(chart.shown_table.columns, chart.shown_table.rows(), chart.title)
        for note in section.notes:
            say(note)


def _as_json(section: "Section") -> dict[str, object]:
    return {
        "question": section.question,
        "answer": section.answer,
        "tables": [{"title": chart.title, "rows": chart.shown_table.to_dicts()} for chart in section.charts],
        "notes": list(section.notes),
    }
