"""What to look at before the next playtest."""

import streamlit as st

from dashboard.review.findings import show_findings
from dashboard.review.reporting import offer_report
from dashboard.shell import navigation
from dashboard.shell.scope import open_page
from dashboard.widgets.game_links import address_of
from dashboard.widgets.sections import explain_intervals, show_section
from engine.review import overview
from engine.store import listing

scope = open_page("overview", "Overview")
show_findings(scope)
with st.container(horizontal=True, vertical_alignment="center"):
    offer_report(scope)
    st.page_link(
        navigation.file("compare"),
        label="Did my change help?",
        icon=":material/compare_arrows:",
        query_params=address_of(scope),
    )
with scope.source() as source:
    sections = [overview.endings(source), overview.rulings(source)]
    if not scope.samples:
        sections.append(overview.record(scope.census, *listing.not_imported(source.con, scope.filter)))
for section in sections:
    show_section(section, scope)
explain_intervals()
