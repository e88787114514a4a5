"""A change as a post: one page as a picture or a PDF, or text for a forum."""

import io
import re
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pypdfium2
from duckdb import DuckDBPyConnection as Connection

from engine.answers.theme import ACCENT
from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.form import Face
from engine.printing import cards
from engine.printing.paper import GREY, Paper, Pen, Printed, shrunk
from engine.review.compare.version_history import Revision, revision
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import reprint
from engine.store import listing
from engine.store.selection import Filter

_WIDTH, _MARGIN, _CARD_SCALE, _MOST_CARDS = 190.0, 12.0, 0.42, 6
_DRAWING = threading.Lock()
"""PDFium may be used by one thread at a time."""


class PostRow(NamedTuple):
    """A measure's `figures`: each with what it is, its value, and the count and interval behind it."""

    label: str
    figures: list[tuple[str, str, str]]


class Post(NamedTuple):
    title: str
    changes: list[str]
    cards: list[Face]
    why: str
    rows: list[PostRow]
    verdict: str
    question: str
    thanks: str


def open_question(found: Revision) -> str:
    if not found.shifts:
        return "What would you expect this to do at your table?"
    shift = found.shifts[0]
    label = f"“{shift.measure.label}”"
    if not found.games:
        return f"No game has been played yet. Will {label} move at a real table?"
    if shift.after and shift.after.aim and shift.after.off:
        return (
            f"{label} is {shift.after.shown}, and the aim is {shift.after.aim.span(shift.measure)}. What would you try?"
        )
    return "Does it hold at other tables, and does the game feel as good?"


def post(
    con: Connection, book: Catalogue, rules: Rules, question: str = "", with_names: bool = False, with_why: bool = False
) -> Post:
    """The note on why is private, and may name people. It goes in whole if asked for, or not at all."""
    found = revision(con, book, rules)
    sides = [one for one in (found.parent, rules) if one]
    players = dict.fromkeys(name for one in sides for name in listing.players(con, Filter(one, who="people")))
    rows = []
    for shift in found.shifts:
        played = (("Before", shift.before), ("After", shift.after))
        figures = [(when, gauge.shown, gauge.detail) for when, gauge in played if gauge]
        rows.append(
            PostRow(
                shift.measure.label, figures + [("Forecast", shift.foretold, shift.foretold_how)] * bool(shift.forecast)
            )
        )
    return Post(
        ": a change to ".join(book.pinned(one) for one in reversed(sides)),
        found.changes,
        list(dict.fromkeys(reprint(found.parent, rules).added)) if found.parent else [],
        rules.notes.why * with_why,
        rows,
        found.verdict,
        question.strip() or open_question(found),
        f"Playtested by {listed(players)}." if with_names and players else "",
    )


def _text(said: Post, plain: Callable[[str], str], bold: str, items: Callable[[Sequence[str]], str]) -> str:
    figures = [
        f"{row.label}. " + "; ".join(f"{when}: {value} ({detail})" for when, value, detail in row.figures)
        for row in said.rows
    ]
    parts = [
        bold.format(plain(said.title)),
        items([plain(line) for line in said.changes]) if said.changes else "",
        f"{bold.format('Why:')} {plain(said.why)}" if said.why else "",
        f"{bold.format('Before and after')}\n\n{items([plain(line) for line in figures])}" if figures else "",
        plain(said.verdict),
        f"{bold.format('The open question:')} {plain(said.question)}",
        plain(said.thanks),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown(said: Post) -> str:
    def plain(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", " ".join(text.split()))

    return _text(said, plain, "**{}**", lambda lines: "\n".join(f"- {line}" for line in lines))


def bbcode(said: Post) -> str:
    """BBCode has no escape that all forums share, so a user's square brackets become round ones."""

    def plain(text: str) -> str:
        return " ".join(text.split()).replace("[", "(").replace("]", ")")

    return _text(
        said, plain, "[b]{}[/b]", lambda lines: "\n".join(("[list]", *(f"[*]{line}" for line in lines), "[/list]"))
    )


def _draw(paper: Paper, said: Post) -> float:
    """Returns the height that it took."""
    x, width, body = _MARGIN, _WIDTH - 2 * _MARGIN, Pen(12)

    def heading(y: float, text: str) -> float:
        return paper.write(x, y + 5, text.upper(), Pen(9, True, ACCENT)) + 1

    paper.box(0, 0, _WIDTH, 3, ACCENT, 0)
    y = paper.write(x, _MARGIN, said.title, shrunk(said.title, Pen(20, True), width))
    y = heading(y, "The change") if said.changes else y
    y = paper.put(x, y, width, [paper.text(line, body, "•") for line in said.changes]) + 1
    if shown := said.cards[:_MOST_CARDS]:
        for at, face in enumerate(shown):
            cards.draw_card(paper, x + at * cards.WIDTH * _CARD_SCALE, y, face, _CARD_SCALE)
        y += cards.HEIGHT * _CARD_SCALE
    if said.why:
        y = paper.paragraph(x, heading(y, "Why"), width, said.why, body)
    y = heading(y, "Before and after") if said.rows else y
    places = list(dict.fromkeys(when for row in said.rows for when, _, _ in row.figures))
    places.sort(key=("Before", "After", "Forecast").index)
    for row in said.rows:
        paper.line(x, y, width, colour="#CCCCCC")
        ends, cell = [paper.paragraph(x, y + 2, 38, row.label, Pen(10.5, True))], (width - 42) / len(places)
        for when, value, detail in row.figures:
            left = x + 42 + places.index(when) * cell
            below = paper.write(left, y + 2, when, Pen(8, colour=GREY))
            below = paper.write(left, below, value, shrunk(value, Pen(15, when == "After"), cell - 4))
            ends.append(paper.paragraph(left, below, cell - 4, detail, Pen(7.5, colour=GREY)))
        y = max(ends) + 2
    if said.verdict:
        y = paper.paragraph(x, y + 2, width, said.verdict, Pen(11))
    y = paper.paragraph(x, heading(y, "The open question"), width, said.question, Pen(13, True))
    return paper.paragraph(x, y + 6, width, f"{said.thanks} Made with Facedown.", Pen(8, colour=GREY)) + _MARGIN - 2


def pdf(said: Post) -> Printed:
    """The page is as tall as what it says."""
    paper = Paper((_WIDTH, _draw(Paper((_WIDTH, _WIDTH), ""), said)), said.title)
    _draw(paper, said)
    return paper.finish()


def png(said: Post) -> Printed:
    printed, file = pdf(said), io.BytesIO()
    with _DRAWING, pypdfium2.PdfDocument(printed.content) as document:
        document[0].render(scale=2.4).to_pil().save(file, "PNG")
    return printed._replace(content=file.getvalue())
