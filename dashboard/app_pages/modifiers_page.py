"""How modifiers and waves do."""

from dashboard.review.views import show_view

show_view("modifiers", "Modifiers")
