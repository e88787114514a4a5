"""Downloading the report."""

import streamlit as st

from dashboard.shell.scope import Scope
from engine.review import report


def offer_report(scope: Scope) -> None:
    """The report is made when the button is pressed, and not with each drawing of the page."""

    def made() -> bytes:
        with scope.source() as source:
            contents = report.gather(source)
        return report.render(contents).encode()

    st.download_button(
        "Download the report",
        made,
        report.file_name(scope.rules),
        "text/html",
        help="One file with the findings, charts, players, notes and rules of these games. It names the players.",
        on_click="ignore",
        icon=":material/download:",
    )
