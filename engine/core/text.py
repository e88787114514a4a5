"""From bytes to text."""

from charset_normalizer import CharsetMatch, from_bytes

_USUAL = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def decoded(content: bytes) -> str:
    """As the first of the usual encodings that fits, since the library's own ranking gets short files wrong.

    Bytes that fit none give no text.
    """
    fitting = from_bytes(content, cp_isolation=_USUAL, threshold=10, preemptive_behaviour=False)
    return str(min(fitting, key=_unlikeliness, default=""))


def _unlikeliness(match: CharsetMatch) -> tuple[bool, bool, int]:
    return "\0" in str(match)[:9], "\n" not in str(match), _USUAL.index(match.encoding)
