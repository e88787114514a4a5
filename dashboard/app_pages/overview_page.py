"""What to look at before the next playtest."""

import streamlit as st

from dashboard.overview.finding_list import show_first_screen, show_rest
from dashboard.overview.reporting import offer_report
from dashboard.shell import navigation
from dashboard.shell.scope import Scope, open_page
from dashboard.widgets.game_links import address_of
from dashboard.widgets.sections import show_section
from dashboard.widgets.tabs import Panel, show_tabs
from engine.answers.sections import Tab
from engine.games.register import game_of
from engine.review.overview import overview_sections
from engine.review.overview.overview_sections import summarise
from engine.store import listing


def show_record(scope: Scope) -> None:
    skipped, refused = scope.store.ask(listing.not_imported, scope.filter)
    show_section(overview_sections.record(scope.census, skipped, refused))


scope = open_page()
with scope.source() as source:
    summary = summarise(source)
show_first_screen(scope, summary)
tabs: list[Tab | Panel] = [
    Panel("findings", "Findings", lambda scope: show_rest(scope, summary)),
    overview_sections.ENDINGS,
]
tabs += [overview_sections.RULINGS] if game_of(scope.rules).rulings else []
tabs += [] if scope.samples else [Panel("record", "Record", show_record)]
show_tabs(scope, "overview", tabs)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    offer_report(scope)
    navigation.link("compare", "Compare versions", **address_of(scope))
