"""Cards at the size of poker sleeves, nine to a page, in black on white."""

from collections.abc import Mapping, Sequence

from engine.games.form import Face
from engine.printing.paper import GREY, PALE, Paper, Pen, shrunk

WIDTH, HEIGHT, ACROSS = 63.0, 88.0, 3
_MARK, _GAP, _RING = 4.0, 1.0, 24.0


def _frame(paper: Paper, x: float, y: float, scale: float = 1, fill: str = "") -> None:
    """It stands well inside the cut, so that a slip of the scissors does not show."""
    paper.box(x + 3.5 * scale, y + 3.5 * scale, (WIDTH - 7) * scale, (HEIGHT - 7) * scale, fill, 1.2 * scale, 3 * scale)


def draw_card(paper: Paper, x: float, y: float, face: Face, scale: float = 1) -> None:
    def pen(size: float, bold: bool = False) -> Pen:
        return Pen(size * scale, bold, align="center")

    middle, room = x + WIDTH / 2 * scale, (WIDTH - (27 if face.ringed else 14)) * scale
    _frame(paper, x, y, scale)
    # The corner is what shows in a fanned hand.
    corner = " ".join((face.big, "".join(sign for sign, _ in face.marks)))
    paper.write(x + 6 * scale, y + 5 * scale, corner, shrunk(corner, Pen(14 * scale, True), room))
    if face.ringed:
        ring = _RING * scale
        paper.box(middle - ring, y + HEIGHT / 2 * scale - ring, 2 * ring, 2 * ring, "", 3 * scale, ring)
    lines = [(face.big, 48 if face.text else 72), *((f"{sign} {name}", 15) for sign, name in face.marks)]
    parts = [paper.text(text, shrunk(text, pen(size, True), room - 1)) for text, size in lines if text]
    for part in parts:
        part.style.spaceAfter = 3 * scale
    parts += [paper.text(face.text, pen(10))] * bool(face.text)
    paper.put(middle - room / 2, y + 13 * scale, room, parts, (HEIGHT - 26) * scale, centred=True)
    paper.write(middle, y + (HEIGHT - 9) * scale, face.kind.upper(), pen(7)._replace(colour=GREY))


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
            draw_card(paper, left + column * WIDTH, top + row * HEIGHT, face)
        # A small cross at every corner: many printers cannot reach the margins.
        for x in (left + WIDTH * n for n in range(ACROSS + 1)):
            paper.line(x, top - _GAP, 0, -_MARK)
            paper.line(x, paper.height - top + _GAP, 0, _MARK)
            for y in (top + HEIGHT * n for n in range(ACROSS + 1)):
                paper.line(x - _GAP, y, 2 * _GAP)
                paper.line(x, y - _GAP, 0, 2 * _GAP)
        for y in (top + HEIGHT * n for n in range(ACROSS + 1)):
            paper.line(left - _GAP, y, -_MARK)
            paper.line(paper.width - left + _GAP, y, _MARK)
        paper.turn_page()
        if decks is not None:
            for row, column, face in places:
                x = left + (ACROSS - 1 - column) * WIDTH
                _draw_back(paper, x, top + row * HEIGHT, title, decks.get(face.kind, face.kind))
            paper.turn_page()
