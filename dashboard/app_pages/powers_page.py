"""Whether a power or a seat is favoured."""

from dashboard.widgets.tabs import show_view

show_view()
