"""A rule set's versions, the newest first."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count
from engine.review.compare.verdicts import before_playtest
from engine.review.compare.version_history import Revision, Shift, family, revision
from engine.rulesets.catalogue import Catalogue
from engine.stats.aims import Gauge

_OPEN = 6
_CELL = Markup('<td data-is="{}"><b>{}</b><small>{}</small></td>')


def show_history(book: Catalogue, rules: Rules) -> None:
    versions = family(book, rules)
    if len(versions) == 1:
        st.caption(plain(f"No version has been made from {rules.name} yet. Under “Change it” you can make the first."))
    if len(versions) > _OPEN and not st.toggle(f"Show all {len(versions)} versions"):
        versions = versions[:_OPEN]
    with user_store().read() as con:
        found = [revision(con, book, one) for one in versions]
    for at, one in enumerate(found):
        with st.container(key=f"revision-{at}", gap="small"):
            _show(book, one)


def _show(book: Catalogue, found: Revision) -> None:
    rules, parent = found.rules, found.parent
    played = f"{count(found.games, 'game')} between people" if found.games else "not yet played by people"
    st.subheader(plain(rules.name), anchor=False)
    st.caption(plain(f"From {parent.name} · {played}" if parent else f"Where it began · {played}"))
    if parent is None:
        return
    st.markdown("\n".join(f"- {plain(line)}" for line in found.changes) or "No rule differs.")
    if rules.notes.why:
        st.markdown(f"**Why:** {plain(rules.notes.why)}")
    if found.shifts:
        st.html(Markup('<table class="fd-shifts">{}</table>').format(Markup().join(map(_row, found.shifts))))
    st.markdown(plain(found.verdict or " ".join(before_playtest(rules, parent))))
    with st.container(horizontal=True):
        navigation.link("rules", "Its rules and kit", rules=book.address(rules))
        if found.games:
            navigation.link("compare", rules=book.address(rules))


def _row(shift: Shift) -> Markup:
    def played(when: str, gauge: Gauge | None) -> Markup:
        return _CELL.format(when, gauge.shown, gauge.detail) if gauge else _CELL.format(when, "–", "")

    return Markup('<tr><th scope="row">{}</th>{}{}{}</tr>').format(
        shift.measure.label,
        _CELL.format("Forecast", shift.foretold or "–", shift.foretold_how),
        played("People, before", shift.before),
        played("People, after", shift.after),
    )
