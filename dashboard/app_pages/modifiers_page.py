"""How modifiers and waves do."""

from dashboard.widgets.views import show_view

show_view()
