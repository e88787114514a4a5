"""Drawing a comparison: what differs in the rules, then each measure side by side."""

from html import escape

import streamlit as st

from dashboard.shell import frame
from dashboard.widgets.sections import explain_intervals, show_chart, show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Figure, Section
from engine.core.rules import Rules
from engine.review import compare, compare_charts
from engine.review.compare import ComparedMeasure, Comparison
from engine.stats.intervals import Tally

_SIGNS = {"clear": "●", "hint": "◐", "none": "○"}


def _show_rules(a: Rules, b: Rules) -> None:
    st.header("What differs in the rules?", anchor="rule-changes")
    if not (keys := compare.changed_keys(a, b)):
        st.write("Nothing: both sides were played by the same rules.")
        return
    sides = []
    for index, (side, rules, other) in enumerate((("A", a, b), ("B", b, a)), 1):
        settings = "".join(f"<code>{escape(key[0])} = {escape(key[index])}</code>" for key in keys)
        clauses = "".join(f"<li>{escape(text)}</li>" for text in compare.only_in(rules, other))
        sides.append(f'<div class="fd-{side}"><b>{side}: {escape(rules.name)}</b> {settings}<ul>{clauses}</ul></div>')
    st.html(f'<div class="fd-rule-changes">{"".join(sides)}</div>')


def _cell(row: ComparedMeasure, side: str, tally: Tally) -> str:
    figure = Figure.of(row.measure, tally)
    value, detail = ("–", "") if row.barred == side else (figure.value, figure.detail)
    return f'<td><i class="fd-{side}">{side}</i> <b>{escape(value)}</b> <span>{escape(detail)}</span></td>'


def _show_measures(comparison: Comparison) -> None:
    st.header("How does each measure compare?", anchor="measures")
    rows = "".join(
        f'<tr class="fd-{row.strength} fd-{row.gain or "level"}"><th scope="row">{escape(row.measure.label)}</th>'
        f"{_cell(row, 'A', row.a)}{_cell(row, 'B', row.b)}"
        f'<td><strong><em aria-hidden="true">{_SIGNS[row.strength]}</em> {escape(row.verdict)}'
        f"{row.gain and f', which is {row.gain}'}</strong> "
        f"<span>{escape(row.detail)}</span></td></tr>"
        for row in comparison.rows
    )
    names = "Measure", f"A: {comparison.a.rules.name}", f"B: {comparison.b.rules.name}", "From A to B"
    headers = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    st.html(f'<table class="fd-compared"><thead><tr>{headers}</tr></thead><tbody>{rows}</tbody></table>')
    st.caption(
        "“Clearly” allows for looking at so many measures at once. “Perhaps” does not: one or two of those turn up "
        "by luck. “No difference shows” does not mean that there is none: its range says how large one could be."
    )


def show_comparison(comparison: Comparison) -> None:
    frame.style("compare.css")
    show_section(Section("change", "Did my change help?", compare.answer(comparison)))
    if cautions := compare.cautions(comparison):
        st.caption(plain(" ".join(cautions)))
    _show_rules(comparison.a.rules, comparison.b.rules)
    if not comparison.rows:
        return
    _show_measures(comparison)
    *plotted, table = compare_charts.charts(comparison.rows)
    for chart, column in zip(plotted, st.columns(len(plotted) or 1), strict=False):
        with column:
            show_chart(chart)
    show_chart(table)
    explain_intervals()
