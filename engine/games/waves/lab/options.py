"""One verdict on all the ways in which the rulings can be mixed."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import polars as pl

from engine.answers.sections import Chart, Figure, Section
from engine.core.words import count, listed, percent
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import Experiment, Played
from engine.games.waves.analysis.measures import DEAD, TIES, VOID, lines
from engine.games.waves.lab.simulation import has_kernel, usual_bots
from engine.games.waves.rules.editing import KEYS
from engine.games.waves.rules.keys import WavesRules
from engine.stats.intervals import Tally
from engine.stats.measures import DRAWS
from engine.stats.simulation import Match

QUESTION = "Taken together, which rulings make the best game?"
_MEASURES = (DRAWS, VOID, TIES, DEAD)
_GAMES, _GAMES_SLOWLY, _LISTED = 4000, 20, 8
_A_SWITCH = 0.02
"""How much less play a mix must waste, summed over the measures, to be worth one more changed ruling."""


class Mix(NamedTuple):
    """`worst` has each measure's tally with the kind of bot that fared worst in it."""

    keys: Mapping[str, Any]
    worst: Sequence[Tally]

    @property
    def cost(self) -> float:
        return sum(tally.value for tally in self.worst) + _A_SWITCH * len(self.keys)

    @property
    def said(self) -> str:
        return "; ".join(ex.lower(KEYS[key].chosen(value)) for key, value in self.keys.items()) or "as they are"


def together(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    keys = [key for key, wording in KEYS.items() if wording.ruling and wording.choices]
    mixes = [
        {key: value for key, value in zip(keys, values, strict=True) if value != getattr(rules, key)}
        for values in product(*(KEYS[key].choices for key in keys))
    ]
    games = _GAMES if has_kernel(Match.among(rules, "greedy")) else _GAMES_SLOWLY
    variants = [rules.changed({**mix, "name": f"{rules.bare_name[:50]}-mixed"}) if mix else rules for mix in mixes]
    matches = [[Match.among(one, bot)._replace(most=games) for bot in usual_bots(rules)] for one in variants]
    limits = {DRAWS.key: (0, 0.1), **lines(rules), **rules.notes.aims}

    def conclude(played: Played) -> list[Section]:
        found = [
            Mix(mix, [max((played[one][m.key] for one in some), key=lambda tally: tally.value) for m in _MEASURES])
            for mix, some in zip(mixes, matches, strict=True)
        ]
        now, ranked = next(mix for mix in found if not mix.keys), sorted(found, key=lambda mix: mix.cost)
        best, pairs = ranked[0], list(zip(_MEASURES, now.worst, ranked[0].worst, strict=True))
        moves = listed(
            f"{ex.lower(measure.label)} from {percent(was.value)} to {percent(new.value)}"
            for measure, was, new in pairs
            if abs(was.value - new.value) >= ex.SMALLEST_SHARE
        )
        answer = f"Keep them as they are: none of {count(len(mixes) - 1, 'other mix', 'other mixes')} is worth it."
        if best.keys:
            answer = f"Change {count(len(best.keys), 'ruling')}: {best.said}. That takes {moves}."
        if left := [ex.lower(measure.label) for measure, _, new in pairs if new.value > limits[measure.key][1]]:
            answer += f" It leaves too many {listed(left)}: Advice also tries changes to the cards."
        figures = [Figure.of(measure, new) for measure, _, new in pairs if new.games]
        rows = [(mix.said, *(percent(tally.value) for tally in mix.worst)) for mix in (*ranked[:_LISTED], now)]
        table = pl.DataFrame(list(dict.fromkeys(rows)), ["Rulings", *(m.label for m in _MEASURES)], orient="row")
        chart = Chart("mixes", "Which mixes waste the least play?", "The best first.", None, table, wide=True)
        note = "Each figure is the worst that any kind of bot had. A changed ruling must save two points in all."
        return [Section("options", QUESTION, answer, figures, [chart], [note])]

    return Experiment([match for some in matches for match in some], conclude)
