"""Correcting a game that is stored already."""

import polars as pl
import streamlit as st

from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.record import Record
from engine.core.rules import Rules
from engine.intake import correcting
from engine.intake.checking.sureness import in_words
from engine.rulesets.catalogue import Catalogue


def show_correction(book: Catalogue, game_id: int) -> None:
    old = user_store().ask(correcting.standing, game_id)
    st.title(plain(f"Correct game {old.label}"), anchor=False)
    st.write(plain(f"{in_words(old)}. Change any cell, or add and remove rows: the referee checks the game again."))
    about, rules = _about(book, old, game_id)
    verdict_here = st.container()
    rows = correcting.editable(old).to_pandas()
    rows.index += 2
    edited = st.data_editor(
        rows, num_rows="dynamic", hide_index=False, key=f"rows-{game_id}", height=520, placeholder=""
    )
    with verdict_here:
        cells = {name: [cell if isinstance(cell, str) else "" for cell in edited[name]] for name in edited.columns}
        verdict = correcting.judged(old, pl.DataFrame(cells, dict.fromkeys(cells, pl.String)), about, rules)
        for problem in verdict.problems[:10]:
            st.error(plain(f"Line {problem.place.line}: {problem.message}" if problem.place else problem.message))
        for remark in verdict.remarks[:10]:
            st.info(plain(f"Line {remark.place.line}: {remark.text}"))
        with st.container(horizontal=True, vertical_alignment="center"):
            new = verdict.record
            if st.button("Save the correction", type="primary", disabled=new is None) and new:
                with user_store().write() as con:
                    correcting.save(con, game_id, old, new)
                changes.announce("Corrected. The version before is among the deleted games.")
                navigation.go("games", rules=book.address(rules), game=str(game_id))
            navigation.link("games", "Back to the game", rules=book.address(old.rules), game=str(game_id))
            if new:
                st.markdown(f":material/check_circle: {plain(f'The game is legal. {in_words(new)}.')}")


def _about(book: Catalogue, old: Record, game_id: int) -> tuple[dict[str, str], Rules]:
    names = [name for name, rules in book.rule_sets.items() if rules.design == old.rules.design]
    with st.container(horizontal=True):
        about = {
            "game": st.text_input("Game", old.label, width=120, key=f"label-{game_id}"),
            "session": st.text_input("Playtest", old.session or "", width=200, key=f"session-{game_id}"),
            "date": st.text_input(
                "Date", str(old.date or ""), placeholder="2026-03-14", width=140, key=f"date-{game_id}"
            ),
            "minutes": st.text_input(
                "Minutes", "" if old.minutes is None else f"{old.minutes:g}", width=100, key=f"minutes-{game_id}"
            ),
        }
        name = st.selectbox("Rule set", names, names.index(old.rules.name), width=200, key=f"rules-{game_id}")
        about["version"] = st.text_input("Version", old.version or "", width=100, key=f"version-{game_id}")
    return about, book.rule_sets[name]
