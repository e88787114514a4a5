"""A change as a post: one page as a picture or a PDF, or text for a forum."""

import io
import re
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pypdfium2
from duckdb import DuckDBPyConnection as Connection
from reportlab.platypus import Flowable

from engine.answers.theme import ACCENT
from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.form import Face
from engine.printing.paper import GREY, Paper, Pen, Printed, grid
from engine.printing.rulebook_pages import Pictures
from engine.review.compare.version_history import Revision, revision
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import reprint
from engine.store import listing
from engine.store.selection import Filter

_WIDTH, _MARGIN, _LABEL = 190.0, 12.0, 42.0
_DRAWING = threading.Lock()
"""PDFium may be used by one thread at a time."""


class Post(NamedTuple):
    title: str
    changes: list[str]
    cards: list[Face]
    why: str
    rows: dict[str, dict[str, tuple[str, str]]]
    """From a measure, and then from when, to its value with the count and interval behind that."""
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
    rows = {}
    for shift in found.shifts:
        played = {"Before": shift.before, "After": shift.after}
        figures = {when: (gauge.shown, gauge.detail) for when, gauge in played.items() if gauge}
        rows[shift.measure.label] = figures | (
            {"Forecast": (shift.foretold, shift.foretold_how)} if shift.forecast else {}
        )
    return Post(
        ": a change to ".join(book.pinned(one) for one in reversed(sides)),
        found.changes,
        reprint(found.parent, rules).added if found.parent else [],
        rules.notes.why * with_why,
        rows,
        found.verdict,
        question.strip() or open_question(found),
        f"Playtested by {listed(players)}." if with_names and players else "",
    )


def _text(said: Post, plain: Callable[[str], str], bold: str, items: str, item: str) -> str:
    def bullets(lines: Sequence[str]) -> str:
        return items.format("\n".join(item + plain(line) for line in lines)) if lines else ""

    figures = [
        f"{label}. " + "; ".join(f"{when}: {value} ({detail})" for when, (value, detail) in row.items())
        for label, row in said.rows.items()
    ]
    parts = [
        bold.format(plain(said.title)),
        bullets(said.changes),
        f"{bold.format('Why:')} {plain(said.why)}" if said.why else "",
        f"{bold.format('Before and after')}\n\n{bullets(figures)}" if figures else "",
        plain(said.verdict),
        f"{bold.format('The open question:')} {plain(said.question)}",
        plain(said.thanks),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown(said: Post) -> str:
    def plain(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", " ".join(text.split()))

    return _text(said, plain, "**{}**", "{}", "- ")


def bbcode(said: Post) -> str:
    """BBCode has no escape that all forums share, so a user's square brackets become round ones."""

    def plain(text: str) -> str:
        return " ".join(text.split()).replace("[", "(").replace("]", ")")

    return _text(said, plain, "[b]{}[/b]", "[list]\n{}\n[/list]", "[*]")


def _draw(paper: Paper, said: Post) -> float:
    """Returns the height that it took."""
    text, width, small = paper.text, _WIDTH - 2 * _MARGIN, Pen(8, colour=GREY)
    faces = {face.name: face for face in said.cards}
    places = [when for when in ("Before", "After", "Forecast") if any(when in row for row in said.rows.values())]

    def figure(when: str, value: str, how: str) -> list[Flowable]:
        return [text(when, small), text(value, Pen(15, when == "After")), text(how, small)]

    cells = [
        [text(label, Pen(10.5, True)), *(figure(when, *row[when]) if when in row else "" for when in places)]
        for label, row in said.rows.items()
    ]
    ruled = ("LINEABOVE", (0, 0), (-1, -1), 0.4, "#CCCCCC")
    sections = {
        "The change": [
            *(text(line, Pen(12), "•") for line in said.changes),
            Pictures(paper, faces, [("", list(faces))] * bool(faces)),
        ],
        "Why": [text(said.why, Pen(12))] * bool(said.why),
        "Before and after": [grid(cells, [_LABEL, *[(width - _LABEL) / 3] * 3], None, ruled)] if cells else [],
        "So far": [text(said.verdict, Pen(11))] * bool(said.verdict),
        "The open question": [text(said.question, Pen(13, True))],
    }
    story = [text(said.title, Pen(20, True))]
    for heading, parts in sections.items():
        story += [text(heading.upper(), Pen(9, True, ACCENT), heading=True), *parts] if parts else []
    story.append(text(f"{said.thanks} Made with Facedown.", small, heading=True))
    paper.box(0, 0, _WIDTH, 3, ACCENT, 0)
    return paper.put(_MARGIN, _MARGIN, width, story) + _MARGIN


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
