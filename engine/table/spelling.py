"""Spellings that every game's sheets share: numbers as spreadsheets leave them, and the signs for a gap."""

import datetime as dt
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

FORGOTTEN = frozenset({"?", "??", "???", "unknown", "forgot", "forgotten", "missed", "missing", "dunno", "unsure"})
NOTHING = frozenset({"", "-", "--", "---", "–", "—", "−", ".", "/", "n/a", "#n/a", "na", "none", "null", "nan"})
WON = frozenset({"w", "win", "won", "winner", "yes", "y", "x", "true", "1", "1.0", "✓", "✔", "*", "victory"})
LOST = frozenset({"l", "loss", "lost", "lose", "loser", "no", "n", "false", "0", "0.0", "defeat"})
DRAWN = frozenset({"d", "draw", "drawn", "tie", "tied", "both", "void", "=", "0.5", "½"})
CUT_SHORT = frozenset({"unfinished", "incomplete", "abandoned", "aborted", "cut short", "not finished", "dnf"})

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
_AMOUNT = re.compile(r"([-+]?) ?([0-9]{1,10}(?:\.[0-9]{1,20})?)?? ?(?:([0-9]{1,9})[/⁄]([1-9][0-9]{0,3}))?")
_UNITS = re.compile(r"[$€£¥%] ?|(?<=\d) ?(?:pts?\.?|points?|vp|zł|kr|\*)$")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATED = re.compile(
    rf"\d\d?\.?[- ]?{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}[- ]\d\d?(?:,? \d{{4}})?"
    r"|20\d\d-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.](?:20\d\d|[23]\d)|4[5-9]\d{3}"
)
_MONTHS = {"jan": 1, "feb": 2, "mar": 3, "apr": 4}
_MIDNIGHT = r"(?:[ t]0?0:00(?::00)?)?"


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=4096)
def amount(text: str) -> int | Fraction | None:
    """A score: 76, -5, "76,5", "1,250", "1.105,5", "(40)", "$12", "76 1/3", "76 pts", or a sum such as "30+46"."""
    if (plain := whole(text)) is not None:
        return plain
    text = folded(re.sub(r"(?<=\d)(?=[¼½¾⅓⅔])", " ", text[:80])).replace("−", "-").replace("–", "-")
    text = re.sub(r"^\((.+)\)$|^([^-]+)-$", r"-\1\2", _UNITS.sub("", text).strip())
    if re.fullmatch(r"=?-?[0-9.]{1,12}(?: ?[-+] ?-?[0-9.]{1,12})+", text) and "+" in text:
        terms = [amount(term) for term in re.findall(r"-?[0-9.]+", text.replace(" ", ""))]
        return None if None in terms else sum(filter(None, terms))
    if match := _GROUPED.fullmatch(text):
        text = text.replace(match[1], "") if match[1] != "." or match[2] or text.count(".") > 1 else text
    elif re.fullmatch(r"-?[0-9](?:\.[0-9]{1,9})?e\+?0?[0-9]", text):
        text = f"{float(text):f}"
    match = _AMOUNT.fullmatch(text.replace(",", "."))
    if not match or not (match[2] or match[3]) or int(match[3] or 0) >= int(match[4] or 1):
        return None
    value = (Fraction(match[2] or 0) + Fraction(int(match[3] or 0), int(match[4] or 1))).limit_denominator(1000)
    value *= -1 if match[1] == "-" else 1
    return int(value) if value.denominator == 1 else value


def marks_out_of(text: str) -> tuple[float, int | None] | None:
    """A rating, and the top of its scale if that is written: 4, "8/10", "80%", "★★★★" or "4 - good"."""
    if stars := len(re.findall("[★⭐*]", text)) * (not re.search(r"\w", text)):
        return stars, 5
    match = re.match(
        r"([0-9]{1,3}(?:[.,][0-9]+)?)(?![0-9])(?: ?(?:/|out of|of) ?(100|10|[3-9])\b| ?(%))?", folded(text)
    )
    if not match or (marks := float(match[1].replace(",", "."))) > 100:
        return None
    return marks, 100 if match[3] else int(match[2]) if match[2] else None


@lru_cache(maxsize=4096)
def is_ticked(text: str) -> bool | None:
    """None for what is neither a yes nor a no."""
    return True if folded(text) in WON else False if folded(text) in LOST else None


def may_be_a_date(text: str) -> bool:
    """Whether a cell is what a spreadsheet makes of "7-3" or "7/3"."""
    return bool(_DATED.fullmatch(folded(text)))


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
