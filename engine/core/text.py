"""From bytes to text."""

WESTERN = "cp1252"
_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", WESTERN, "cp1250", "cp1251", "cp932")


def encoding_of(content: bytes) -> str | None:
    """A guess, since no detector is sure of a short file. None for what is no text."""
    import chardet

    return chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_USUAL, compat_names=False)["encoding"]


def decoded(content: bytes) -> str:
    return content.decode(encoding_of(content) or WESTERN, "replace")
