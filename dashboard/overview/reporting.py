"""Downloading the report."""

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.shell.scope import Scope
from engine.review.report import html_report


def _made(scope: Scope, named: bool) -> str:
    with scope.source() as source:
        contents = html_report.gather(source, named)
    return html_report.render(contents)


@st.dialog("The report without names", width="large")
def _show_unnamed(scope: Scope) -> None:
    with no_tracebacks(), st.spinner("Making the report"):
        page = _made(scope, named=False)
        st.write(html_report.UNNAMED)
        st.download_button(
            "Download this", page, "playtest-report.html", "text/html", on_click="ignore", type="primary"
        )
        st.iframe(page, height=520)


def offer_report(scope: Scope) -> None:
    """The report is made when a button is pressed, and not with each drawing of the page."""
    file, icon = scope.book.file_name(scope.rules, "-report.html"), ":material/download:"
    st.download_button(
        "Download the report", lambda: _made(scope, True), file, "text/html", on_click="ignore", icon=icon
    )
    if st.button("Report without names", icon=":material/visibility_off:"):
        _show_unnamed(scope)
