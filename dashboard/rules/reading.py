"""Reading a rule set, and its versions."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from dashboard.invitations.inviting import offer_invitation
from dashboard.rules import handing_out
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets.rule_text import show_rules
from dashboard.widgets.text import bullets, plain
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.register import game_of
from engine.review.compare.verdicts import before_playtest
from engine.review.compare.version_history import Revision, Shift, changed_from, family, revision
from engine.rulesets import rule_forms
from engine.rulesets.catalogue import Catalogue, is_built_in
from engine.stats.aims import Gauge

_OPEN = 6
_CELL = Markup('<td data-is="{}"><b>{}</b><small>{}</small></td>')


def _show_changes(lines: Sequence[str], rules: Rules) -> None:
    if lines:
        st.markdown(bullets(lines))
    if rules.notes.why:
        st.markdown(f"**Why:** {plain(rules.notes.why)}")


def show_rule_set(book: Catalogue, rules: Rules, games: int) -> None:
    game, parent = game_of(rules), book.parent(rules)
    changed = rule_forms.changes(parent, rules) if parent else []
    text = f"{rules.name} is {'a built-in' if is_built_in(rules) else 'your own'} rule set"
    text += f" for {rules.seats} players." if game.refereed else ", with no referee."
    if parent:
        ways = count(len(changed), "way")
        text += f" It differs from {parent.name} in {ways}:" if changed else f" It plays like {parent.name}."
    with st.container(key="answer-rules"):
        st.markdown(plain(text))
    _show_changes(changed, rules)
    with st.container(horizontal=True, vertical_alignment="center"):
        handing_out.offer_kit(book, rules)
        offer_invitation(book, rules)
        if changed and not is_built_in(rules):
            handing_out.offer_sharing(book, rules)
        for page, label in (("play", "Play it"), ("lab", "Try it in the lab")) if game.refereed else ():
            navigation.link(page, label, rules=book.address(rules))
        if game.rulings and games:
            navigation.link("overview", "How often did its gaps come up?", rules=book.address(rules), tab="rulings")
    show_rules(rules, changed_from(book, rules))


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
            _show_revision(book, one)


def _show_revision(book: Catalogue, found: Revision) -> None:
    rules, parent = found.rules, found.parent
    played = f"{count(found.games, 'game')} between people" if found.games else "not yet played by people"
    st.subheader(plain(rules.name), anchor=False)
    st.caption(plain(f"From {parent.name} · {played}" if parent else f"Where it began · {played}"))
    if parent is None:
        return
    _show_changes(found.changes or ["No rule differs."], rules)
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
