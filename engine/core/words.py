"""Numbers and lists as a sentence has them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import SupportsFloat


def count(n: int, one: str, many: str = "") -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def some_of(part: float, whole: float, unit: str) -> str:
    """Such as "3 of 8 games", "none of the 8 games" or "all 8 games"."""
    some, things = round(part), count(round(whole), unit)
    if whole > 2 and some in (0, round(whole)):
        return f"all {things}" if some else f"none of the {things}"
    return f"{some:,} of {things}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def percent(share: float) -> str:
    return f"{share:.1%}" if 0.0005 <= share < 0.01 or 0.99 < share < 0.9995 else f"{share:.0%}"


def number(value: SupportsFloat, places: int = 1) -> str:
    """A number with no needless decimals: 57, 76.3."""
    text = f"{round(float(value), places) + 0.0:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: SupportsFloat, places: int = 1) -> str:
    """+3, −2.5, 0."""
    text = number(value, places)
    return text if text == "0" else text.replace("-", "−") if text.startswith("-") else f"+{text}"


def compact(n: int) -> str:
    """A count short enough for a cell of a heat map."""
    return str(n) if n < 1000 else f"{number(n / 1000, int(n < 9950))}k" if n < 999_500 else f"{number(n / 1e6)}M"


def quoted(text: str, most: int = 40) -> str:
    """A user's text inside a message, cut short if it is long."""
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}…"'


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A question to add to an error, or nothing if no known word is close."""
    close = get_close_matches(word[:100], list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""
