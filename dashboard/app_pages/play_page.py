"""Playing, and keeping score."""

from dashboard.playing.page import show_play

show_play(host=True)
