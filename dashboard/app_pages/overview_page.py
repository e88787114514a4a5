"""What to look at before the next playtest."""

from dashboard.findings import show_findings
from dashboard.reporting import offer_report
from dashboard.scope import open_page
from dashboard.sections import explain_intervals, show_section
from engine.review import overview
from engine.store import listing

scope = open_page("overview", "Overview")
show_findings(scope)
offer_report(scope)
with scope.source() as source:
    sections = [overview.endings(source), overview.rulings(source)]
    if not scope.samples:
        sections.append(overview.record(scope.census, *listing.not_imported(source.con, scope.filter)))
for section in sections:
    show_section(section, scope)
explain_intervals()
