"""How well the table bot fits: its games beside the people's, and moves that it had not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import polars as pl

from engine.answers.sections import Chart, Figure, Section
from engine.core.choosing import TABLE_BOT, Move
from engine.core.referee import Bot
from engine.core.rules import Rules
from engine.core.words import count, listed, percent
from engine.games.register import game_of, simulator_of
from engine.lab import experiment as ex
from engine.lab.people import Overlay, overlays
from engine.lab.running import Bench
from engine.lab.table_bot import TableCrowd
from engine.stats.intervals import FEWEST_CLEAR, FEWEST_GAMES, Tally
from engine.stats.measures import REGISTER, Measure
from engine.stats.simulation import Totals

_FOLDS, _SCORED_GAMES, _TRIES, _GAMES = 4, 30, 3, 10_000
_FORESEEN = Measure("foreseen", "Moves foreseen", "", unit="move")
_MATTERS = 0.03
"""By how much more of the moves a plain bot must foresee to be the better likeness."""


class TableFit(NamedTuple):
    """`doubt` is a sentence to show with every forecast, and empty where nothing speaks against the fit."""

    doubt: str
    section: Section


def _likeliest(bot: Bot, move: Move, rng: Random) -> object:
    return Counter(bot.choose(move.view, rng) for _ in range(_TRIES)).most_common(1)[0][0]


def foreseen(crowd: TableCrowd) -> Totals:
    """For each bot, how often its likeliest move was the person's. The table bot is fitted without the game it sees."""
    rules, rng = crowd.records[0].rules, Random(0)
    slow = simulator_of(rules).slow_bots()
    plain = {name: bot for name, bot in game_of(rules).bots.items() if name not in slow}
    moves = [(game, move) for game, stint in crowd.stints for move in stint[0]]
    games = list(dict.fromkeys(game for game, _ in moves))
    folds = [games[at::_FOLDS] for at in range(min(_FOLDS, len(games)))]
    hits = [crowd.evidence.likeliest(crowd.evidence.fit(fold, crowd.posterior.mode).mode) for fold in folds]
    counts = {game: Counter[str]() for game in games[-_SCORED_GAMES:]}
    for at, (game, move) in enumerate(moves):
        if game in counts and len(move.view.options) > 1:
            right = {name: _likeliest(bot, move, rng) == move.chosen for name, bot in plain.items()}
            counts[game].update({"": 1, TABLE_BOT: hits[games.index(game) % _FOLDS][at], **right})
    return Totals.of({bot: (float(seen[bot]), seen[""]) for bot in (TABLE_BOT, *plain)} for seen in counts.values())


def _beside_people(crowd: TableCrowd, bench: Bench) -> tuple[Rules | None, list[Overlay]]:
    """Under the rule set of which people played most whole games among themselves."""
    whole = [
        record
        for record in crowd.records
        if not any(player.bot for player in record.players) and record.state.outcome().winners
    ]
    if not whole:
        return None, []
    rules = Counter(record.rules for record in whole).most_common(1)[0][0]
    pairs = simulator_of(rules).pairs
    people = Totals.of(pairs(list(record.steps), record.state) for record in whole if record.rules == rules)
    [bots] = replace(bench, games=min(bench.games, _GAMES)).play([crowd.match(rules)])
    measures = [measure for measure in game_of(rules).measures(rules) if measure.key in REGISTER]
    return rules, overlays({m: people[m.key] for m in measures if people[m.key].games}, {TABLE_BOT: bots.tallies})


def _doubt(crowd: TableCrowd, found: Sequence[Overlay], scores: Totals, rival: str) -> str:
    if unlike := [overlay for overlay in found if overlay.strength == 2]:
        misses = listed(
            f"“{ex.lower(measure.label)}” is {measure.shown(likely[TABLE_BOT].value)} for it and "
            f"{measure.shown(people.value)} for you"
            for measure, people, likely, _ in unlike[:3]
        )
        return f"The table bot fits badly: {misses}. Trust its forecasts less."
    if crowd.games < FEWEST_CLEAR:
        return f"From {count(crowd.games, 'game')}, the table bot is still largely a guess at how people play."
    if scores[rival].value > max(scores[TABLE_BOT].share().high, scores[TABLE_BOT].value + _MATTERS):
        return f"The table bot fits badly: the {rival} bot foresees more of your moves. Trust its forecasts less."
    return ""


def _table(rules: Rules, found: Sequence[Overlay]) -> Chart:
    rows = []
    for overlay in found:
        (measure, people, likely, _), shown = overlay, overlay.measure.shown
        value, low, high = map(shown, likely[TABLE_BOT])
        verdict = ("yes", "perhaps not", "no")[overlay.strength] if people.games >= FEWEST_GAMES else "too few games"
        rows.append(
            (measure.label, f"{shown(people.value)} ({_basis(measure, people)})", value, f"{low} to {high}", verdict)
        )
    table = pl.DataFrame(rows, ["Measure", "Your games", "Table bot", "In as few games", "Alike?"], orient="row")
    caption = f"Under {rules.name}. Playing only as many games as you did, the bot lands in its range 95 times in 100."
    return Chart("table-measures", "Do its games look like yours?", caption, None, table, wide=True)


def _basis(measure: Measure, tally: Tally) -> str:
    return measure.detail(tally).partition(";")[0]


def table_fit(crowd: TableCrowd, bench: Bench) -> TableFit:
    """It takes a second or two."""
    scores, (rules, found) = foreseen(crowd), _beside_people(crowd, bench)
    ranked = sorted(scores.tallies, key=lambda bot: -scores[bot].value)
    rival = next(bot for bot in ranked if bot != TABLE_BOT)
    doubt = _doubt(crowd, found, scores, rival)
    answer = (doubt or "Nothing speaks against the table bot.") + (
        f" It learnt from {count(crowd.moves, 'move')} in {count(crowd.games, 'game')}, and foresees "
        f"{percent(scores[TABLE_BOT].value)} of the moves in a game that it has not seen. The best plain bot, {rival}, "
        f"foresees {percent(scores[rival].value)}."
    )
    figures = [
        Figure.of(_FORESEEN._replace(label=f"Foreseen by the {bot} bot"), scores[bot]) for bot in (TABLE_BOT, rival)
    ]
    charts = [_table(rules, found)] if rules and found else []
    guessed = len({game for game, stint in crowd.stints if len(stint) > 1})
    notes = [f"In {count(guessed, 'game')}, what the players held in secret was not written down, and is guessed."]
    return TableFit(
        doubt, Section("table-fit", "Does the table bot play as you do?", answer, figures, charts, notes[:guessed])
    )
