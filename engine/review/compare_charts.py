"""A comparison's charts, and the table behind them."""

from collections.abc import Sequence

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart
from engine.answers.theme import AMBER, BLUE, GREY, VERMILION
from engine.review.compare import ComparedMeasure

COLOURS = {"A": BLUE, "B": VERMILION}
_SHADES = {"clear": VERMILION, "hint": AMBER, "none": GREY}


def _side_by_side(rows: Sequence[ComparedMeasure]) -> Chart:
    points = []
    for row in rows:
        for side, tally in (("A", row.a), ("B", row.b)):
            rate, low, high = tally.share()
            hover = f"{row.measure.label}, in {side}\n{row.measure.shown(rate)}: {row.measure.detail(tally)}"
            counts = round(tally.x), round(tally.n), tally.games
            points.append((row.measure.label, side, rate, low, high, *counts, hover))
    names = ["Measure", "Side", "Share", "Low", "High", "Count", "Of", "Games", "_hover"]
    table = pl.DataFrame(points, names, orient="row")
    figure = plots.dots(table, "Measure", "Share", group="Side", colours=COLOURS)
    return Chart("compare-rates", "How do the rates compare?", "Each with its likely range.", figure, table)


def _changes(rows: Sequence[ComparedMeasure]) -> list[Chart]:
    axis = "B less A, in percentage points"
    points = [
        (row.measure.label, *(100 * end for end in row.change), f"{row.verdict}\n{row.detail}", _SHADES[row.strength])
        for row in rows
        if row.change
    ]
    if not points:
        return []
    table = pl.DataFrame(points, ["Measure", axis, "Low", "High", "_hover", "_colour"], orient="row")
    figure = plots.dots(table, "Measure", axis, "+~g", (0, "No change"))
    caption = "A whisker that crosses the dashed line fits no change at all."
    return [Chart("compare-changes", "How far did each rate move?", caption, figure, table)]


def table(rows: Sequence[ComparedMeasure]) -> pl.DataFrame:
    """Every measure. Shares are from 0 to 1."""
    numbers = dict.fromkeys(("A", "B", "B less A", "Low", "High"), pl.Float64)
    schema = {"Measure": pl.String, **numbers, "Games in A": pl.Int64, "Games in B": pl.Int64, "Verdict": pl.String}
    cells = [
        (measure.label, a.value, b.value, *(change or [None] * 3), a.games, b.games, row.verdict)
        for row in rows
        for measure, a, b, change, *_ in [row]
    ]
    return pl.DataFrame(cells, schema, orient="row")


def charts(rows: Sequence[ComparedMeasure]) -> list[Chart]:
    shares = [row for row in rows if row.measure.share and not row.barred]
    everything = Chart(
        "compare-table", "What are all the figures?", "Shares are from 0 to 1.", None, table(rows), wide=True
    )
    return [*([_side_by_side(shares), *_changes(shares)] if shares else []), everything]
