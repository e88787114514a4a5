"""Sheets to keep at the table, for any rule set."""

import streamlit as st

from engine.games.register import GAMES
from engine.rulesets.catalogue import Catalogue, built_in
from engine.sheets.export import blanks
from engine.sheets.export.writing import FORMATS


def show_empty_sheets(book: Catalogue) -> None:
    st.header("Sheets for your next playtest", anchor="sheets")
    st.write("Any sheet will do, if its header says what the columns hold. These save you from ruling one.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rules = book.rule_sets[st.selectbox("Sheet for", book.rule_sets, width=200)]
        name = book.pinned(rules)
        for label, icon, make, file, mime in (
            ("Score sheet to print", "print", lambda: blanks.score_sheet(rules, name), "score-sheet.html", "text/html"),
            (
                "Excel sheet with lists",
                "table",
                lambda: blanks.workbook(rules, name),
                "sheet.xlsx",
                FORMATS["xlsx"].mime,
            ),
            ("Blank CSV", "draft", lambda: blanks.header(rules), "blank.csv", "text/csv"),
        ):
            st.download_button(
                label, make, book.file_name(rules, f"-{file}"), mime, on_click="ignore", icon=f":material/{icon}:"
            )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Filled examples, played by bots:", width="content")
        for game in (game for game in GAMES.values() if game.bots):
            file, content = blanks.example(built_in()[game.rules.root])
            st.download_button(
                file, content, file, "text/csv", on_click="ignore", type="tertiary", icon=":material/download:"
            )
