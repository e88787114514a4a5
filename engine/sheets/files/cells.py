"""From a file's bytes to sheets of text cells, in which every row knows its line."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.core.errors import Place, Unreadable
from engine.core.text import WESTERN, encoding_of
from engine.core.words import quoted
from engine.sheets.files import delimited, limits

Line = tuple[int, list[str]]
Fixes = Mapping[tuple[str, int], Sequence[Sequence[str]]]
"""For a sheet's name and a line, the rows that stand in its place: none, a corrected one, or several."""

_OTHER_FILES = (
    (rb"%PDF", "a PDF", "Type the games into a spreadsheet, or copy the table and paste it into the Import page."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0|MM\0\*|BM....\0\0",
        "a picture",
        "Facedown cannot read handwriting: type the games into a spreadsheet.",
    ),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ", "a compressed archive", "Unpack it first."),
    (rb"{\\rtf", "a word processor's document", "Copy the table and paste it into the Import page."),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)", "a web page or XML", "Save it as .xlsx or CSV."),
    (rb"........DUCK", "a database", "To bring back a backup, use Restore on the Export and backup page."),
)


@dataclass(frozen=True)
class Sheet:
    """`lines` reads the rows afresh each time, so that a large file is never held as cells."""

    place: Place
    lines: Callable[[], Iterator[Line]]
    separator: str = ""
    """What parted the cells, if they came from text."""
    encoding: str = ""
    guessed: str = ""
    """What to check, if the `encoding` is a guess that gives other letters than a Western file would have."""

    def fixed(self, fixes: Fixes) -> "Sheet":
        own = {line: rows for (sheet, line), rows in fixes.items() if sheet == self.place.sheet}

        def lines() -> Iterator[Line]:
            for number, cells in self.lines():
                yield from ((number, list(row)) for row in own.get(number, [cells]))

        return replace(self, lines=lines) if own else self


def read_sheets(file: str, content: bytes, encoding: str | None = None) -> list[Sheet]:
    """What a file is shows in its first bytes: its ending may be missing or wrong."""
    place = Place(file)
    if len(content) > limits.MOST_BYTES:
        raise limits.too_large(place)
    for start, kind, fix in _OTHER_FILES:
        if re.match(start, content, re.DOTALL):
            raise Unreadable(f"This is {kind}, not a sheet. {fix}", place)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0", b"PAR1")):
        from engine.sheets.files import workbooks

        found = workbooks.sheets(content, place)
        sheets = [Sheet(Place(file, 0, name * (len(found) > 1)), lines) for name, lines in found.items()]
    else:
        sheets = _from_text(content.removesuffix(b"\x1a"), place, encoding)
    if not sheets:
        raise Unreadable("This file is empty. Save the sheet again, and check that it is the right file.", place)
    return sheets


def _from_text(content: bytes, place: Place, chosen: str | None) -> list[Sheet]:
    if not (encoding := chosen or encoding_of(content)):
        reason = f"This is not text or a spreadsheet. {limits.ACCEPTED} If it is text, name its --encoding."
        raise Unreadable(reason, place)
    text = _decoded(content, place, encoding)
    if max(text.count("\n"), text.count("\r")) > limits.MOST_ROWS:
        raise limits.too_many_rows(place)
    if re.match(r'\s*\{\s*"', text[:1000]):
        from engine.sheets.files import bg_stats

        return [Sheet(place, partial(enumerate, bg_stats.rows(text, place), 1), encoding=encoding)]
    if not text or text.isspace():
        return []
    guessed = ""
    if not (chosen or encoding.startswith("utf")) and text != content.decode(WESTERN, "replace"):
        cells = re.finditer(rb"[^,;\t\r\n]{1,30}", content)
        letters = ((cell[0].decode(encoding, "replace"), cell[0].decode(WESTERN, "replace")) for cell in cells)
        ours, western = next((pair for pair in letters if pair[0] != pair[1]), ("", ""))
        guessed = (
            f"It is read as {encoding}, with {quoted(ours)}. For {quoted(western)}, choose the encoding {WESTERN}."
        )
    mark, width = delimited.separator(text)
    return [Sheet(place, partial(delimited.rows, text, mark, width, place), mark, encoding, guessed)]


def _decoded(content: bytes, place: Place, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff").rstrip("\x1a\0")
    except LookupError:
        reason = f'There is no text encoding called {quoted(encoding)}. Use a name like "cp1250" or "shift_jis".'
        raise Unreadable(reason, place) from None
    except UnicodeError as error:
        place = place._replace(line=content.count(b"\n", 0, getattr(error, "start", 0)) + 1)
        fix = 'Name its --encoding, such as "cp1252", or save it again as UTF-8.'
        raise Unreadable(f"This text is not valid {encoding}. {fix}", place) from None
