"""How often turns and waves tie."""

from dashboard.widgets.tabs import show_view

show_view()
