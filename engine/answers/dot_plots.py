"""Charts for a few games, in which every dot is one game."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import polars as pl

from engine.answers import plots
from engine.answers.theme import ACCENT, GREY

_SYMBOLS = {"win": "circle", "draw": "circle-open-dot", "loss": "circle-open"}
_RESULTS = {"win": "Won", "draw": "Drawn", "loss": "Lost"}
_UNSEEN = {"visible": False}
_ACROSS = 26
"""So many dots fit side by side in the narrowest chart."""


def _levels(values: Sequence[float], width: float) -> list[int]:
    """For each value, the lowest level at which its dot covers no other."""
    levels, last = [0] * len(values), list[float]()
    for at in sorted(range(len(values)), key=values.__getitem__):
        level = next((level for level, before in enumerate(last) if values[at] - before >= width), len(last))
        last[level : level + 1] = [values[at]]
        levels[at] = level
    return levels


def _points(rows: pl.DataFrame, x: Sequence[float], y: Sequence[float], size: float, **marker: Any) -> go.Scatter:
    shade = rows["_colour"].to_list() if "_colour" in rows.columns else ACCENT
    return go.Scatter(
        x=list(x),
        y=list(y),
        mode="markers",
        marker={"size": size, "color": shade, "line": {"width": 1.6, "color": shade}, **marker},
        cliponaxis=False,
        showlegend=False,
        **plots.hovering(rows),
    )


def _reach(values: Sequence[float], marks: Sequence[float | None]) -> tuple[float, float]:
    """The ends of an axis that holds the values and the marks, with room for a dot at each."""
    held = [*values, *(mark for mark in marks if mark is not None)]
    room = (max(held) - min(held) or abs(held[0]) or 1) * 0.06
    return min(held) - room, max(held) + room


def _along(title: str, form: str, ends: tuple[float, float], values: Sequence[float]) -> dict[str, Any]:
    whole = not form.endswith("%") and ends[1] - ends[0] < 9 and all(float(value).is_integer() for value in values)
    return {"title": {"text": plots.label(title, 60)}, "tickformat": form, "range": ends, "dtick": 1 if whole else None}


def pile(
    dots: pl.DataFrame,
    title: str,
    form: str,
    from_zero: bool = True,
    reference: plots.Reference | None = None,
    aim: plots.Band | None = None,
) -> go.Figure:
    """Each row's `value` as a dot on one line. Dots that would touch are piled up."""
    values = dots["value"].to_list()
    ends = _reach(values, [0 if from_zero else None, reference and reference[0], *(aim[:2] if aim else ())])
    levels = _levels(values, (ends[1] - ends[0]) / _ACROSS)
    high = max(*levels, 4) + 1
    points = _points(dots.with_row_index("_row"), values, [level + 0.7 for level in levels], min(16, 110 / high + 1))
    x = _along(title, form, ends, values) | {"showgrid": False, "showline": True, "linecolor": GREY, "ticks": "outside"}
    chart = plots.figure([points], x | {"tickcolor": GREY}, {**_UNSEEN, "range": [0, high + 0.4]}, 240)
    return plots.refer(plots.tint_aim(chart, aim, ends), reference, "x")


def _rows(names: Sequence[str]) -> dict[str, Any]:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [plots.label(name, 20) for name in names],
        "range": [len(names) - 0.45, -0.55],
        "ticklabelstandoff": 8,
    }


def strips(
    dots: pl.DataFrame, means: Mapping[str, float], title: str, form: str, reference: plots.Reference | None = None
) -> go.Figure:
    """A row for each `name`, with each `value` as a dot and their mean as a bar across."""
    names, values = list(means), dots["value"].to_list()
    ends = _reach(values, [reference and reference[0]])
    traces = []
    for (name,), rows in dots.with_row_index("_row").group_by("name", maintain_order=True):
        levels = _levels(rows["value"].to_list(), (ends[1] - ends[0]) / _ACROSS / 1.5)
        step = min(0.2, 0.7 / (max(levels) + 1))
        y = [names.index(name) + (level + 1) // 2 * (-1) ** level * step for level in levels]
        traces.append(_points(rows, rows["value"].to_list(), y, 9, opacity=0.8))
    bar = {"symbol": "line-ns", "size": 22, "line": {"width": 3, "color": GREY}}
    middles = {"x": list(means.values()), "y": list(range(len(names))), "hoverinfo": "skip"}
    traces.insert(0, go.Scatter(mode="markers", marker=bar, name="Average", showlegend=True, **middles))
    x = _along(title, form, ends, values) | {"showgrid": False}
    chart = plots.figure(traces, x, _rows(names), 110 + len(names) * (54 if len(names) < 7 else 34))
    return plots.refer(chart, reference, "x")


def records(dots: pl.DataFrame, names: Sequence[str]) -> go.Figure:
    """A row for each `name`, with a dot for each `result`: full for a win, and hollow for a loss."""
    order = pl.col("result").cast(pl.Enum(list(_SYMBOLS)))
    rows = dots.with_row_index("_row").sort(order, maintain_order=True)
    rows = rows.with_columns(_nth=pl.int_range(pl.len()).over("name"))
    longest = max(*rows["_nth"], 7) + 1
    symbols = [_SYMBOLS[result] for result in rows["result"]]
    y = [names.index(name) for name in rows["name"]]
    traces = [_points(rows, rows["_nth"].to_list(), y, max(min(17, 170 / longest), 6), symbol=symbols)]
    totals = rows.group_by("name").agg(won=pl.format("{} of {}", (pl.col("result") == "win").sum(), pl.len()))
    # In the axis, which makes room for them however narrow the chart is.
    counts = [f"{plots.label(name, 16)}  <b>{dict(totals.rows()).get(name, '')}</b>" for name in names]
    for result, word in _RESULTS.items():
        if result in rows["result"]:
            key = {"size": 10, "symbol": _SYMBOLS[result], "color": GREY, "line": {"width": 1.6, "color": GREY}}
            traces.append(go.Scatter(x=[None], y=[None], mode="markers", marker=key, name=word, showlegend=True))
    x = {**_UNSEEN, "range": [-0.7, longest]}
    along = _rows(names) | {"showgrid": False, "ticktext": counts}
    return plots.figure(traces, x, along, 70 + len(names) * (50 if len(names) < 7 else 32))
