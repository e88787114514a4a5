"""All that a playtest needs, as one PDF: the rulebook, the cards, score sheets, and a page for the designer."""

from collections import Counter

from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import game_of
from engine.printing.cards import draw_cards
from engine.printing.paper import MARGIN, SIZES, Paper, Pen, Printed
from engine.printing.rulebook_pages import draw_reference_cards, draw_rulebook
from engine.printing.score_sheet import draw_score_sheet
from engine.review.compare.verdicts import before_playtest
from engine.review.compare.version_history import changed_from
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import counted, differences, reprint
from engine.rulesets.rulebook import rulebook

GAMES = 6


def _draw_designers_page(paper: Paper, book: Catalogue, rules: Rules, parent: Rules, games: int) -> None:
    added, removed = reprint(parent, rules)
    out = listed(f"{name} (×{n})" if n > 1 else name for name, n in Counter(card.name for card in removed).items())
    sections = {
        f"What changed from {book.pinned(parent)}": [f"{one.text}." for one in differences(parent, rules)],
        "Why": [rules.notes.why],
        "Cards": [out and f"Take out {out}.", f"Add {counted(added)}." * bool(added)],
        "What to watch for": before_playtest(rules, parent, games),
    }
    story = [paper.text(f"For the designer of {book.pinned(rules)}", Pen(18, True))]
    story.append(paper.text("Keep this page back. Testers who know what changed will look for it.", Pen(11)))
    for heading, lines in sections.items():
        story += [paper.text(heading, Pen(13, True), heading=True)] * any(lines)
        story += [paper.text(line, Pen(11), "•" * (len(lines) > 1)) for line in lines if line]
    paper.flow(story, MARGIN, 1)


def kit(
    book: Catalogue,
    rules: Rules,
    cards: str = "all",
    size: str = "a4",
    games: int = GAMES,
    backs: bool = False,
    blind: bool = False,
) -> Printed:
    """`cards` is "all", "none", or "changed" for those that the parent lacks. Each of `games` gets a score sheet."""
    game, text, name, parent = game_of(rules), rulebook(rules), book.pinned(rules, blind), book.parent(rules)
    paper = Paper(SIZES[size], f"Playtest kit for {name}")
    text = text._replace(facts=f"{text.facts} · rules {name}".strip(" ·"))
    new_leaf = paper.turn_leaf if backs else lambda: None
    draw_rulebook(paper, text)
    if game.teaching:
        draw_reference_cards(paper, text, new_leaf)
    new_leaf()
    if cards != "none":
        faces = reprint(parent, rules).added if cards == "changed" and parent else game.form.faces(rules)
        decks = game.teaching.DECKS if game.teaching else {}
        draw_cards(paper, faces, text.title, decks if backs else None)
    for _ in range(games):
        draw_score_sheet(paper, rules, name)
    if (old := changed_from(book, rules)) and not blind:
        new_leaf()
        _draw_designers_page(paper, book, rules, old, games if games > 1 else GAMES)
    return paper.finish()
