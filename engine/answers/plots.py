"""The few kinds of chart that every view is drawn with. Each takes the table that is shown behind it.

A table's `_hover` column is its points' hover text, and an optional `_colour` column their colours.
Groups come in the order of `colours`. An estimate's interval is in the columns `Low` and `High`.
"""

import html
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import polars as pl

from engine.answers.theme import ACCENT, GREY, PALETTE, SHAPES, faded
from engine.core.words import compact, number, percent

CONFIG = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}
PERCENT = ".0%"
Reference = tuple[float, str]
"""A line to compare with, and what it stands for."""
Band = tuple[float | None, float | None, str]
"""The ends of an aim, and whose it is. None is an open end."""

_GRID = faded(GREY, 0.22)
_LEGEND = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}
_PATTERNS = ("", "/", ".", "x", "\\", "-")
_MOST_LABELS = 14


def label(text: object, width: int = 44) -> str:
    """Plotly reads labels as HTML, `%{` as a template and `$` as TeX. This keeps them text, and wraps them."""
    lines = [line for part in str(text).split("\n") for line in textwrap.wrap(part, width) or [""]]
    safe = (html.escape(line, quote=False).replace("%{", "&#37;{").replace("$", "&#36;") for line in lines)
    return "<br>".join(safe)


def figure(traces: list[Any], x: Mapping[str, Any], y: Mapping[str, Any], height: int, **layout: Any) -> go.Figure:
    axis = {"fixedrange": True, "automargin": True, "gridcolor": _GRID, "zeroline": False}
    return go.Figure(
        traces,
        {
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 16, "t": 26, "b": 8},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "legend": _LEGEND,
            "hoverlabel": {"align": "left"},
            "dragmode": False,
            "xaxis": {**axis, **x},
            "yaxis": {**axis, **y},
            **layout,
        },
    )


def hovering(rows: pl.DataFrame) -> dict[str, Any]:
    """The settings that give each point its `_hover` text and its `_row`."""
    texts = [label(text) for text in rows["_hover"]]
    return {"customdata": rows["_row"].to_list(), "hovertext": texts, "hovertemplate": "%{hovertext}<extra></extra>"}


def _series(
    table: pl.DataFrame, group: str | None, colours: Mapping[str, str] | None
) -> Iterator[tuple[pl.DataFrame, dict[str, Any], str, int]]:
    """Each group's rows, the trace settings that every kind shares, its colour, and its place among `colours`.

    The place picks a shape or a pattern, so that a group keeps its own when another is missing.
    """
    numbered = table.with_row_index("_row")
    parts = numbered.partition_by(group, maintain_order=True) if group else [numbered]
    order = {name: place for place, name in enumerate(colours or ())}
    if group:
        parts.sort(key=lambda rows: order.get(rows[group][0], len(order)))
    for index, rows in enumerate(parts):
        name = rows[group][0] if group else ""
        shared = {"name": label(name, 60), "showlegend": bool(group), **hovering(rows)}
        shade = (colours or {}).get(name) or (PALETTE[index % len(PALETTE)] if group else ACCENT)
        yield rows, shared, shade, order.get(name, index)


def _whiskers(rows: pl.DataFrame, value: str, shade: str, opacity: float = 0.6) -> dict[str, Any] | None:
    if "Low" not in rows.columns:
        return None
    above, below = (rows["High"] - rows[value]).to_list(), (rows[value] - rows["Low"]).to_list()
    return {
        "array": above,
        "arrayminus": below,
        "color": shade if opacity == 1 else faded(shade, opacity),
        "thickness": 2.5,
        "width": 0,
    }


def _written(rows: pl.DataFrame, value: str, form: str) -> list[str]:
    """Each value as it is written beside its mark. A small share is written as its count."""

    def one(row: Mapping[str, Any]) -> str:
        amount = row[value]
        if amount is None:
            return ""
        if form.endswith("%"):
            return f"{row['Count']} of {row['Of']}" if "Count" in row and row.get("Of", 30) < 30 else percent(amount)
        return compact(amount) if isinstance(amount, int) else number(amount).replace("-", "−")

    return [one(row) for row in rows.to_dicts()]


