"""How often turns and waves tie."""

from dashboard.review.views import show_view

show_view("ties", "Ties")
