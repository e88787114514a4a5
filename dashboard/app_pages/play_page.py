"""Playing, and keeping score."""

from dashboard.play.page import show_play

show_play(host=True)