def _names(column: pl.Series, width: int = 20) -> list[str]:
    return [label(text, width) for text in column]


def _categories(column: pl.Series, **more: Any) -> dict[str, Any]:
    """An axis of names. A short run of whole numbers keeps a place for those that are missing."""
    names = _names(column.unique(maintain_order=True))
    if column.dtype.is_integer() and column.is_sorted() and len(column) > 0 and column[-1] - column[0] < 30:
        names = [str(n) for n in range(column[0], column[-1] + 1)]
    return {"type": "category", "categoryorder": "array", "categoryarray": names, "showgrid": False, **more}


def _values(title: str, form: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": label(title, 60)}, "tickformat": form, **more}


def refer(chart: go.Figure, reference: Reference | None, axis: str) -> go.Figure:
    """Draw the line, named in the legend, where its name can cover no data."""
    if reference:
        at, name = reference
        other = "y" if axis == "x" else "x"
        ends = {f"{axis}0": at, f"{axis}1": at, f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
        line = {"color": faded(GREY, 0.8), "dash": "dash", "width": 1.5}
        chart.add_shape(type="line", line=line, layer="below", name=label(name, 60), showlegend=True, **ends)
        chart.layout.showlegend = True
    return chart


def tint_aim(chart: go.Figure, aim: Band | None, ends: tuple[float, float]) -> go.Figure:
    """Tint the part of the x axis that is aimed for."""
    if aim:
        low, high, name = aim
        box = {"x0": low or ends[0], "x1": ends[1] if high is None else high, "y0": 0, "y1": 1, "yref": "paper"}
        look = {"fillcolor": faded(ACCENT, 0.14), "line": {"width": 0}, "layer": "below"}
        chart.add_shape(type="rect", name=label(name, 60), showlegend=True, **box, **look)
        chart.layout.showlegend = True
    return chart


def _side(at: float | None, span: tuple[float, float] | None, reference: Reference | None) -> str:
    """A dot's label turns inwards at an end of the axis, and otherwise away from the dashed line."""
    if at is None:
        return "center"
    if span and not 0.15 < (along := (at - span[0]) / (span[1] - span[0])) < 0.85:
        return "right" if along < 0.5 else "left"
    if reference:
        return "right" if at >= reference[0] else "left"
    return "right" if at == 0 else "center"


def dots(
    table: pl.DataFrame,
    name: str,
    value: str,
    form: str = PERCENT,
    reference: Reference | None = None,
    group: str | None = None,
    colours: Mapping[str, str] | None = None,
    span: tuple[float, float] | None = None,
) -> go.Figure:
    """A row for each name, with its estimate as a dot and its interval as a whisker."""
    traces = []
    for rows, shared, shade, place in _series(table, group, colours):
        own, shape = "_colour" in rows.columns, SHAPES[place % len(SHAPES)]
        marker = {"size": 12, "color": rows["_colour"].to_list() if own else shade, "symbol": shape}
        sides = [f"top {_side(at, span, reference)}" for at in rows[value]]
        text = {"text": _written(rows, value, form), "textposition": sides}
        whiskers = _whiskers(rows, value, GREY if own else shade)
        points = {"x": rows[value].to_list(), "y": _names(rows[name]), "orientation": "h", "cliponaxis": False}
        traces.append(go.Scatter(mode="markers+text", marker=marker, error_x=whiskers, **text, **points, **shared))
    names = table[name].n_unique()
    height = 115 + names * max(46 if names < 9 else 34, 30 * len(traces) + 8)
    x = _values(value, form, range=span, rangemode="tozero", showgrid=True)
    y = _categories(table[name], ticklabelstandoff=10, tickson="boundaries", showgrid=len(traces) > 1)
    y["range"] = [len(y["categoryarray"]) - 0.5, -0.7]
    chart = figure(traces, x, y, height, scattermode="group", scattergap=0.1)
    return refer(chart, reference, "x")


def lines(
    table: pl.DataFrame,
    x: str,
    value: str,
    form: str = PERCENT,
    reference: Reference | None = None,
    group: str | None = None,
    colours: Mapping[str, str] | None = None,
    span: tuple[float, float] | None = None,
    banded: bool = True,
) -> go.Figure:
    """An estimate along a number, such as the turn, with its interval as a band."""
    bands, traces = [], []
    for rows, shared, shade, place in _series(table, group, colours):
        if banded and "Low" in rows.columns and (known := rows.drop_nulls("Low")).height:
            around = {"x": [*known[x], *known[x].reverse()], "y": [*known["High"], *known["Low"].reverse()]}
            quiet = {"mode": "lines", "line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
            bands.append(go.Scatter(fill="toself", fillcolor=faded(shade, 0.14), **around, **quiet))
        style = {
            "line": {"color": shade, "width": 2},
            "marker": {"size": 8 if rows.height < 20 else 5, "symbol": SHAPES[place % len(SHAPES)]},
        }
        points = {"x": rows[x].to_list(), "y": rows[value].to_list(), "cliponaxis": False}
        traces.append(go.Scatter(mode="lines+markers", **points, **style, **shared))
    few = table[x].n_unique() <= 14
    ticks = table[x].unique().to_list() if few else None
    along: dict[str, Any] = {"title": {"text": label(x)}, "showgrid": False, "tickvals": ticks}
    if table[x].dtype == pl.String:
        along = _categories(table[x], title={"text": label(x)}, tickangle=0)
    y = _values(value, form, range=span, rangemode="tozero")
    return refer(figure(bands + traces, along, y, 320), reference, "y")


def bars(
    table: pl.DataFrame,
    name: str,
    value: str,
    form: str = ",~r",
    reference: Reference | None = None,
    group: str | None = None,
    colours: Mapping[str, str] | None = None,
    stacked: bool = False,
    across: bool = False,
) -> go.Figure:
    """Columns, or with `across` rows of bars. Groups differ in pattern as well as in colour."""
    traces = []
    for rows, shared, shade, place in _series(table, group, colours):
        pattern = {"shape": _PATTERNS[place % len(_PATTERNS)], "fillmode": "overlay", "fgopacity": 0.22, "size": 6}
        whiskers = None if stacked else _whiskers(rows, value, shade, 1)
        fill = rows["_colour"].to_list() if "_colour" in rows.columns else shade
        marker = {"color": faded(shade, 0.4) if whiskers and fill == shade else fill, "pattern": pattern}
        names, values = _names(rows[name]), rows[value].to_list()
        if not (stacked or whiskers) and table.height <= _MOST_LABELS and (across or not group):
            shared |= {"text": _written(rows, value, form), "textposition": "outside", "cliponaxis": False}
        if across:
            traces.append(go.Bar(y=names, x=values, orientation="h", error_x=whiskers, marker=marker, **shared))
        else:
            traces.append(go.Bar(x=names, y=values, error_y=whiskers, marker=marker, **shared))
    lengths = table.group_by(name).agg(pl.sum(value))[value] if stacked else table[value]
    small_counts = table[value].dtype.is_integer() and lengths.abs().le(7).all()
    amounts = _values(value, form, rangemode="tozero", showgrid=True, dtick=1 if small_counts else None)
    mode = {"barmode": "stack" if stacked else "group", "bargap": 0.25, "barcornerradius": 0 if stacked else 3}
    if across:
        rows_high = table[name].n_unique()
        height = 115 + rows_high * max(40 if rows_high < 9 else 24, 0 if stacked else 18 * len(traces) + 12)
        chart = figure(
            traces, amounts, _categories(table[name], autorange="reversed", ticklabelstandoff=4), height, **mode
        )
    else:
        tilt = 0 if table[name].dtype.is_integer() else None
        along = _categories(table[name], title={"text": label(name)}, tickangle=tilt)
        if len(along["categoryarray"]) == 1:
            along["range"] = [-1.5, 1.5]  # A lone column would fill the chart.
        chart = figure(traces, along, amounts, 320, **mode)
    return refer(chart, reference, "x" if across else "y")


def histogram(
    table: pl.DataFrame,
    middles: list[float],
    width: float,
    title: str,
    form: str,
    reference: Reference | None = None,
    aim: Band | None = None,
) -> go.Figure:
    """Each row's `Games` as a column at its place on a line of numbers."""
    _, shared, tint, _ = next(_series(table, None, None))
    columns = go.Bar(x=middles, y=table["Games"].to_list(), width=width * 0.86, marker={"color": tint}, **shared)
    held = [*middles, *(at for at in (reference and reference[0], *(aim or ())[:2]) if at is not None)]
    room = width * max(0.6, 2.5 - len(middles) / 2)
    ends = (min(held) - room, max(held) + room)
    x = _values(title, form, range=ends, showgrid=False, dtick=1 if width == 1 and ends[1] - ends[0] < 16 else None)
    chart = figure([columns], x, _values("Games", ",d"), 280, barcornerradius=3)
    return refer(tint_aim(chart, aim, ends), reference, "x")


def small(chart: go.Figure) -> go.Figure:
    """The same chart, to stand beside others on the overview."""
    legend = {"font": {"size": 11}, "itemwidth": 30, "tracegroupgap": 0}
    chart.update_layout(height=215, margin={"l": 0, "r": 4, "t": 6, "b": 0}, legend=legend)
    chart.update_traces(mode="markers", selector={"meta": "cells"})
    return chart.update_xaxes(title={"font": {"size": 12}, "standoff": 12}).update_yaxes(
        title={"font": {"size": 12}, "standoff": 6}
    )


def heat(
    table: pl.DataFrame,
    x: str,
    y: str,
    value: str,
    text: str,
    most: float | None = None,
    across: Sequence[str] = (),
    down: bool = False,
) -> go.Figure:
    """A grid shaded by `value` from 0 to `most`, with `text` written in each cell.

    Axes follow the table's order, or `across`. Rows run upwards, unless they run `down`.
    """
    columns = [name for name in across if name in table[x]] or table[x].unique(maintain_order=True).to_list()
    rows = table[y].unique(maintain_order=True).to_list()[:: -1 if down else 1]
    cells = {(a, b): shade for a, b, shade in table.select(x, y, value).iter_rows()}
    grid = go.Heatmap(
        x=[label(a, 20) for a in columns],
        y=[label(b, 20) for b in rows],
        z=[[cells.get((a, b)) for a in columns] for b in rows],
        zmin=0,
        zmax=most or max((shade or 0 for shade in cells.values()), default=0) or 1,
        colorscale=[[0, faded(ACCENT, 0.06)], [0.5, faded(ACCENT, 0.34)], [1, faded(ACCENT, 0.8)]],
        xgap=2,
        ygap=2,
        showscale=False,
        hoverinfo="skip",
    )
    # A heat map cannot be selected, so its hover text and its labels ride on unseen points.
    _, shared, _, _ = next(_series(table, None, None))
    points = go.Scatter(
        x=_names(table[x]),
        y=_names(table[y]),
        mode="markers+text",
        meta="cells",
        marker={"size": 18, "symbol": "square", "color": "rgba(0,0,0,0)"},
        text=["" if cell is None or len(columns) > 24 else label(cell) for cell in table[text]],
        textfont={"size": 13 if len(columns) < 8 else 10.5, "weight": 600},
        **shared,
    )
    axes = [
        _categories(table[column], title={"text": label(column)}, range=[-0.5, len(names) - 0.5], ticks="")
        | {"categoryarray": [label(name, 20) for name in names]}
        for column, names in ((x, columns), (y, rows))
    ]
    if table[y].dtype == pl.String:
        del axes[1]["title"]
    if all(len(str(name)) <= 6 for name in columns):
        axes[0]["tickangle"] = 0
    return figure([grid, points], axes[0], axes[1], 90 + len(rows) * min(max(270 // len(rows), 22), 50))
