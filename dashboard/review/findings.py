"""The findings on the overview: the few that matter most, and the rest folded."""

from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import urlencode

import streamlit as st

from dashboard.shell import frame
from dashboard.shell.scope import Scope
from dashboard.widgets.game_links import address_of
from dashboard.widgets.text import plain
from engine.answers.findings import Finding
from engine.core.words import count
from engine.review import findings as review

_MOST_OPEN = 4
_SIGNS = {"clear": "●", "hint": "◐", "early": "?", "none": "✓"}


def show_findings(scope: Scope) -> None:
    with scope.source() as source:
        found = review.findings(source)
        labels = review.example_labels(source, found)
    frame.style("findings.css")
    st.header(review.QUESTION, anchor="findings")
    with st.container(key="answer-findings"):
        st.markdown(plain(review.summary(found)))
    groups, room = review.grouped(found), _MOST_OPEN
    _show_glance(groups, address_of(scope))
    for group in groups:
        opened = room if group.key in ("clear", "hint") else 0
        if group.key == "early" and group is groups[0]:
            opened = 2  # With nothing else to say, what cannot be told yet is the answer.
        first, rest = group.findings[:opened], group.findings[opened:]
        room -= len(first)
        if first:
            st.markdown(f"**{group.title}.** :small[{group.meaning}]")
            _show(first, group.key, scope, labels)
        if rest:
            title = count(len(rest), "more like this", "more like these") if first else f"{group.title} ({len(rest)})"
            with st.expander(title):
                if not first:
                    st.caption(group.meaning)
                _show(rest, f"{group.key}-folded", scope, labels)


def _link(text: str, page: str, address: Mapping[str, object], anchor: str = "", tip: str = "") -> str:
    """Streamlit's own page links cannot lead to a place on the page."""
    target = f"./{page.removeprefix('overview')}?{urlencode(address)}" + (f"#{anchor}" if anchor else "")
    if page == "overview":
        target = f"#{anchor}"
    title = f' title="{escape(tip)}"' if tip else ""
    return f'<a href="{escape(target)}" target="_self"{title}>{text}</a>'


def _show_glance(groups: Sequence[review.Group], address: Mapping[str, str]) -> None:
    """Every topic under its verdict, each leading to its chart."""
    rows = []
    for group in groups:
        topics: dict[str, str] = {}
        for one in group.findings:
            name = review.topic_name(one)
            topics.setdefault(name, _link(name, one.page, address, one.anchor, tip=one.text))
        links = "".join(topics.values())
        sign = f'<i aria-hidden="true">{_SIGNS[group.key]}</i>'
        rows.append(f'<div class="fd-{group.key}"><dt>{sign}{group.title}</dt><dd>{links}</dd></div>')
    st.html(f'<dl class="fd-glance">{"".join(rows)}</dl>')


def _leads(finding: Finding, address: Mapping[str, str], labels: Mapping[int, str]) -> list[str]:
    leads = [_link("See the chart", finding.page, address, finding.anchor)]
    if games := [_link(f"game {escape(labels[game])}", "games", {**address, "game": game}) for game in finding.games]:
        leads.append(f"Replay {', '.join(games)}")
    if finding.keys and finding.strength != "none":
        keys = ", ".join(f"<code>{escape(key)}</code>" for key in finding.keys)
        leads.append(f"{_link('Rules to try changing', 'rules', address)}: {keys}")
        what_if = {"rules": address["rules"], "tool": "What if", "key": finding.keys[0]}
        leads.append(_link("Try a change with bots", "lab", what_if))
    return leads


def _show(found: Sequence[Finding], group: str, scope: Scope, labels: Mapping[int, str]) -> None:
    for index, finding in enumerate(found):
        verdict, counts = review.headline(finding)
        leads = "".join(f"<span>{lead}</span>" for lead in _leads(finding, address_of(scope), labels))
        with st.container(key=f"finding-{group}-{index}"):
            st.html(
                f'<div class="fd-finding"><b>{escape(verdict)}</b> <span>{escape(counts)}</span> '
                f'<div class="fd-leads">{leads}</div></div>'
            )
