"""A comparison's charts, and the table behind them."""

from collections.abc import Sequence

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart
from engine.answers.theme import BLUE, GREY, VERMILION
from engine.core.words import sentence
from engine.review.compare.comparison import ComparedMeasure
from engine.review.compare.visitors import ByVisitor
from engine.stats.aims import Gauge
from engine.stats.intervals import Estimate

COLOURS = {"A": BLUE, "B": VERMILION}


def _ends(gauge: Gauge) -> Estimate | None:
    """What the rules settle, or a mean of one game, has no whisker."""
    if gauge.estimate and not gauge.certain:
        return gauge.estimate
    return None if gauge.value is None else Estimate(gauge.value, gauge.value, gauge.value)


def lead(rows: Sequence[ComparedMeasure]) -> Chart | None:
    """The measure that the answer opens with: before, as forecast, and after."""
    row = next((row for row in rows if row.main and _ends(row.a) and _ends(row.b)), None)
    if row is None:
        return None
    measure = row.measure
    points = [
        (name, *ends, f"{name}: {gauge.shown}\n{gauge.detail}", COLOURS[name[0]])
        for name, gauge in (("A, before", row.a), ("B, after", row.b))
        if (ends := _ends(gauge))
    ]
    if forecast := row.forecast:
        hover = f"Simulated, not played: {measure.shown(forecast.after)}"
        points.append(("Forecast for B", forecast.after, forecast.low, forecast.high, hover, GREY))
    table = pl.DataFrame(
        points, ["Games", measure.label, "Low", "High", "_hover", "_colour"], orient="row", strict=False
    )
    aim, line = row.b.aim, None
    if aim and (ends_of_aim := aim.ends(measure)):
        nearest = min(ends_of_aim, key=lambda end: abs(end[0] - (row.a.value or 0)))
        line = nearest[0], sentence(aim.said(measure))
    caption = "Visitors differ, so these ranges are wider than that of each one's own change." * isinstance(
        measure, ByVisitor
    )
    figure = plots.dots(table, "Games", measure.label, plots.PERCENT if measure.share else "~g", line)
    return Chart("compare-lead", f"{measure.label}, before and after", caption, figure, table)


def table(rows: Sequence[ComparedMeasure]) -> Chart:
    """Every measure."""
    numbers = dict.fromkeys(("A", "B", "B less A", "Low", "High"), pl.Float64)
    schema = {"Measure": pl.String, **numbers, "Games in A": pl.Int64, "Games in B": pl.Int64, "Verdict": pl.String}
    cells = [
        (row.measure.label, a.value, b.value, *(change or [None] * 3), a.games, b.games, row.verdict)
        for row in rows
        for a, b, change, *_ in [row]
    ]
    found = pl.DataFrame(cells, schema, orient="row")
    return Chart("compare-table", "What are all the figures?", "Shares are from 0 to 1.", None, found, wide=True)
