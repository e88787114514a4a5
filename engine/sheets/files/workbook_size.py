"""Measuring a zipped workbook before it is opened.

The reader holds each sheet as a full rectangle and copies shared text into every cell that uses it, so a small
file could otherwise take all the memory there is.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import pairwise

from engine.core.errors import Place, Unreadable
from engine.sheets.files import limits

_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)([0-9]{1,12})["'][^<>]*(?<!/)>""")
_ROW = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\br=["']([0-9]{1,12})["'][^<>]*(?<!/)>""")
_LINE = re.compile(rb"""(<(?:\w+:)?(?:row|c)\s[^<>]*?\br=["'][A-Za-z]*)([0-9]{1,12})""")
_GAP = 1000
_ODS_GAP = re.compile(rb'(number-rows-repeated=")[0-9]{4,}(?="[^<>]*>(?:<table:table-cell(?![^<>]*value)[^<>]*/>)*</)')
_SHARED = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*([0-9]{1,12})""")
_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\b)t=["']e["']""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*?)?(/?)>")
_ODS_TIME = re.compile(rb'office:value-type="time" office:time-value="[^"<>]*"')
_ODS_TEXT = b'office:value-type="string"'
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["']([0-9]{1,12})""")
_ODS_SPACES = re.compile(rb"""text:c=["']([0-9]{1,12})""")
_RECORD = re.compile(rb"([\x80-\xff]?[\x00-\x7f])([\x80-\xff]{0,3}[\x00-\x7f])")
_NEW_ROW, _VALUES, _SHARED_TEXT, _TEXT = 0, range(2, 12), 7, 19
"""Kinds of record in a binary workbook."""


def checked(content: bytes, place: Place) -> bytes:
    """The workbook zipped afresh from what was measured, since a member may understate its size.

    Errors and OpenDocument's times become the text that is shown, as in a CSV file. The reader would give up on an
    error that it does not know, and leave a time empty.
    """
    parts, repacked = {}, io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(repacked, "w") as copy:
            if sum(member.file_size + 1000 for member in archive.infolist()) > limits.MOST_BYTES:
                raise limits.too_large(place, unpacked=True)
            for member in {member.filename.lower(): member for member in archive.infolist()}.values():
                parts[member.filename.lower()] = part = _closed_up(archive.open(member).read(member.file_size))
                copy.writestr(member.filename, _ODS_TIME.sub(_ODS_TEXT, _ERROR.sub(rb'\1t="str"', part)))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError, IndexError):
        raise limits.damaged(place) from None
    if b"spreadsheet" in parts.get("mimetype", b""):
        _check_ods(parts.get("content.xml", b""), place)
    elif any(name.endswith("workbook.xml") for name in parts):
        _check_xlsx(parts, place)
    elif any(name.endswith("workbook.bin") for name in parts):
        _check_xlsb(parts, place)
    elif any(name.endswith((".iwa", "index.zip")) for name in parts):
        fix = "In Numbers, choose File, Export To, Excel, and import that."
        raise Unreadable(f"This is a Numbers file, or another of Apple's, which Facedown cannot read. {fix}", place)
    else:
        raise Unreadable(f"This is an archive or a document, not a spreadsheet. {limits.ACCEPTED}", place)
    return repacked.getvalue()


def _closed_up(part: bytes) -> bytes:
    """With no more than so many empty rows together, so that a stray cell far below the log costs nothing."""
    lines, near = sorted({0, *map(int, _ROW.findall(part))}), {0: 0}
    for above, line in pairwise(lines):
        near[line] = near[above] + min(line - above, _GAP)
    if near[lines[-1]] != lines[-1]:
        return _LINE.sub(lambda match: b"%b%d" % (match[1], near.get(int(match[2]), 1)), part)
    return _ODS_GAP.sub(rb"\g<1>%d" % _GAP, part)


def _check_xlsx(parts: dict[str, bytes], place: Place) -> None:
    shared = next((part for name, part in parts.items() if name.endswith("sharedstrings.xml")), b"")
    starts = [match.start() for match in re.finditer(rb"<(?:\w+:)?si[\s/>]", shared)]
    lengths = [end - start for start, end in zip(starts, [*starts[1:], len(shared)], strict=False)]
    text = cells = 0
    for part in parts.values():
        if b"sheetData" not in part:
            continue
        height, last = max((int(match[1]) for match in _ROW.finditer(part)), default=0), (1, b"A")
        for match in _ADDRESS.finditer(part):
            height, last = max(height, int(match[2])), max(last, (len(match[1]), match[1].upper()))
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last[1][:9])))
        cells += _cells(height, width, place)
        text += sum(lengths[at] for match in _SHARED.finditer(part) if (at := int(match[1])) < len(lengths))
    _check_totals(cells, text, place)


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    """Each is its kind and its length, seven bits to a byte, and then its contents."""
    at = 0
    while head := _RECORD.match(part, at):
        kind, size = (sum((byte & 127) << 7 * n for n, byte in enumerate(field)) for field in head.groups())
        at = head.end() + size
        yield kind, part[head.end() : at]


def _check_xlsb(parts: dict[str, bytes], place: Place) -> None:
    shared = next((part for name, part in parts.items() if name.endswith("sharedstrings.bin")), b"")
    lengths, cells, text = [len(body) // 2 for kind, body in _records(shared) if kind == _TEXT], 0, 0
    for part in (part for name, part in parts.items() if "worksheets/" in name and name.endswith(".bin")):
        row = height = width = 0
        for kind, body in _records(part):
            if kind == _NEW_ROW:
                row = int.from_bytes(body[:4], "little")
            elif kind in _VALUES:
                height, width = max(height, row + 1), max(width, int.from_bytes(body[:4], "little") + 1)
                at = int.from_bytes(body[8:12], "little")
                text += lengths[at] if kind == _SHARED_TEXT and at < len(lengths) else 0
        cells += _cells(height, width, place)
    _check_totals(cells, text, place)


def _check_ods(xml: bytes, place: Place) -> None:
    cells = height = width = row = column = rows = 0
    text = sum(int(match[1]) for match in _ODS_SPACES.finditer(xml))
    for tag in _ODS_TAG.finditer(xml):
        times = int(repeats[1]) if (repeats := _ODS_REPEATS.search(tag[2] or b"")) else 1
        if tag[1] == b"table":
            cells += _cells(height, width, place)
            height = width = row = 0
        elif tag[1] == b"table-row":
            row, rows, column = row + times, times, 0
        else:
            column += times
            if not tag[3] or b"value" in (tag[2] or b""):
                height, width = row, max(width, column)
                if times * rows > 1:
                    text += times * rows * (xml.find(b"<table:", tag.end()) % (len(xml) + 1) - tag.start())
    _check_totals(cells + _cells(height, width, place), text, place)


def _cells(height: int, width: int, place: Place) -> int:
    if width > limits.MOST_COLUMNS:
        raise limits.too_wide(place)
    return height * width


def _check_totals(cells: int, text: int, place: Place) -> None:
    if cells > limits.MOST_CELLS:
        raise limits.too_spread_out(place)
    if text > 2 * limits.MOST_BYTES:
        raise limits.too_large(place, unpacked=True)
