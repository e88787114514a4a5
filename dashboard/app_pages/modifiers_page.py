"""How modifiers and waves do."""

from dashboard.views import show_view

show_view("modifiers", "Modifiers")
