"""What is bid, given the pot."""

from dashboard.views import show_view

show_view("bids", "Bids")
