"""Writing and drawing on a PDF page, in millimetres from its top left corner, with the bundled font."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import cycle
from typing import Any, Literal, NamedTuple

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Paragraph, Table

from engine.core.paths import DATA
from engine.core.words import listed

SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BLACK, GREY, PALE = "#000000", "#555555", "#EEEEEE"
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
MARGIN, _GUTTER = 14.0, 8.0
_LEFT_TO_RIGHT = "\u200e"
_JOINER = ArabicReshaper({"delete_harakat": False, "support_ligatures": False})


class Printed(NamedTuple):
    """`warning` says what could not be printed, if anything."""

    content: bytes
    warning: str


class Pen(NamedTuple):
    """`size` is in points."""

    size: float = 10
    bold: bool = False
    colour: str = BLACK
    align: Literal["left", "center"] = "left"

    @property
    def step(self) -> float:
        """From one line to the next."""
        return float(1.3 * self.size / mm)


@cache
def _letters(font: str) -> frozenset[str]:
    pdfmetrics.registerFont(loaded := TTFont(font, str(DATA / "fonts" / f"{font}.ttf")))
    return frozenset(map(chr, loaded.face.charToGlyph))


def _direction(text: str) -> str:
    """That of most of its letters, so that one foreign name does not turn a sentence round."""
    ways = Counter(map(unicodedata.bidirectional, text))
    return "R" if ways["R"] + ways["AL"] > ways["L"] else "L"


def _as_drawn(line: str, direction: str) -> str:
    """From left to right. In an English sentence, the punctuation after a Hebrew or Arabic name is the sentence's."""
    marked = re.sub(r"(?<=\w)(?=[,:.])", _LEFT_TO_RIGHT, line) if direction == "L" else line
    return str(get_display(marked, base_dir=direction)).replace(_LEFT_TO_RIGHT, "")


def _font(text: str, pen: Pen) -> str:
    """The bold one has fewer scripts."""
    return _BOLD if pen.bold and _letters(_PLAIN).intersection(text) <= _letters(_BOLD) else _PLAIN


def width_of(text: str, pen: Pen) -> float:
    return float(pdfmetrics.stringWidth(text, _font(text, pen), pen.size) / mm)


def shrunk(text: str, pen: Pen, width: float) -> Pen:
    """So that the text fits on one line."""
    return pen._replace(size=pen.size * min(1, width / (width_of(text, pen) or 1)))


