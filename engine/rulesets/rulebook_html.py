"""A rulebook as HTML, with its cards as they are on the table. It needs `table.css` and `rulebook.css`."""

from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup

from engine.core.rules import Clause
from engine.games.register import game_of
from engine.rulesets.rulebook import Chapter, Rulebook
from engine.table.teaching import Example


def _in(name: str, inner: str | Iterable[str], style: str = "") -> Markup:
    """Text is escaped, and markup is not. With nothing inside there is no element."""
    joined = Markup().join([inner] if isinstance(inner, str) else inner)
    named = Markup(' class="{}"').format(style) if style else ""
    direction = Markup(' dir="auto"') if name in ("p", "h2") else ""
    return joined and Markup("<{0}{1}{2}>{3}</{0}>").format(name, named, direction, joined)


def fragment(book: Rulebook, cover: bool = True, worded: Callable[[Clause], str] = lambda one: one.text) -> Markup:
    """`worded` may add markup to a rule."""
    tabletop = game_of(book.rules).tabletop
    drawn = tabletop.cards(book.rules, "medium") if tabletop else {}

    def cards(names: Sequence[str]) -> Markup:
        return _in("div", (Markup(drawn[name]) if drawn else _in("p", name) for name in names), "fd-tally")

    def laid(groups: Iterable[tuple[str, Sequence[str]]]) -> Markup:
        each = (_in("div", [cards(names), _in("span", caption, "fd-caption")]) for caption, names in groups)
        return _in("div", each, "fd-groups")

    def example(shown: Example) -> Markup:
        moments = (laid(groups) + _in("p", text) for text, groups in shown.moments)
        return _in("div", [_in("p", shown.title, "fd-progress"), *moments], "fd-felt")

    def chapter(one: Chapter) -> Markup:
        items = [[_in("p", worded(clause)), laid(book.pictured(clause))] for clause in one.clauses]
        listed = _in("ol" if one.numbered else "ul", (_in("li", item) for item in items))
        rules = listed if items[1:] else _in("div", items[0])
        return _in("section", [_in("h3", one.heading), rules, *map(example, one.examples)])

    head = [_in("h2", book.title), _in("p", book.by), _in("p", book.pitch, "fd-pitch")] if cover else []
    header = _in("header", [*head, _in("p", book.facts, "fd-facts")])
    return _in("div", [header, *map(chapter, book.chapters)], "fd-rulebook")
