"""How modifiers and waves do."""

from dashboard.widgets.tabs import show_view

show_view()
