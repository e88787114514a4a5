"""How often turns and waves tie."""

from dashboard.widgets.views import show_view

show_view()
