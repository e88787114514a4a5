"""Text files, and the files that people bring in their place."""

import re

from engine.core.errors import Place, Unreadable
from engine.core.text import decoded
from engine.core.words import quoted

ACCEPTED = "Use a spreadsheet (.xlsx, .xlsb, .xls or .ods), a CSV or text file, or a Parquet export."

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


def text_of(content: bytes, place: Place, encoding: str | None = None) -> str:
    for start, kind, fix in _OTHER_FILES:
        if re.match(start, content, re.DOTALL):
            raise Unreadable(f"This is {kind}, not a sheet. {fix}", place)
    try:
        text = content.decode(encoding).removeprefix("\ufeff") if encoding else decoded(content)
    except LookupError:
        reason = f'There is no text encoding called {quoted(str(encoding))}. Use a name like "cp1250" or "shift_jis".'
        raise Unreadable(reason, place) from None
    except UnicodeError as error:
        place = place._replace(line=content.count(b"\n", 0, getattr(error, "start", 0)) + 1)
        raise Unreadable(
            f"This text is not valid {encoding}. Choose another encoding, or save it again.", place
        ) from None
    if len(content) > 4 and not text:
        raise Unreadable(f"This is not text or a spreadsheet. {ACCEPTED} If it is text, name its --encoding.", place)
    return text.rstrip("\x1a\0")
