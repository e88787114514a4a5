"""The lead in one game, turn by turn, with its turning point and the moment when it was decided."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.answers import plots, theme
from engine.core.referee import Score
from engine.core.words import number
from engine.review.game.replay import Course


def _lead(scores: Sequence[Score], seat: int) -> float:
    return float(scores[seat] - max(score for other, score in enumerate(scores) if other != seat))


def _hover(course: Course, turn: int) -> str:
    scores = course.standings[turn - 1].scores if turn else [0] * len(course.names)
    lines = [course.place(turn), *(f"{name}: {number(s)}" for name, s in zip(course.names, scores, strict=True))]
    lines += [f"Note: {note.text[:120]}" for note in (course.notes.get(turn, []) if turn else [])[:3]]
    return plots.label("\n".join(lines))


def lead_chart(course: Course, now: int) -> go.Figure:
    """Two players share one row of bars, up for the winner and down for the other."""
    names, shades = course.names, list(theme.colours(course.names).values())
    turns = list(range(1, course.turns + 1))
    leads = [[_lead(standing.scores, seat) for standing in course.standings] for seat in range(len(names))]
    common = {"x": turns, "hoverinfo": "skip"}
    if len(names) == 2:
        up = course.winner or 0
        heights = leads[up]
        traces = [
            go.Bar(
                y=[max(lead, 0) * (1 if seat == up else -1) for lead in leads[seat]],
                name=plots.label(f"{names[seat]} ahead ({'up' if seat == up else 'down'})", 60),
                marker={"color": shades[seat], "opacity": 0.85},
                **common,
            )
            for seat in (up, 1 - up)
        ]
    else:
        heights = [max(each) for each in zip(*leads, strict=True)]
        traces = [
            go.Scatter(
                y=leads[seat],
                name=plots.label(name, 60),
                mode="lines+markers",
                line={"color": shades[seat], "width": 2},
                marker={"symbol": theme.SHAPES[seat], "size": 6},
                **common,
            )
            for seat, name in enumerate(names)
        ]
    traces += _moments(course, heights)
    hovers = {"hovertext": [_hover(course, turn) for turn in turns], "hovertemplate": "%{hovertext}<extra></extra>"}
    unseen = {"mode": "markers", "marker": {"size": 14, "color": "rgba(0,0,0,0)"}, "showlegend": False}
    traces.append(go.Scatter(x=turns, y=heights, **hovers, **unseen))
    small = max(abs(lead) for each in leads for lead in each) <= 4
    x = {"title": {"text": "Turn"}, "showgrid": False, "range": [0.3, course.turns + 0.7], "tickformat": "d"}
    y = {"title": {"text": f"Lead, in {course.game.score_unit}s"}, "zeroline": True, "zerolinecolor": theme.GREY}
    axes = {**x, "dtick": 1 if course.turns < 13 else None}, {**y, "dtick": 1 if small else None}
    if len(starts := _round_starts(course)) > 1:
        ends = [*starts[1:], course.turns + 1]
        middles = [(start + end - 1) / 2 for start, end in zip(starts, ends, strict=True)]
        axes[0].update(title={"text": "Round"}, tickvals=middles, ticktext=[*range(1, len(starts) + 1)])
    chart = plots.figure(traces, *axes, 320, barmode="overlay", bargap=0.15, hovermode="x")
    _add_rounds(chart, course, now)
    return chart


def _moments(course: Course, heights: Sequence[float]) -> list[go.Scatter]:
    marked = (
        ("Turning point", [course.turning_point], "star", 17, theme.AMBER),
        ("Decided", [course.decided], "diamond-open", 20, theme.VIOLET),
        ("Note", sorted(course.notes), "square", 8, theme.GREY),
    )
    traces = []
    for name, candidates, symbol, size, shade in marked:
        if turns := [turn for turn in candidates if turn]:
            edge = {"width": 2.5} if symbol.endswith("open") else {"width": 1, "color": "#22282B"}
            marker = {"symbol": symbol, "size": size, "color": shade, "line": edge}
            at = {"x": turns, "y": [0 if name == "Note" else heights[turn - 1] for turn in turns], "cliponaxis": False}
            traces.append(go.Scatter(name=name, mode="markers", marker=marker, hoverinfo="skip", **at))
    return traces


def _round_starts(course: Course) -> list[int]:
    rounds = [standing.round for standing in course.standings]
    return [rounds.index(round_) + 1 for round_ in dict.fromkeys(rounds)]


def _add_rounds(chart: go.Figure, course: Course, now: int) -> None:
    tall = {"y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    starts = [turn - 0.5 for turn in _round_starts(course)[1:]]
    dotted = {"color": theme.GREY, "dash": "dot", "width": 1}
    shapes = [{"type": "line", "x0": at, "x1": at, "line": dotted, **tall} for at in starts]
    shade = {"fillcolor": theme.faded(theme.GREY, 0.25), "line": {"width": 0}}
    chart.update_layout(shapes=[*shapes, {"type": "rect", "x0": now - 0.5, "x1": now + 0.5, **shade, **tall}])
