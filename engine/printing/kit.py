"""All that a playtest needs, as one PDF: the rules, the cards and score sheets."""

from engine.core.rules import Rules
from engine.games.register import game_of
from engine.printing.cards import draw_cards
from engine.printing.paper import SIZES, Paper, Printed
from engine.printing.rules_sheet import draw_rules
from engine.printing.score_sheet import draw_score_sheet
from engine.review.compare.verdicts import before_playtest
from engine.review.compare.version_history import changed_from
from engine.review.overview.aimed_measures import measures_of
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import reprint

GAMES = 6


def kit(
    book: Catalogue,
    rules: Rules,
    cards: str = "all",
    size: str = "a4",
    games: int = GAMES,
) -> Printed:
    """`cards` is "all", "none", or "changed" for those that the parent lacks. Each of `games` gets a score sheet."""
    paper = Paper(SIZES[size], f"Playtest kit for {rules.name}")
    watched, old = measures_of(rules).get(rules.notes.watch), changed_from(book, rules)
    draw_rules(paper, rules, old, before_playtest(rules, old, games if games > 1 else GAMES) if old else ())
    if cards == "changed" and (parent := book.parent(rules)):
        draw_cards(paper, reprint(parent, rules).added)
    elif cards != "none":
        draw_cards(paper, game_of(rules).form.faces(rules))
    name = book.pinned(rules)
    watch = f"Watch for {watched.label.lower()} ({watched.meaning})." if watched else ""
    for _ in range(games):
        draw_score_sheet(paper, rules, name, watch)
    return paper.finish()
