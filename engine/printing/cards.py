"""Cards at the size of poker sleeves, nine to a page, in black on white."""

from collections.abc import Sequence

from engine.games.form import Face
from engine.printing.paper import GREY, Paper, Pen, shrunk, wrapped

WIDTH, HEIGHT, ACROSS = 63.0, 88.0, 3
_MARK, _GAP, _RING = 4.0, 1.0, 24.0


def draw_card(paper: Paper, x: float, y: float, face: Face, scale: float = 1) -> None:
    """The frame stands well inside the cut, so that a slip of the scissors does not show."""

    def pen(size: float, bold: bool = False) -> Pen:
        return Pen(size * scale, bold, align="centre")

    middle, room = x + WIDTH / 2 * scale, (WIDTH - (27 if face.ringed else 14)) * scale
    paper.box(x + 3.5 * scale, y + 3.5 * scale, (WIDTH - 7) * scale, (HEIGHT - 7) * scale, "", 1.2 * scale, 3 * scale)
    # The corner is what shows in a fanned hand.
    corner = " ".join((face.big, "".join(sign for sign, _ in face.marks)))
    paper.write(x + 6 * scale, y + 5 * scale, corner, shrunk(corner, Pen(14 * scale, True), room))
    names = [f"{sign} {name}".strip() for sign, name in face.marks]
    for fit in (1, 0.85, 0.7, 0.55, 0.4):
        lines = [(face.big, shrunk(face.big, pen((48 if face.text else 72) * fit, True), room))]
        lines += [(name, shrunk(name, pen(15 * fit, True), room)) for name in names]
        lines += [
            (line, pen(10 * fit**0.5)) for line in ("", *wrapped(face.text, pen(10 * fit**0.5), room)) if face.text
        ]
        if (height := sum(one.step for _, one in lines)) <= (HEIGHT - 26) * scale:
            break
    top = y + (HEIGHT * scale - height) / 2
    if face.ringed:
        ring = _RING * scale
        paper.box(middle - ring, y + HEIGHT / 2 * scale - ring, 2 * ring, 2 * ring, "", 3 * scale, ring)
    for text, one in lines:
        top = paper.write(middle, top, text, one)
    paper.write(middle, y + (HEIGHT - 9) * scale, face.kind.upper(), pen(7)._replace(colour=GREY))


def draw_cards(paper: Paper, faces: Sequence[Face]) -> None:
    left, top = (paper.width - ACROSS * WIDTH) / 2, (paper.height - ACROSS * HEIGHT) / 2
    for first in range(0, len(faces), ACROSS**2):
        for at, face in enumerate(faces[first : first + ACROSS**2]):
            draw_card(paper, left + at % ACROSS * WIDTH, top + at // ACROSS * HEIGHT, face)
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
