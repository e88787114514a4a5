"""What is bid, given the pot."""

from dashboard.best_play import show_best_play
from dashboard.views import show_view

show_view("bids", "Bids", more=show_best_play)
