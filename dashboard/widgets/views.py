"""The bids, ties, powers and modifiers pages: each game says which questions they answer for it."""

from dashboard.shell import address
from dashboard.shell.scope import open_page
from dashboard.widgets.tabs import Panel, show_tabs
from engine.games.register import game_of


def show_view(solved: Panel | None = None) -> None:
    """`solved` is a further tab, for rule sets that can be solved."""
    scope, page = open_page(), address.page()
    game = game_of(scope.rules)
    more = [solved] if solved and game.solver and not game.solver.obstacle(scope.rules) else []
    show_tabs(scope, page, [*game.pages.tabs(page, scope.rules), *more])
