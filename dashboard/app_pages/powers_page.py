"""Whether a power or a seat is favoured."""

from dashboard.widgets.views import show_view

show_view()
