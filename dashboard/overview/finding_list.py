"""The overview's first screen, and the rest of its findings, a line each."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from dashboard.shell import frame, navigation
from dashboard.shell.scope import Scope
from dashboard.widgets.game_links import address_of
from dashboard.widgets.sections import show_figures
from dashboard.widgets.text import plain
from engine.answers import plots
from engine.answers.finding import Finding
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.review.overview import ranked_findings as review
from engine.review.overview.overview_sections import Summary

_MOST_LINES, _ENOUGH_GAMES = 5, 30
_SIGNS = {
    "clear": ("●", "Clear"),
    "hint": ("◐", "A hint: it could be luck"),
    "early": ("?", "Too early"),
    "none": ("✓", "Fine"),
}


def _link(text: str, page: str, address: Mapping[str, object]) -> Markup:
    target = f"./{page.removeprefix('overview')}?{urlencode(address)}"
    return Markup('<a href="{}" target="_self">{}</a>').format(target, text)


def _leads(finding: Finding, summary: Summary, address: Mapping[str, str]) -> Markup:
    leads = [] if finding.certain else [_link("See the chart", finding.page, {**address, "tab": finding.anchor})]
    if games := [_link(summary.names[game], "games", {**address, "game": game}) for game in finding.games]:
        leads.append(Markup("Replay {}").format(Markup(", ").join(games)))
    return Markup('<div class="fd-leads">{}</div>').format(
        Markup("").join(map(Markup("<span>{}</span>").format, leads))
    )


def _next_steps(scope: Scope, main: Finding | None) -> list[tuple[str, str, dict[str, str]]]:
    """The best first. Advice is offered for a headline only if it can search for it."""
    game, steps = game_of(scope.rules), list[tuple[str, str, dict[str, str]]]()
    if game.simulator and (main is None or main.searchable):
        steps.append(("advice", "What should I change?", {"start": "1"}))
    elif main and main.topic == "rulings":
        steps.append(("rules", "Settle it in the rules", {}))
    if game.tabletop and scope.census.games < _ENOUGH_GAMES and not scope.samples:
        steps.insert(bool(main and main.strength == "clear"), ("rules", "Invite strangers to play it", {"invite": "1"}))
    return steps or [("compare", "Did my change help?", {})]


def show_first_screen(scope: Scope, summary: Summary) -> None:
    frame.style("findings.css")
    address, main = address_of(scope), next(iter(summary.standing_out), None)
    with st.container(horizontal=True, vertical_alignment="center", key=f"main-{main.strength if main else 'none'}"):
        counts = main.counts if main else review.summary(summary.findings).partition(". ")[2]
        leads = _leads(main, summary, address) if main else ""
        st.html(
            Markup('<div class="fd-main"><h2 id="findings">{}</h2><p>{}</p>{}</div>').format(
                summary.headline, counts, leads
            )
        )
        with st.container(key="next-step", width="content", gap="xsmall"):
            for page, label, more in _next_steps(scope, main):
                query, arrow = {**address, **more}, ":material/arrow_forward:"
                st.page_link(navigation.file(page), label=label, icon=arrow, icon_position="right", query_params=query)
    show_figures(summary.figures)
    with st.container(key="miniatures"):
        for column, (page, tab, chart) in zip(st.columns(3), summary.miniatures, strict=False):
            with column.container(border=True, gap=None, height="stretch"):
                query = {**address, "tab": tab}
                st.page_link(navigation.file(page), label=plain(chart.title), icon="", query_params=query)
                st.plotly_chart(chart.figure, key=f"small-{chart.key}", config=plots.CONFIG, alt=chart.title)


def _fold(kind: str, line: str, inside: Markup) -> Markup:
    sign, meaning = _SIGNS[kind]
    return Markup(
        '<details class="fd-line fd-{}"><summary><i role="img" aria-label="{meaning}" title="{meaning}">{}</i>{}'
        "</summary>{}</details>"
    ).format(kind, sign, line, inside, meaning=meaning)


def show_rest(scope: Scope, summary: Summary) -> None:
    address = address_of(scope)

    def told(finding: Finding, verdict: bool = True) -> Markup:
        text = finding.text if verdict else finding.counts
        return Markup("<p>{} <small>{}</small></p>{}").format(text, finding.detail, _leads(finding, summary, address))

    def together(kind: str, line: str, found: Sequence[Finding]) -> Markup:
        return _fold(kind, line, Markup("").join(map(told, found))) if found else Markup("")

    others, fine = summary.standing_out[1:], summary.fine
    topics = listed(dict.fromkeys(review.topic_name(finding).lower() for finding in fine))
    lines = [
        *(_fold(one.strength, one.verdict, told(one, verdict=False)) for one in others[:_MOST_LINES]),
        together("hint", f"And {count(len(others[_MOST_LINES:]), 'more')}.", others[_MOST_LINES:]),
        together("early", review.too_early(summary.early), summary.early),
        together("none", f"Nothing wrong found: {topics}.", fine),
    ]
    found, said = st.columns([3, 2], gap="medium")
    found.html(Markup("").join(lines))
    said.html(_said(summary, address, scope.samples))


def _said(summary: Summary, address: Mapping[str, str], samples: bool) -> Markup:
    marks = Markup("").join(
        Markup('<span title="{}">{} <b>{}</b>/5</span>').format(mark.detail, mark.label, mark.value)
        for mark in summary.marks
    )
    if marks:
        basis = _link(summary.marks[0].detail.partition(";")[0], "games", {**address, "tab": "ratings"})
        marks = Markup('<p class="fd-marks">{}<small>{}</small></p>').format(marks, basis)
    quotes = Markup("").join(
        Markup("<blockquote>“{}” <small>{}{}</small></blockquote>").format(
            text, f"{player}, " if player else "", _link(summary.names[game], "games", {**address, "game": game})
        )
        for game, player, text in summary.comments
    )
    silent = "Bots have no opinions." if samples else "Nothing yet. Open a game to rate it, or to add a comment."
    body = marks + quotes or Markup("<p><small>{}</small></p>").format(silent)
    return Markup('<div class="fd-said"><h3>What the players said</h3>{}</div>').format(body)
