"""Downloading the report."""

import streamlit as st

from dashboard.shell.scope import Scope
from engine.review.report import html_report


def offer_report(scope: Scope) -> None:
    """The report is made when the button is pressed, and not with each drawing of the page."""
    button = st.container(width="content")
    names = not st.checkbox("Leave the players' names out", key="report-unnamed")

    def made() -> bytes:
        with scope.source() as source:
            contents = html_report.gather(source, names)
        return html_report.render(contents).encode()

    file = html_report.file_name(scope.rules)
    button.download_button(
        "Download the report", made, file, "text/html", on_click="ignore", icon=":material/download:"
    )
