"""The changes that advice offers, side by side, each one press from being played, saved or printed."""

import streamlit as st
from markupsafe import Markup

from dashboard.rules.handing_out import offer_sharing
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.advice.advising import Advice
from engine.advice.changes import Change
from engine.advice.problems import Problem
from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.printing.kit import kit
from engine.rulesets.catalogue import Catalogue
from engine.store import rule_sets

_LETTER_PAPER = ("-US", "-CA", "-MX")
_SHIFT = Markup(
    '<div style="{places}"><dt>{label}</dt><dd><span>{before} <i aria-label="becomes">→</i> <b>{after}</b></span>'
    '<small>{likely}</small><i class="fd-track" aria-hidden="true"><i></i><i></i><i></i></i></dd></div>'
)


def show_changes(book: Catalogue, advice: Advice) -> None:
    if not advice.changes:
        return
    for at, (column, change) in enumerate(zip(st.columns(max(len(advice.changes), 2)), advice.changes, strict=False)):
        with column, st.container(border=True, height="stretch", key=f"change-{at}"):
            st.html(_told(advice, change, "Try this first" if at == 0 else "Or"), width="stretch")
            with st.container(height="stretch", vertical_alignment="bottom", gap="xsmall"):
                _offer(book, advice.brief.rules, change, at)


def _shift(problem: Problem, forecast: Forecast, top: float) -> Markup:
    """The green stretch is the aim, the ring where the measure is, and the dot where the change takes it."""
    places = {"from": problem.aim.low, "to": problem.aim.high, **forecast._asdict()}
    before, after, low, high = map(problem.measure.shown, forecast)
    return _SHIFT.format(
        places="; ".join(f"--{name}: {min(value / top, 1):.1%}" for name, value in places.items()),
        label=problem.measure.label,
        before=before,
        after=after,
        likely=f"likely {low} to {high}" if low != high else "",
    )


def _told(advice: Advice, change: Change, rank: str) -> Markup:
    shifts = Markup()
    for problem in advice.problems:
        if forecast := change.measures.get(key := problem.measure.key):
            top = max(problem.aim.low, *(max(other.measures.get(key, forecast)) for other in advice.changes))
            shifts += _shift(problem, forecast, 1.08 * top or 1)
    return Markup(
        '<div class="fd-change"><small>{}</small><h2>{}</h2><dl class="fd-shifts">{}</dl><ul>{}</ul></div>'
    ).format(
        rank,
        Markup().join(Markup("<span>{}.</span>").format(line) for line in change.lines),
        shifts,
        Markup().join(Markup("<li>{}</li>").format(line) for line in (change.cost, change.checked, f"{change.cards}.")),
    )


def _offer(book: Catalogue, parent: Rules, change: Change, at: int) -> None:
    """Games and score sheets name their rule set, so playing a change or printing it saves it too."""
    store, size = user_store(), "letter" if (st.context.locale or "").endswith(_LETTER_PAPER) else "a4"
    rules = book.placed(change.rules.replaced({"name": book.next_name(parent, change.rules)}))

    def saved() -> tuple[Catalogue, Rules]:
        notes = change.rules.notes
        with store.write() as con:
            kept = rule_sets.save_version(con, parent, change.rules, "", notes.why, notes.watch, notes.forecast)
            return rule_sets.catalogue(con), kept

    def save() -> None:
        with no_tracebacks():
            changes.announce(f"Saved as {saved()[1].name}.")

    with st.container(horizontal=True, gap="xsmall"):
        st.download_button(
            "Print the kit",
            lambda: kit(*saved(), "changed", size).content,
            book.file_name(rules, "-kit.pdf"),
            "application/pdf",
            f"print-{at}",
            on_click=save,
            type="secondary" if at else "primary",
            icon=":material/print:",
        )
        if st.button("Play it", f"play-{at}"):
            now, kept = saved()
            navigation.go("play", rules=now.address(kept))
        if rules.name not in book.rule_sets:
            st.button("Save it", f"save-{at}", on_click=save)
            return
        offer_sharing(book, rules, f"share-{at}")
    label, address = plain(f"Saved as {rules.name}"), {"rules": book.address(rules)}
    st.page_link(navigation.file("rules"), label=label, icon=":material/check_circle:", query_params=address)
