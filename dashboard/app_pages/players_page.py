"""The players: who wins, against whom, in what style, and whether they improve."""

from dashboard.records.player_names import show_names
from dashboard.shell.scope import open_page
from dashboard.widgets import changes
from dashboard.widgets.sections import explain_intervals, show_answers
from engine.review.players import head_to_head, results_by_player
from engine.review.players_experience import experience
from engine.review.players_style import playing_style

changes.show_notice()
scope = open_page("players", "Players")
show_answers(scope, [results_by_player, head_to_head, playing_style, experience])
explain_intervals()
if not scope.samples:
    show_names()
