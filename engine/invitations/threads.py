"""Finding the codes in a forum's thread, a saved web page or an e-mail."""

import email
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from engine.core.text import decoded
from engine.invitations import codes

# What a forum or a mail program puts into a long word: breaks, quote marks, tags, entities and soft line ends.
_GAP = r"[\s>\u00ad\u200b-\u200d\u2060]|</?[a-zA-Z][^<>]{0,400}>|&#?\w{1,8};|=\r?\n|=20|\\[rn]"
_GAPS = re.compile(f"(?:{_GAP})++")
_START = re.compile(f"(?:{_GAP})*+".join(codes.PREFIX) + f"(?=[A-Z2-7]|(?:(?:{_GAP})*+[A-Z2-7]){{4}})")
_SURELY = re.compile(_START.pattern + f"(?:(?:{_GAP})*+[A-Z0-9]){{16}}")
_RUN = re.compile(r"[A-Za-z0-9]*")
_LINE_END = re.compile(r"\r\n?|\n")


class Found(NamedTuple):
    """A code's `content`, or else what is wrong with it."""

    line: int
    content: bytes = b""
    fault: str = ""


def text_of(content: bytes) -> str:
    """A mail program may keep the whole message in base 64."""
    if not re.search(rb"(?im)^content-transfer-encoding: *base64", content):
        return decoded(content)
    parts = [part for part in email.message_from_bytes(content).walk() if part.get_content_maintype() == "text"]
    return "\n".join(decoded(body) for part in parts if isinstance(body := part.get_payload(decode=True), bytes))


def holds_codes(content: bytes) -> bool:
    """Quick on a large sheet, which is not decoded unless it has something like a code's start."""
    hinted = content.startswith((b"\xff\xfe", b"\xfe\xff")) or b"base64" in content[:100_000] or b"FD1" in content
    hinted = hinted or len(content) < 1_000_000
    return hinted and not content.startswith(b"PK") and bool(_SURELY.search(text_of(content)))


def codes_in(text: str) -> Iterator[Found]:
    """A code says how long it is, and cannot reach past the next one's start, so each letter is looked at once."""
    line, counted = 1, 0
    for start, following in pairwise(chain(_START.finditer(text), [None])):
        assert start is not None
        line, counted = line + len(_LINE_END.findall(text, counted, start.start())), start.start()
        squeezed = _GAPS.sub("", text[start.end() : following.start() if following else None])
        run = _RUN.findall(squeezed[: (size := codes.length(squeezed))])[0]
        if len(run) == size and (content := codes.opened(run)):
            yield Found(line, content)
        else:
            # A short code runs on into the words after it, which are mostly small letters.
            short = len(run) < size or run[-2:].islower()
            yield Found(line, fault="cut short" if short else "mistyped")
