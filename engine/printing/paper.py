"""Writing and drawing on a PDF page, in millimetres from its top left corner, with the bundled font."""

import io
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from engine.core.paths import DATA
from engine.core.words import listed

SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BLACK, GREY, PALE = "#000000", "#555555", "#EEEEEE"
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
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
    align: Literal["left", "centre", "right"] = "left"

    @property
    def step(self) -> float:
        """From one line to the next."""
        return float(1.3 * self.size / mm)


@cache
def _letters(font: str) -> frozenset[str]:
    pdfmetrics.registerFont(loaded := TTFont(font, str(DATA / "fonts" / f"{font}.ttf")))
    return frozenset(map(chr, loaded.face.charToGlyph))


def _set(text: str, pen: Pen) -> tuple[str, str]:
    """A line in the order and shapes in which it is drawn, and its font. The bold one has fewer scripts."""
    text = unicodedata.normalize("NFC", text)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        text = get_display(_JOINER.reshape(text), base_dir="L")
    text = "".join(letter for letter in text if unicodedata.category(letter)[0] != "C" or letter.isspace())
    known = _letters(_PLAIN).intersection(text)
    return text, _BOLD if pen.bold and known <= _letters(_BOLD) else _PLAIN


def width_of(text: str, pen: Pen) -> float:
    return float(pdfmetrics.stringWidth(*_set(text, pen), pen.size) / mm)


def shrunk(text: str, pen: Pen, width: float) -> Pen:
    """So that the text fits on one line."""
    return pen._replace(size=pen.size * min(1, width / (width_of(text, pen) or 1)))


def wrapped(text: str, pen: Pen, width: float) -> list[str]:
    lines = [""]
    for word in (piece for whole in text.split() for piece in _pieces(whole, pen, width)):
        if lines[-1] and width_of(f"{lines[-1]} {word}", pen) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines if lines[0] else []


def _pieces(word: str, pen: Pen, width: float) -> Iterator[str]:
    while len(word) > 1 and (whole := width_of(word, pen)) > width:
        cut = max(1, int(len(word) * width / whole) - 1)
        yield word[:cut]
        word = word[cut:]
    yield word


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

    def write(self, x: float, y: float, text: str, pen: Pen) -> float:
        """One line, with its top at `y`. Returns where the next begins."""
        text, font = _set(" ".join(text.split()), pen)
        lacking = dict.fromkeys(letter for letter in text if letter not in _letters(font))
        self._missing |= lacking
        self.canvas.setFont(font, pen.size)
        self.canvas.setFillColor(pen.colour)
        draw = {"left": self.canvas.drawString, "centre": self.canvas.drawCentredString}
        draw.get(pen.align, self.canvas.drawRightString)(
            *self.at(x, y + 0.75 * pen.step), "".join("□" if letter in lacking else letter for letter in text)
        )
        return y + pen.step

    def paragraph(self, x: float, y: float, width: float, text: str, pen: Pen) -> float:
        for line in wrapped(text, pen, width):
            y = self.write(x, y, line, pen)
        return y

    def line(self, x: float, y: float, across: float, down: float = 0, colour: str = GREY) -> None:
        self.canvas.setStrokeColor(colour)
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

    def finish(self) -> Printed:
        self.canvas.save()
        lacking = listed([*list(self._missing)[:8], *(["more"] if len(self._missing) > 8 else [])])
        warning = f"The font has no {lacking}. Each is printed as □: write it in by hand, or use another name."
        return Printed(self._file.getvalue(), warning if self._missing else "")
