"""The rulebook in two columns, and a reference card for each player."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer, Table

from engine.games.form import Face
from engine.printing.paper import GREY, MARGIN, PALE, Paper, Pen, shrunk, width_of
from engine.rulesets.rulebook import Rulebook
from engine.table.teaching import Example

_BODY, _HEADING, _CAPTION = Pen(9.5), Pen(12, True), Pen(7, colour=GREY)
_WIDTH, _HEIGHT, _GAP, _MOST_ROWS = 11.0, 14.0, 1.2, 8
_AID_WIDTH, _AID_HEIGHT = 88.0, 126.0


class Pictures(Flowable):  # type: ignore[misc]
    """Small cards in rows, with each group's caption under its first."""

    def __init__(self, paper: Paper, faces: Mapping[str, Face], groups: Sequence[tuple[str, Sequence[str]]]) -> None:
        super().__init__()
        self.paper, self.spaceAfter = paper, 1.5 * mm
        self.groups = [(caption, [faces[name] for name in names]) for caption, names in groups]
        self.step = _HEIGHT + (_CAPTION.step + 0.5 if any(caption for caption, _ in groups) else _GAP)

    def wrap(self, width: float, _: float) -> tuple[float, float]:
        self.places, x, row = list[tuple[float, int, Face, str]](), 0.0, 0
        for caption, faces in self.groups:
            least = width_of(caption, _CAPTION)
            for at, face in enumerate(faces):
                if x + max(_WIDTH, least * (at == 0)) > width / mm:
                    x, row = 0, row + 1
                self.places.append((x, row, face, caption * (at == 0)))
                x += _WIDTH + _GAP
            x += max(0, least - len(faces) * (_WIDTH + _GAP)) + 3
        self.height = min(row + bool(self.groups), _MOST_ROWS) * self.step * mm
        return width, self.height

    def draw(self) -> None:
        paper = self.paper
        for x, row, face, caption in (place for place in self.places if place[1] < _MOST_ROWS):
            # The canvas has been moved, so that the page's foot is this picture's.
            y = paper.height - self.height / mm + row * self.step
            paper.box(x, y, _WIDTH, _HEIGHT, "#FFFFFF", 0.6, 1.2)
            if face.ringed:
                paper.box(x + 1, y + (_HEIGHT - _WIDTH) / 2 + 1, _WIDTH - 2, _WIDTH - 2, "", 0.8, _WIDTH / 2 - 1)
            signs = "".join(sign for sign, _ in face.marks)
            small = signs or " ".join(name for _, name in face.marks).replace("-", " ") or face.text * (not face.big)
            big = shrunk(face.big, Pen(12, True, align="center"), _WIDTH - 4)
            parts = [paper.text(face.big, big), paper.text(small, Pen(9 if signs else 5.5, align="center"))]
            paper.put(x + 0.3, y + 0.3, _WIDTH - 0.6, parts, _HEIGHT - 0.6, centred=True)
            paper.write(x, y + _HEIGHT + 0.2, caption, _CAPTION)


def _example(paper: Paper, book: Rulebook, example: Example) -> Flowable:
    """A table, so that a column can only end between two moments."""
    cells = [[Pictures(paper, book.faces, groups), paper.text(text, Pen(8.5))] for text, groups in example.moments]
    cells[0].insert(0, paper.text(example.title, Pen(9, True)))
    style = [("BACKGROUND", (0, 0), (-1, -1), PALE), ("BOTTOMPADDING", (0, 0), (-1, -1), 5)]
    return Table([[cell] for cell in cells], ["100%"], style=style, spaceBefore=4)


def _story(paper: Paper, book: Rulebook) -> Iterator[Flowable]:
    for chapter in book.chapters:
        yield paper.text(chapter.heading, _HEADING, heading=True)
        for step, clause in enumerate(chapter.clauses, 1):
            yield paper.text(clause.text, _BODY, f"{step}." if chapter.numbered else "•" * bool(chapter.clauses[1:]))
            if groups := book.pictured(clause):
                yield Pictures(paper, book.faces, groups)
        yield from (_example(paper, book, example) for example in chapter.examples)


def draw_rulebook(paper: Paper, book: Rulebook) -> None:
    width = paper.width - 2 * MARGIN
    lines = ((book.title, Pen(24, True)), (book.by, Pen(10)), (book.pitch, Pen(11)), (book.facts, Pen(10, True, GREY)))
    y = paper.put(MARGIN, MARGIN, width, [paper.text(text, pen) for text, pen in lines if text], 80) + 3
    paper.line(MARGIN, y, width)
    paper.flow(list(_story(paper, book)), y + 4, 2)


def draw_reference_cards(paper: Paper, book: Rulebook, new_leaf: Callable[[], None]) -> None:
    """Four to a page."""
    for seat in range(book.rules.seats):
        if seat % 4 == 0:
            new_leaf()
        x, y = paper.width / 2 + (seat % 2 - 1) * _AID_WIDTH, paper.height / 2 + (seat // 2 % 2 - 1) * _AID_HEIGHT
        paper.box(x + 1, y + 1, _AID_WIDTH - 2, _AID_HEIGHT - 2, "", 0.8, 3)
        parts = [paper.text(f"{book.title} at a glance", Pen(13, True))]
        for heading, rules in book.at_a_glance().items():
            parts += [Spacer(0, 2), paper.text(heading, Pen(10, True))]
            parts += [paper.text(rule, Pen(9), "•") for rule in rules]
        paper.put(x + 5, y + 5, _AID_WIDTH - 10, [*parts, paper.text(book.facts, _CAPTION)], _AID_HEIGHT - 10)
        if seat % 4 == 3 or seat == book.rules.seats - 1:
            paper.turn_page()
