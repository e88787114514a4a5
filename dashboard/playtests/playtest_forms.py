"""Making a playtest, writing about it, and merging or removing it."""

from collections.abc import Sequence

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.shell import address
from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks
from dashboard.shell.scope import DAYS
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.words import count
from engine.store.editing import playtests
from engine.store.editing.playtests import Plan, Playtest
from engine.store.editing.remarks import LONGEST_TEXT

_TEXTS = {
    "goal": ("Goal", 68, "What should this tell you?"),
    "notes": ("Notes", 130, None),
    "next_steps": ("Things to try next", 130, None),
}


def _name_and_date(plan: Plan, key: str) -> Plan:
    name, date = st.columns([2, 1])
    days = (min(DAYS[0], plan.date), max(DAYS[1], plan.date)) if plan.date else DAYS
    return plan._replace(
        name=name.text_input("Name", plan.name or "", key=f"{key}-name"),
        date=date.date_input("Date", plan.date, *days, key=f"{key}-date"),
    )


def offer_new(earlier: Playtest | None) -> None:
    """What was to be tried after the latest playtest is the new one's goal, to start with."""

    def create(con: Connection) -> str:
        address.change({"id": playtests.create(con, plan)})
        return "Made the playtest. Move games to it from the Games page, or import a sheet with its name and date."

    key = changes.fresh("new-playtest")
    with st.popover("New playtest", icon=":material/add:", key=key), st.form(f"{key}-form", border=False):
        plan = _name_and_date(Plan(), key)
        goal = (earlier and earlier.plan.next_steps) or ""
        plan = plan._replace(goal=st.text_area("Goal of the new playtest", goal, height=68, key=f"{key}-goal"))
        if st.form_submit_button("Make the playtest", type="primary"):
            changes.make(create)


def offer_renaming(playtest: Playtest) -> None:
    key = changes.fresh(f"rename-playtest-{playtest.playtest_id}")
    with st.popover("Name and date", icon=":material/edit:", key=key), st.form(f"{key}-form", border=False):
        plan = _name_and_date(playtest.plan, key)
        if st.form_submit_button("Save the name and date", type="primary"):
            address.change({"id": playtest.playtest_id})
            changes.make(lambda con: playtests.change(con, playtest.playtest_id, plan), "Saved the name and date.")


def edit(playtest: Playtest) -> None:
    """A text is saved when its box is left, so that nothing else that is done on the page can lose it."""
    key, state = f"playtest-{playtest.playtest_id}", st.session_state

    def save(part: str, shown: str | None) -> None:
        with no_tracebacks(), user_store().write() as con:
            playtests.write_up(con, playtest.playtest_id, part, state[f"{key}-{part}"], shown)
            state[f"{key}-saved"] = True

    places = (st.container(), *st.columns(2))
    for place, (part, (label, height, hint)) in zip(places, _TEXTS.items(), strict=True):
        box, text = f"{key}-{part}", getattr(playtest.plan, part)
        if box not in state or state.get(f"{box}-shown") != text:
            state[box], state[f"{box}-shown"] = text or "", text
        place.text_area(label, None, height, LONGEST_TEXT, box, placeholder=hint, on_change=save, args=(part, text))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Save the playtest")
        if state.get(f"{key}-saved"):
            st.caption(":material/check: Saved", width="content")


def offer_merge(playtest: Playtest, others: Sequence[Playtest]) -> None:
    titles, key = {other.playtest_id: other.title for other in others}, changes.fresh("merge-playtest")
    with st.popover("Merge", icon=":material/merge:", key=key, disabled=not others):
        kept = st.selectbox("Merge this playtest into", titles, None, titles.__getitem__, key=f"{key}-into")
        gets = f"The other gets the {count(playtest.games, 'game')} of {playtest.title}, and its goal and notes."
        st.caption(plain(f"{gets} Each game keeps its date. This cannot be undone."))
        if st.button("Merge the playtests", type="primary", disabled=kept is None) and kept:
            address.change({"id": kept})
            changes.make(lambda con: playtests.merge(con, playtest.playtest_id, kept), f"Merged into {titles[kept]}.")


def offer_removal(playtest: Playtest) -> None:
    if changes.confirmed("Remove", "Remove this empty playtest, with its goal and notes?", "remove-playtest"):
        address.change({"id": None})
        changes.make(lambda con: playtests.remove(con, playtest.playtest_id), f"Removed {playtest.title}.")
