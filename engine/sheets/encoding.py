"""From bytes to text."""

import codecs
import re

from engine.core.errors import Place, Unreadable
from engine.core.words import quoted

ACCEPTED = "Use a spreadsheet (.xlsx, .xls or .ods), a CSV or text file, or a Parquet export."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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
# Windows reads the five bytes that its code page leaves out as the control characters with those numbers.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def decoded(content: bytes, place: Place, encoding: str | None = None) -> str:
    """Text with no byte-order mark that is not UTF-8 is Windows-1252: guessers get short files wrong."""
    for start, kind, fix in _OTHER_FILES:
        if re.match(start, content, re.DOTALL):
            raise Unreadable(f"This is {kind}, not a sheet. {fix}", place)
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), encoding or _wide(content[:2000]))
    try:
        text = content.decode(encoding or "utf-8")
    except LookupError:
        reason = f'There is no text encoding called {quoted(str(encoding))}. Use a name like "cp1250" or "shift_jis".'
        raise Unreadable(reason, place) from None
    except UnicodeError as error:
        if encoding:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            reason = (
                f"This text is not valid {encoding.removesuffix('-sig')}. Choose another encoding, or save it again."
            )
            raise Unreadable(reason, place._replace(line=line)) from None
        text = codecs.charmap_decode(content, "strict", _WINDOWS)[0]
    text = text.rstrip("\x1a\0")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", text[:4000])) > 2 + min(len(text), 4000) // 50:
        raise Unreadable(f"This is not text or a spreadsheet. {ACCEPTED}", place)
    return text


def _wide(start: bytes) -> str | None:
    """UTF-16 with no mark shows itself by a zero in every other byte."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if odd > len(start) / 4 > 8 * even:
        return "utf-16-le"
    return "utf-16-be" if even > len(start) / 4 > 8 * odd else None
