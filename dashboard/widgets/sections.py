"""Drawing answers: the sentence, a few figures, the charts, and the table behind each."""

import re
from collections.abc import Sequence
from contextlib import nullcontext

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.shell.scope import Scope
from dashboard.widgets.game_links import show_games
from dashboard.widgets.text import plain
from engine.answers import plots
from engine.answers.sections import INTERVALS, Chart, Figure, Section, tile
from engine.sheets.export.csv_safety import safe_csv

_SENTENCE_END = re.compile(r"(?<=.{12}\.) (?=[A-Z0-9“])")
_SELECTING = "Select a dot, a bar or a cell to list the games behind it."


def explain_intervals(details: Sequence[str] = ()) -> None:
    with st.expander("How to read this", icon=":material/help:", type="compact"):
        st.markdown("\n\n".join(map(plain, (*details, INTERVALS))))


def show_section(section: Section, scope: Scope | None = None, opening: bool = False) -> None:
    """With a scope, selecting part of a chart lists the games behind it.

    In the section `opening` a page, the figures stand beside the best chart, so that it is in sight.
    """
    st.header(plain(section.question), anchor=section.key)
    with st.container(key=f"answer-{section.key}"):
        st.markdown("\n\n".join(map(plain, _SENTENCE_END.split(section.answer, maxsplit=1))))
    with st.expander("See the charts") if section.folded else nullcontext():
        _show_evidence(section, scope, opening)
    if section.details or (opening and section.charts):
        explain_intervals([*section.details, *([_SELECTING] if scope else [])])


def _show_evidence(section: Section, scope: Scope | None, opening: bool) -> None:
    waiting = list(section.charts)
    if opening and section.figures and waiting:
        chart, figures = st.columns([3, 1])
        with chart:
            show_chart(waiting.pop(0), scope)
        with figures:
            show_figures(section.figures, "fd-beside")
    else:
        show_figures(section.figures)
    while waiting:
        paired = len(waiting) > 1 and not (waiting[0].wide or waiting[1].wide)
        if paired:
            _level(waiting[:2])
        for column in st.columns(2 if paired else 1):
            with column:
                show_chart(waiting.pop(0), scope)
    if section.notes:
        st.caption(plain(" ".join(section.notes)))


def _level(pair: Sequence[Chart]) -> None:
    """The shorter of two charts side by side grows towards its neighbour's height."""
    layouts = [chart.figure.layout for chart in pair if chart.figure is not None and chart.figure.layout.height]
    tallest = max((layout.height for layout in layouts), default=0)
    for layout in layouts:
        layout.height = min(tallest, round(1.5 * layout.height))


def show_figures(figures: Sequence[Figure], layout: str = "") -> None:
    if figures:
        st.html(f'<dl class="fd-figures {layout}">{"".join(map(tile, figures))}</dl>')


def show_chart(chart: Chart, scope: Scope | None = None) -> None:
    with st.container(border=True, height="stretch"):
        _show_chart(chart, scope)


@st.fragment
def _show_chart(chart: Chart, scope: Scope | None) -> None:
    with no_tracebacks(), st.container(gap="xsmall"):
        st.subheader(plain(chart.title), anchor=chart.key)
        if chart.caption:
            st.caption(plain(chart.caption))
        if chart.figure is None:
            _show_table(chart)
            return
        if scope and (chart.behind or chart.dots is not None):
            _show_selectable(chart, scope)
        else:
            st.plotly_chart(chart.figure, key=f"chart-{chart.key}", config=plots.CONFIG, alt=chart.title)
        with st.expander("Table and download", type="compact"):
            _show_table(chart)


def _show_selectable(chart: Chart, scope: Scope) -> None:
    # The key changes with the games, so that a selection never outlives the rows that it points at.
    key = f"chart-{chart.key}-{hash((scope.filter, scope.census, scope.samples)) % 10**8}"
    chosen = st.plotly_chart(
        chart.figure, key=key, config=plots.CONFIG, alt=chart.title, on_select="rerun", selection_mode="points"
    )
    rows = [point.get("customdata") for point in chosen.selection.points]
    points = chart.table if chart.dots is None else chart.dots
    known = [row for row in rows if isinstance(row, int) and row < points.height]
    if known and chart.dots is not None:
        show_games(scope, chart.dots[known]["game_id"].to_list())
    elif known:
        with scope.source() as source:
            game_ids = chart.games_behind(source, known)
        st.markdown(f"**The games behind:** {plain(chart.table['_hover'][known[0]].splitlines()[0])}")
        show_games(scope, game_ids)


def _show_table(chart: Chart) -> None:
    table = chart.shown_table
    left = {name: st.column_config.Column(alignment="left") for name in table.columns}
    st.dataframe(table, hide_index=True, column_config=left, alt=chart.title, placeholder="")
    st.download_button(
        "Download as CSV",
        lambda: safe_csv(table),
        f"{chart.key}.csv",
        "text/csv",
        key=f"download-{chart.key}",
        on_click="ignore",
        icon=":material/download:",
        type="tertiary",
    )
