"""The bids, ties, powers and modifiers pages: each game says which questions they answer for it."""

from dashboard.shell.scope import open_page
from dashboard.widgets.tabs import Panel, show_tabs
from engine.games.register import game_of


def show_view(page: str, title: str, partly: bool = False, solved: Panel | None = None) -> None:
    """`solved` is a further tab, for games that have a solver."""
    scope = open_page(page, title, lambda rules: game_of(rules).pages.applies(page, rules), partly)
    game = game_of(scope.rules)
    show_tabs(scope, page, [*game.pages.tabs(page, scope.rules), *([solved] if solved and game.solver else [])])
