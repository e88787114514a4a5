"""Columns that hold every player's value in one cell, such as "7/3" under "Red/Blue"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from engine.games.register import GAMES
from engine.sheets.columns.meanings import Column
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


@lru_cache(maxsize=4096)
def _is_play(text: str) -> bool:
    return any(game.sheet.is_play(text) for game in GAMES.values())


def are_plays(values: Sequence[str]) -> bool:
    """Bids and cards differ from turn to turn, which a table's number or a tick does not."""
    plays = list(filter(_is_play, values))
    return 0 < len(values) < 1.5 * len(plays) and 2 * len(set(plays[:10])) >= len(plays[:10])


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


@lru_cache(maxsize=4096)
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


def bidders(header: str, values: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """Whose bids share a cell: as its header names them, or else in the order of their other columns."""
    seats = seats_in(values) or 2
    owners = list(dict.fromkeys(column.owner for column in columns if column.owner and column.meaning != "symbols"))
    spelt = {owner.casefold(): owner for owner in owners}
    if names := names_in(header, seats):
        return [spelt.get(name.casefold(), name) for name in names]
    return owners if len(owners) == seats else [f"Player {seat + 1}" for seat in range(seats)]
