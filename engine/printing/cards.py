"""Cards at the size of poker sleeves, nine to a page, in black on white."""

from collections.abc import Mapping, Sequence
from itertools import product

from engine.games.form import Face
from engine.printing.paper import GREY, PALE, Paper, Pen, shrunk

WIDTH, HEIGHT, ACROSS = 63.0, 88.0, 3
_MARK, _RING = 2.0, 24.0


def _frame(paper: Paper, x: float, y: float, fill: str = "") -> None:
    """It stands well inside the cut, so that a slip of the scissors does not show."""
    paper.box(x + 3.5, y + 3.5, WIDTH - 7, HEIGHT - 7, fill, 1.2, 3)


def _draw_card(paper: Paper, x: float, y: float, face: Face) -> None:
    room = WIDTH - (27 if face.ringed else 14)
    _frame(paper, x, y)
    # The corner is what shows in a fanned hand.
    corner = " ".join((face.big, "".join(sign for sign, _ in face.marks)))
    paper.write(x + 6, y + 5, corner, shrunk(corner, Pen(14, True), room))
    if face.ringed:
        paper.box(x + WIDTH / 2 - _RING, y + HEIGHT / 2 - _RING, 2 * _RING, 2 * _RING, "", 3, _RING)
    lines = [(face.big, 48 if face.text else 72), *((f"{sign} {name}", 15) for sign, name in face.marks)]
    parts = [paper.text(text, shrunk(text, Pen(size, True, align="center"), room - 1)) for text, size in lines]
    parts.append(paper.text(face.text, Pen(10, align="center")))
    paper.put(x + (WIDTH - room) / 2, y + 13, room, parts, HEIGHT - 26, centred=True)
    paper.put(x, y + HEIGHT - 9, WIDTH, [paper.text(face.kind.upper(), Pen(7, False, GREY, "center"))])


def _draw_back(paper: Paper, x: float, y: float, title: str, deck: str) -> None:
    _frame(paper, x, y, fill=PALE)
    paper.box(x + 7, y + 29, WIDTH - 14, 30, "#FFFFFF", 1.2, 2)
    parts = [paper.text(title, Pen(15, True, align="center")), paper.text(deck.upper(), Pen(9, align="center"))]
    paper.put(x + 9, y + 31, WIDTH - 18, parts, 26, centred=True)


def draw_cards(paper: Paper, faces: Sequence[Face], title: str = "", decks: Mapping[str, str] | None = None) -> None:
    """With `decks`, which leads from a kind of card to its deck, each page is followed by its backs, mirrored."""
    left, top = (paper.width - ACROSS * WIDTH) / 2, (paper.height - ACROSS * HEIGHT) / 2
    for first in range(0, len(faces), ACROSS**2):
        places = [(*divmod(at, ACROSS), face) for at, face in enumerate(faces[first : first + ACROSS**2])]
        for row, column, face in places:
            _draw_card(paper, left + column * WIDTH, top + row * HEIGHT, face)
        # A small cross at every corner: many printers cannot reach the margins.
        for row, column in product(range(ACROSS + 1), repeat=2):
            paper.line(left + column * WIDTH - _MARK, top + row * HEIGHT, 2 * _MARK)
            paper.line(left + column * WIDTH, top + row * HEIGHT - _MARK, 0, 2 * _MARK)
        paper.turn_page()
        if decks is not None:
            for row, column, face in places:
                x = left + (ACROSS - 1 - column) * WIDTH
                _draw_back(paper, x, top + row * HEIGHT, title, decks.get(face.kind, face.kind))
            paper.turn_page()
