"""What is bid, given the pot."""

from dashboard.review import best_play
from dashboard.review.views import show_view

show_view("bids", "Bids", solved=best_play.PANEL)
