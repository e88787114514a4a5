"""Drawing a comparison: the answer and its chart, what differs in the rules, then each measure side by side."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from dashboard.shell import frame
from dashboard.widgets.sections import show_chart, show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Section
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.register import game_of
from engine.review.compare import compare_charts, verdicts
from engine.review.compare.comparison import ComparedMeasure, Comparison
from engine.rulesets.differences import differences
from engine.stats.aims import Gauge

_SIGNS = {"certain": "◆", "clear": "●", "hint": "◐", "none": "○"}
_MOST_ROWS, _MOST_CHANGES = 7, 5


def _show_list(lines: Iterable[str]) -> None:
    st.html(f'<ul class="fd-changed">{"".join(f"<li>{escape(line)}</li>" for line in lines)}</ul>')


def _show_rules(a: Rules, b: Rules) -> None:
    with st.container(border=True, height="stretch", gap="xsmall"):
        st.subheader("What is different in B?", anchor="rule-changes")
        if a.design != b.design:
            st.write(plain(f"Another game: {game_of(b).title}, in place of {game_of(a).title}."))
        elif changes := [f"{difference.text}." for difference in differences(a, b)]:
            _show_list(changes[:_MOST_CHANGES])
            if rest := changes[_MOST_CHANGES:]:
                with st.expander(count(len(rest), "more change"), type="compact"):
                    _show_list(rest)
            if b.notes.why:
                st.caption(plain(f"Why: {b.notes.why}"))


def _cell(side: str, gauge: Gauge) -> str:
    detail = "by the rules" if gauge.certain else gauge.detail
    return f'<td><i class="fd-{side}">{side}</i> <b>{escape(gauge.shown)}</b> <span>{escape(detail)}</span></td>'


def _row(row: ComparedMeasure) -> str:
    notes = [
        row.b.aim.said(row.measure) if row.b.aim and (row.watched or row.b.aim.own) else "",
        f"forecast {row.measure.shown(row.forecast.after)}" if row.forecast else "",
    ]
    return (
        f'<tr class="fd-{row.strength} fd-{row.gain or "level"}"><th scope="row">{escape(row.measure.label)} '
        f"<span>{escape('; '.join(filter(None, notes)))}</span></th>{_cell('A', row.a)}{_cell('B', row.b)}"
        f'<td><strong><em aria-hidden="true">{_SIGNS[row.strength]}</em> {escape(row.verdict)}'
        f"{row.gain and f': {row.gain}'}</strong> <span>{escape(row.detail)}</span></td></tr>"
    )


def _show_rows(comparison: Comparison, rows: Sequence[ComparedMeasure]) -> None:
    sides = (f"{name}: {side.size}" for name, side in (("A", comparison.a), ("B", comparison.b)))
    headers = "".join(f'<th scope="col">{name}</th>' for name in ("Measure", *sides, "From A to B"))
    st.html(
        f'<table class="fd-compared"><thead><tr>{headers}</tr></thead><tbody>{"".join(map(_row, rows))}</tbody></table>'
    )


def _show_measures(comparison: Comparison) -> None:
    st.header("How does each measure compare?", anchor="measures")
    first = ([row for row in comparison.rows if row.main] or comparison.rows)[:_MOST_ROWS]
    _show_rows(comparison, first)
    if rest := [row for row in comparison.rows if row not in first]:
        with st.expander(count(len(rest), "more measure")):
            _show_rows(comparison, rest)
    st.caption("“Clearly” allows for looking at many measures at once. “Perhaps” does not, and is often luck.")


def _show_outlook(comparison: Comparison) -> None:
    """For a version that has not been played yet."""
    with st.container(border=True, height="stretch", gap="xsmall"):
        st.subheader("What can the next playtest show?", anchor="outlook")
        _show_list(verdicts.before_playtest(comparison.b.rules, comparison.a.rules))


def show_comparison(comparison: Comparison) -> None:
    frame.style("compare.css")
    show_section(Section("change", "Did my change help?", verdicts.answer(comparison)))
    a, b, rows = comparison.a, comparison.b, comparison.rows
    lead, unplayed = compare_charts.lead(rows), not (b.games or b.narrowed)
    changed = a.rules.signature != b.rules.signature
    left, right = st.columns([3, 2]) if changed and (lead or unplayed) else (st.container(),) * 2
    with left:
        if lead:
            show_chart(lead)
        elif changed and unplayed:
            _show_outlook(comparison)
    if changed:
        with right:
            _show_rules(a.rules, b.rules)
    if cautions := verdicts.cautions(comparison):
        st.caption(plain(" ".join(cautions)))
    if not rows:
        return
    _show_measures(comparison)
    with st.expander("All the figures, to download"):
        show_chart(compare_charts.table(rows))
