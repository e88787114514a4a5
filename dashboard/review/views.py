"""The bids, ties, powers and modifiers pages: each game says which questions they answer for it."""

from collections.abc import Callable

from dashboard.shell.scope import Scope, open_page
from dashboard.widgets.sections import explain_intervals, show_answers
from engine.games.register import game_of


def show_view(page: str, title: str, partly: bool = False, more: Callable[[Scope], None] | None = None) -> None:
    """`more` draws whatever follows the answers."""
    scope = open_page(page, title, lambda rules: game_of(rules).pages.applies(page, rules), partly)
    show_answers(scope, game_of(scope.rules).pages.questions(page, scope.rules))
    if more:
        more(scope)
    explain_intervals()
