"""What is bid, given the pot."""

from dashboard.review.best_play import show_best_play
from dashboard.review.views import show_view

show_view("bids", "Bids", more=show_best_play)
