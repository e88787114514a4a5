"""The players: who wins, against whom, in what style, and whether they improve."""

from dashboard.players.player_names import show_names
from dashboard.shell.scope import open_page
from dashboard.widgets.tabs import show_tabs
from engine.games.register import game_of
from engine.review.players import experience, who_wins

scope = open_page()
show_tabs(scope, "players", [*who_wins.TABS, *game_of(scope.rules).pages.tabs("players", scope.rules), experience.TAB])
if not scope.samples:
    show_names()