def grid(rows: list[list[Any]], widths: list[float], heights: list[float] | None, *style: tuple[Any, ...]) -> Flowable:
    """A table of text and other parts. A row may be short."""
    tight = [(f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("LEFT", "RIGHT", "TOP")]
    cells = [[*row, *[""] * (len(widths) - len(row))] for row in rows]
    sizes = ([size * mm for size in widths], heights and [size * mm for size in heights])
    return Table(cells, *sizes, style=[*tight, ("VALIGN", (0, 0), (-1, -1), "TOP"), *style], hAlign="LEFT")


class _Text(Paragraph):  # type: ignore[misc]
    """Lines are broken in reading order, and only then put in the order in which they are drawn."""

    def wrap(self, width: float, room: float) -> tuple[float, float]:
        width, height = super().wrap(width, room)
        return width, room + 1 if self.style.keepWithNext and room < 25 * mm else height

    def split(self, width: float, room: float) -> list[Flowable]:
        return [] if self.style.keepWithNext else super().split(width, room)

    def draw(self) -> None:
        way = self.style.direction
        self.blPara.lines = [(spare, [_as_drawn(" ".join(words), way)]) for spare, words in self.blPara.lines]
        super().draw()


class Paper:
    def __init__(self, size: tuple[float, float], title: str) -> None:
        self.width, self.height = size
        self._file, self._missing = io.BytesIO(), dict[str, None]()
        _letters(_PLAIN)
        self.canvas = Canvas(self._file, (self.width * mm, self.height * mm), initialFontName=_PLAIN, invariant=True)
        self.canvas.setTitle(title)
        self.canvas.setCreator("Facedown")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def at(self, x: float, y: float) -> tuple[float, float]:
        return x * mm, (self.height - y) * mm

    def _printable(self, text: str) -> str:
        joined = _JOINER.reshape(unicodedata.normalize("NFC", " ".join(text.split())))
        letters = [letter for letter in joined if unicodedata.category(letter)[0] != "C"]
        self._missing |= dict.fromkeys(letter for letter in letters if letter not in _letters(_PLAIN))
        return "".join("□" if letter in self._missing else letter for letter in letters)

    def write(self, x: float, y: float, text: str, pen: Pen) -> None:
        """One line, with its top at `y`."""
        self.put(x, y, width_of(text, pen) + 1, [self.text(text, pen)])

    def text(self, text: str, pen: Pen, bullet: str = "", heading: bool = False) -> Flowable:
        """A paragraph. The text goes in after ReportLab's parser has run, so none of it is taken for markup."""
        text, way = self._printable(text), _direction(text)
        style = ParagraphStyle(
            "", fontName=_font(text, pen), fontSize=pen.size, leading=pen.step * mm, textColor=pen.colour,
            alignment=1 if pen.align == "center" else 2 * (way == "R"), direction=way, keepWithNext=heading,
            spaceBefore=pen.size * heading, spaceAfter=min(pen.size / 3, 3), leftIndent=1.6 * pen.size * bool(bullet),
            bulletFontName=_PLAIN, bulletFontSize=pen.size,
        )  # fmt: skip
        return _Text(None, style, bullet, [Paragraph("-", style).frags[0].clone(text=text)])

    def put(
        self, x: float, y: float, width: float, parts: Sequence[Flowable], room: float = 1e4, centred: bool = False
    ) -> float:
        """One under another, shrunk if need be to fit the `room` below `y`. Returns where they end."""
        block = KeepInFrame(width * mm, room * mm, list(parts), fakeWidth=False)
        height = float(block.wrapOn(self.canvas, width * mm, room * mm)[1] / mm)
        y += height + centred * (room - height) / 2
        block.drawOn(self.canvas, *self.at(x, y))
        return y

    def flow(self, story: list[Flowable], top: float, columns: int) -> None:
        """Down the columns from `top`, and on over as many pages as it takes."""
        width = (self.width - 2 * MARGIN + _GUTTER) / columns - _GUTTER
        for column in cycle(range(columns)):
            corner = self.at(MARGIN + column * (width + _GUTTER), self.height - MARGIN)
            frame = Frame(*corner, width * mm, (self.height - MARGIN - top) * mm, 0, 0, 0, 0)
            while story:
                if frame.add(story[0], self.canvas, trySplit=True):
                    del story[0]
                elif len(parts := frame.split(story[0], self.canvas)) > 1:
                    story[:1] = parts
                else:
                    break
            if not story or column == columns - 1:
                self.turn_page()
                top = MARGIN
            if not story:
                return

    def line(self, x: float, y: float, across: float, down: float = 0) -> None:
        self.canvas.setStrokeColor(GREY)
        self.canvas.setLineWidth(0.4)
        self.canvas.line(*self.at(x, y), *self.at(x + across, y + down))

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = "", edge: float = 0.4, radius: float = 0
    ) -> None:
        self.canvas.setStrokeColor(BLACK)
        self.canvas.setFillColor(fill or BLACK)
        self.canvas.setLineWidth(edge)
        corner = self.at(x, y + height)
        self.canvas.roundRect(*corner, width * mm, height * mm, radius * mm, stroke=edge > 0, fill=bool(fill))

    def turn_page(self) -> None:
        self.canvas.showPage()

    def turn_leaf(self) -> None:
        """So that, printed on both sides, what follows starts a new sheet of paper."""
        if self.canvas.getPageNumber() % 2 == 0:
            self.turn_page()

    def finish(self) -> Printed:
        self.canvas.save()
        lacking = listed([*list(self._missing)[:8], *(["more"] if len(self._missing) > 8 else [])])
        warning = f"The font has no {lacking}. Each is printed as □: write it in by hand, or use another name."
        return Printed(self._file.getvalue(), warning if self._missing else "")
