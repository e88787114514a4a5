"""Columns that hold every player's value in one cell, such as "7/3" under "Red/Blue"."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.sheets.columns.meanings import Column, are_plays
from engine.sheets.columns.vocabulary import known
from engine.table.spelling import amount, is_forgotten, is_nothing, may_be_a_date

# The dash comes late, since it also stands for a player who sits out.
_MARKS = tuple(map(re.compile, ("/", r"\|", ";", ",", "&", r"(?i)\b(?:vs?\b\.?|to\b|and\b)", ":", "[-–—]", r"\s+")))
_BRACKETED = re.compile(r"[^(\[（]*[(\[（](.*)[)\]）]")
_SEATS = range(2, 7)
_NAMES_APART = re.compile(r"\s*(?:\bvs?\b\.?|\bversus\b|\band\b|[&,/;+|\n]| [-–] )\s*", re.IGNORECASE)
_SCORES_APART = re.compile(r"(?<=[\d½])\s*(?:[-–:/;|]|to|vs?\.?|, )\s*|(?<=\d) +(?=-?\d+(?: |$))")
_NAMED_SCORE = re.compile(
    r"([^\W\d][^,;:(=]{0,40}?)[ :=(]+([-−]?[0-9]+(?:\.[0-9]+)?)\)?(?:\s*(?:[-–,;/|]|vs?\b\.?)?\s+|[,;/|]|$)"
)
BIDS = Column("bids")


def several_names(text: str) -> list[str]:
    """The names in "Red, Blue" or "Red v Blue"; none for a single name."""
    names = [name for name in _NAMES_APART.split(text) if name]
    return names if len(names) > 1 else []


def scores_in(text: str) -> list[str]:
    """The scores in "76-64", "76,64" or "12, -3, 5"; none for a single score."""
    for parts in (_SCORES_APART.split(text), re.split(r", ?", text)):
        if len(parts) > 1 and all(amount(part) is not None for part in parts) and not may_be_a_date(text):
            return parts
    return []


def named_scores(text: str) -> list[tuple[str, str]]:
    """The pairs in "Red 76, Blue 64" or "Red (76) Blue (64)"."""
    pairs = _NAMED_SCORE.findall(text[:400])
    return pairs if len(pairs) > 1 and not _NAMED_SCORE.sub("", text[:400]) else []


def parted(text: str, seats: int) -> list[str] | None:
    """A value for each seat; None if the cell does not hold just so many."""
    if is_nothing(text) or is_forgotten(text):
        return [text] * seats
    splits = ([part.strip() for part in mark.split(text, seats)] for mark in _MARKS)
    return next((parts for parts in splits if len(parts) == seats and all(parts)), None)


def seats_in(values: Sequence[str]) -> int:
    """How many plays most of these cells hold; 0 if they do not hold several."""
    found = Counter(map(_plays_in, values))
    return next((seats for seats, cells in found.most_common(1) if 2 * cells > len(values)), 0)


def _plays_in(text: str) -> int:
    if may_be_a_date(text):
        return 2
    for seats in () if are_plays([text]) else _SEATS:
        parts = parted(text, seats) or ()
        plays = [part for part in parts if not (is_nothing(part) or is_forgotten(part))]
        if plays and all(are_plays([play]) for play in plays):
            return seats
    return 0


def names_in(header: str, seats: int) -> list[str] | None:
    """The players in "Red v Blue", "Bids (Red/Blue)" or "Red-Blue bids"."""
    inner = match[1] if (match := _BRACKETED.fullmatch(header)) else header
    words = [word for word in inner.split() if (known(word) or ("",))[0] != "bid"]
    text = " ".join(words)
    names = None if is_nothing(text) or is_forgotten(text) else parted(text, seats)
    # Words with only spaces between them are no list of names.
    if not names or names == words or len(set(map(str.casefold, names))) < seats:
        return None
    return None if any(name.isdigit() for name in names) else names


def find(header: Sequence[str], columns: list[Column], values: Sequence[Sequence[str]]) -> None:
    """Only where the table has no other place for its players' bids."""
    bids = [at for at, column in enumerate(columns) if column.meaning == "bid"]
    if Column("player") in columns or len(bids) > 1 or not {Column("card"), Column("wave")} & set(columns):
        return
    for at in bids or [at for at, column in enumerate(columns) if column == Column()]:
        if (seats := seats_in(values[at])) and (bids or names_in(header[at], seats)):
            columns[at] = BIDS
            return
