"""What is bid, given the pot."""

from dashboard.widgets import best_play
from dashboard.widgets.tabs import show_view

show_view(solved=best_play.PANEL)
