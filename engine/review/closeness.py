"""How close the games were, and how early they were decided."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.core.words import count, listed, number, percent
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import COMMON, tally_measures
from engine.stats.source import Source

_FIGURES = ("margin", "lead_changes", "comebacks", "after_decided", "turns", "minutes")
_MOST_BARS = 12


class _Spread(NamedTuple):
    """A figure that each game has, as SQL on `chosen`. It is null where a game's record does not give it."""

    key: str
    title: str
    axis: str
    sql: str
    caption: str
    from_zero: bool = True


_LENGTHS = (
    _Spread(
        "length", "How many turns did games take?", "Turns", "CASE WHEN finished AND NOT stated THEN turns END",
        "Games that were played to the end.", from_zero=False,
    ),
    _Spread(
        "minutes", "How many minutes did games take?", "Minutes", "CASE WHEN finished THEN minutes END",
        "Finished games whose time is known.", from_zero=False,
    ),
)  # fmt: skip


def _spreads(unit: str) -> list[_Spread]:
    return [
        _Spread(
            "margins", "How far apart did they finish?", f"Margin, in {unit}s", "margin",
            "The gap between the winner and the runner-up.",
        ),
        _Spread(
            "lead-changes", "How often did the lead change hands?", "Lead changes", "lead_changes",
            "By the true scores, which hidden powers may have kept from the players. Drawing level is no change.",
        ),
        _Spread(
            "comebacks", "How far behind had the winner been?", f"Largest gap made up, in {unit}s", "comeback",
            "At 0, the winner was never behind.",
        ),
        _Spread(
            "decided", "How many turns were left when the result was certain?", "Turns left", "turns - decided_turn",
            "Certain means that no run of luck or skill could have changed it. At 0, the last turn mattered.",
        ),
        *_LENGTHS,
    ]  # fmt: skip


def _bar_width(span: int) -> int:
    """The narrowest round width that covers `span` whole numbers in a few bars."""
    power: int = 10 ** max(len(str(span // _MOST_BARS)) - 1, 0)
    return next(width for step in (1, 2, 5, 10, 20) if (width := step * power) * _MOST_BARS >= span)


def _chart(source: Source, spread: _Spread) -> Chart | None:
    whole = f"floor(({spread.sql})::DOUBLE)"
    found = source.query(f"SELECT {whole} AS value, count(*) FROM chosen WHERE isfinite(value) GROUP BY ALL")
    games = {int(value): n for value, n in found.iter_rows()}
    if len(games) < (1 if spread.from_zero else 2):
        return None
    least = 0 if spread.from_zero else min(games)
    width = _bar_width(max(games) - least + 1)
    total, rows = sum(games.values()), []
    # Zero is another kind of game, such as a draw or one with no comeback, so it has a bar of its own.
    starts = sorted({*range(least - least % width, max(games) + width + 1, width), *([1] if spread.from_zero else [])})
    for start, end in pairwise(starts):
        n = sum(times for value, times in games.items() if start <= value < end)
        name = str(start) if end == start + 1 else f"{start}–{end - 1}"
        hover = f"{spread.axis}: {name}\n{n:,} of {count(total, 'game')}"
        rows.append({spread.axis: name, "Games": n, "_hover": hover, "_from": float(start), "_to": float(end)})
    table = pl.DataFrame(rows)
    behind = Behind(f"SELECT game_id FROM chosen WHERE {whole} >= ? AND {whole} < ?", ("_from", "_to"))
    return Chart(spread.key, spread.title, spread.caption, plots.bars(table, spread.axis, "Games"), table, behind)


def length_charts(source: Source) -> list[Chart]:
    return [chart for spread in _LENGTHS if (chart := _chart(source, spread))]


def _amount(value: float, unit: str) -> str:
    return f"{number(value)} {unit}{'' if math.isclose(value, 1) else 's'}"


def _answer(source: Source, tallies: Mapping[str, Tally], unit: str) -> str:
    margins, changes, comebacks, idle = (tallies[key] for key in _FIGURES[:4])
    if not margins.games:
        return "None of these games has a final score yet, so there is nothing to say of how close they were."
    if margins.games < FEWEST_GAMES:
        gaps = source.query("SELECT margin FROM chosen WHERE margin IS NOT NULL ORDER BY game_id")["margin"]
        ended = listed(_amount(gap, unit) for gap in gaps)
        return f"{count(margins.games, 'game')} ended {ended} apart. That is too few to say what is usual."
    text = f"Games ended {_amount(margins.value, unit)} apart on average"
    if comebacks.games:
        text += f", and in {number(comebacks.x)} of {count(comebacks.games, 'win')} the winner had been behind"
    if not changes.games:
        return f"{text}."
    if not idle.x:
        return f"{text}. Every result stayed open until the last turn."
    left = _amount(idle.x / idle.games, "turn")
    return f"{text}. The result was certain with {left} to go on average, {percent(idle.value)} of a game."


def closeness(source: Source) -> Section:
    game = game_of(source.rules)
    measures = [measure for key in _FIGURES for measure in COMMON if measure.key == key]
    tallies = tally_measures(source, game.summary_table, measures)
    [(games,)] = source.query("SELECT count(*) FROM chosen").rows()
    notes = []
    if unknown := games - tallies["lead_changes"].games:
        notes.append(
            f"Lead changes, comebacks and the deciding turn leave out {count(unknown, 'game')} whose course is not "
            "known to the end: unfinished, with only scores, kept in part, or with an unknown power."
        )
    return Section(
        "closeness",
        "Were they close, and when were they decided?",
        _answer(source, tallies, game.score_unit),
        [Figure.of(measure, tallies[measure.key]) for measure in measures if tallies[measure.key].games],
        [chart for spread in _spreads(game.score_unit) if (chart := _chart(source, spread))],
        notes,
    )
