"""Making a playtest, writing about it, and merging or removing it."""

from collections.abc import Sequence

import streamlit as st
from duckdb import DuckDBPyConnection as Connection

from dashboard.games.game_actions import DAYS
from dashboard.shell import address
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.words import count
from engine.store.editing import playtests
from engine.store.editing.playtests import Plan, Playtest


def _name_and_date(plan: Plan, key: str) -> Plan:
    name, date = st.columns([2, 1])
    days = (min(DAYS[0], plan.date), max(DAYS[1], plan.date)) if plan.date else DAYS
    return Plan(
        name.text_input("Name", plan.name or "", key=f"{key}-name"),
        date.date_input("Date", plan.date, *days, key=f"{key}-date"),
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


def edit(playtest: Playtest) -> None:
    def save(con: Connection) -> str:
        playtests.change(con, playtest.playtest_id, plan, old)
        address.change({"id": playtest.playtest_id})
        if plan[:2] != old[:2]:
            _forget_title()
        return "Saved the playtest."

    key = changes.fresh(f"playtest-{playtest.playtest_id}")
    if f"{key}-notes" not in st.session_state:
        st.session_state["playtest-opened"] = playtest.plan
    old: Plan = st.session_state["playtest-opened"]
    with st.form(key):
        plan = _name_and_date(old, key)
        goal = st.text_area("Goal", old.goal or "", 68, key=f"{key}-goal", placeholder="What should this tell you?")
        left, right = st.columns(2)
        notes = left.text_area("Notes", old.notes or "", 130, key=f"{key}-notes")
        next_steps = right.text_area("Things to try next", old.next_steps or "", 130, key=f"{key}-next")
        plan = Plan(plan.name or None, plan.date, goal, notes, next_steps)
        if st.form_submit_button("Save the playtest", type="primary"):
            changes.make(save)


def _forget_title() -> None:
    """Other pages may still be filtered by a title that is gone."""
    address.change({"playtest": None})


def offer_merge(playtest: Playtest, others: Sequence[Playtest]) -> None:
    def merge(con: Connection) -> str:
        assert kept is not None
        playtests.merge(con, playtest.playtest_id, kept)
        address.change({"id": kept})
        _forget_title()
        return f"Merged {playtest.title} into {titles[kept]}."

    titles, key = {other.playtest_id: other.title for other in others}, changes.fresh("merge-playtest")
    with st.popover("Merge", icon=":material/merge:", key=key, disabled=not others):
        kept = st.selectbox("Merge this playtest into", titles, None, titles.__getitem__, key=f"{key}-into")
        st.caption(
            plain(
                f"The {count(playtest.games, 'game')} of {playtest.title} will take the other's name and date. "
                "The goals and notes of both are kept. This cannot be undone."
            )
        )
        if st.button("Merge the playtests", type="primary", disabled=kept is None):
            changes.make(merge)


def offer_removal(playtest: Playtest) -> None:
    def remove(con: Connection) -> str:
        playtests.remove(con, playtest.playtest_id)
        address.change({"id": None})
        return f"Removed {playtest.title}."

    with st.popover("Remove", icon=":material/delete:", key=changes.fresh("remove-playtest")):
        st.markdown("Remove this empty playtest, with its goal and notes?")
        if st.button("Yes, remove it", type="primary"):
            changes.make(remove)
