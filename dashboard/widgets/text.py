"""Users' text stays text. Streamlit renders Markdown in nearly every label, so all of it passes through here."""

import re
from collections.abc import Iterable

_MARKUP = re.compile(r"([\\`*_{}\[\]<>#|~$&!=+^-]|(?<=\d)[.)](?=\s))")
# Links, emoji, icons and arrows are found after escapes are read. An unseen word joiner breaks them up.
_FOUND_LATER = re.compile(r"(:(?=\S)|@|www(?=\.)|-(?=[->])|<(?=[-=])|[>~](?==))", re.IGNORECASE)


def plain(text: object) -> str:
    """Markdown that shows `text` as it is."""
    broken_up = _FOUND_LATER.sub("\\1\u2060", str(text))
    return "  \n".join(_MARKUP.sub(r"\\\1", line.strip()) for line in broken_up.splitlines())


def bullets(lines: Iterable[object]) -> str:
    return "\n".join(f"- {plain(line)}" for line in lines)


def dotted(*parts: object) -> str:
    """Details in a row, without those that are empty."""
    return " · ".join(map(plain, filter(None, parts)))
