"""Spellings that every game's sheets share: numbers as spreadsheets leave them, and the signs for a gap."""

import datetime as dt
import re
import unicodedata
from functools import lru_cache

FORGOTTEN = frozenset({"?", "??", "???", "unknown", "forgot", "forgotten", "missed", "missing", "dunno", "unsure"})
NOTHING = frozenset({"", "-", "--", "---", "–", "—", "−", ".", "/", "n/a", "#n/a", "na", "none", "null", "nan"})

NUMBER_WORDS = {
    word: number
    for number, word in enumerate((
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
        "thirteen",
    ))
}  # fmt: skip
COURT_CARDS = {"a": 1, "ace": 1, "t": 10, "j": 11, "jack": 11, "q": 12, "queen": 12, "k": 13, "king": 13}
SUIT_SIGNS = {
    "hearts": "♥♡❤",
    "diamonds": "♦♢",
    "clubs": "♣♧",
    "spades": "♠♤",
}

_WHOLE = re.compile(r"\+?([0-9]{1,6})(?:[.,]0{0,2})?")
_MONTHS = {"jan": 1, "feb": 2, "mar": 3, "apr": 4}
_MIDNIGHT = r"(?:[ t]0?0:00(?::00)?)?"


def folded(text: str) -> str:
    """In lower case and ordinary letters, with single spaces and no quotes around it."""
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").replace("\ufe0e", "").replace("’", "'")
    return " ".join(text.casefold().split()).strip("\"'“”‘` ")


@lru_cache(maxsize=4096)
def whole(text: str) -> int | None:
    """A whole number, also one that a spreadsheet shows as 7.0 or as the 7th of January 1900."""
    text = folded(text)
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    return NUMBER_WORDS[text] if text in NUMBER_WORDS else _from_date(text)


def _from_date(text: str) -> int | None:
    if match := re.fullmatch(rf"1900[-/.](\d\d?)[-/.](\d\d?){_MIDNIGHT}", text):
        month, day = int(match[1]), int(match[2])
    elif match := re.fullmatch(rf"(\d\d?)[-/.](\d\d?)[-/.](?:19)?00{_MIDNIGHT}", text):
        # Cards are small numbers, so the 1 is January, whichever comes first.
        month, day = sorted(map(int, match.groups()))
    elif match := re.fullmatch(r"(\d\d?)[- ](jan|feb|mar|apr)[a-z]*(?:[- ](?:19)?00)?", text):
        month, day = _MONTHS[match[2]], int(match[1])
    elif match := re.fullmatch(r"(jan|feb|mar|apr)[a-z]*[- ](\d\d?),? 1900", text):
        month, day = _MONTHS[match[1]], int(match[2])
    else:
        return None
    try:
        # Excel counts a 29th of February in 1900.
        return dt.date(1900, month, day).timetuple().tm_yday + (month > 2)
    except ValueError:
        return None


def rank(text: str) -> int | None:
    """A playing card's number, with the ace as 1 and the king as 13."""
    number = whole(text)
    return COURT_CARDS.get(folded(text)) if number is None else number


def suit(word: str) -> str | None:
    """The suit that a folded word, its beginning or its sign stands for."""
    return next((name for name, signs in SUIT_SIGNS.items() if word and (name.startswith(word) or word in signs)), None)


def words(text: str) -> list[str]:
    """The numbers, runs of letters and single pictures in a text, folded."""
    text = re.sub(r"(?<=\d)[.,]0{1,2}(?!\d)", "", folded(text))
    return re.findall(r"[0-9]+|[^\W\d_]+|[^\w\s!-/:-@\[-`{-~–—·•×\u200d]", text)


def is_forgotten(text: str) -> bool:
    return text.casefold() in FORGOTTEN


def is_nothing(text: str) -> bool:
    return text.casefold() in NOTHING
