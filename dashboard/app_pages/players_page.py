"""The players: who wins, against whom, in what style, and whether they improve."""

from dashboard.records.player_names import show_names
from dashboard.shell.scope import open_page
from dashboard.widgets import changes
from dashboard.widgets.tabs import show_tabs
from engine.review import players, players_experience, players_style

changes.show_notice()
scope = open_page("players", "Players")
show_tabs(scope, "players", [*players.TABS, players_style.tab(scope.rules), players_experience.TAB])
if not scope.samples:
    show_names()
