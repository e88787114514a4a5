"""Rows that hold no play: titles, headings, totals and lines drawn across the page."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import DITTOS, known
from engine.table.spelling import whole

_TOTALS = re.compile(
    r"(?:(?:sub|grand|game|round) ?\d* ?)?(?:totals?|sum|summe|average|avg|mean|wins)\b([\w ]{0,12})[:=]?"
)
_SCORES = re.compile(r"(?:final |total )?(?:scores?|points|markers)\s?[:=]?")
_RESULT = re.compile(r"(?:final |total )?(?:scores?|result)\s?[:=]\s?(.+)", re.IGNORECASE)
_POWERS = re.compile(r"powers?\s?:?")
_WINNER = re.compile(r"(?:winner|won by)\s?(?:[:=-]\s?(.*))?", re.IGNORECASE)
_HEADING = re.compile(r"(game|match|round|rd)(?![a-z])[ .#:]*(?:no\.? ?)?(\d\w{0,9}|[a-z])\b\W*(.*)", re.IGNORECASE)


class Aside(NamedTuple):
    """What such a row says. For "scores", `text` is empty under a mere total, which may be the sum of the bids.

    For "key", `cells` holds which of a game's keys is given, and for "fact" its meaning and whose it is.
    """

    kind: Literal["game", "round", "key", "fact", "powers", "lone", "scores", "result", "winner", "nothing"]
    text: str = ""
    cells: Sequence[str] = ()


Lines = Iterable[tuple[int, list[str] | Aside]]


def could_be_clutter(cell: str) -> bool:
    low = cell.casefold()
    return (
        low in DITTOS
        or low.endswith(":")
        or is_rule([cell])
        or any(words.fullmatch(low) for words in (_TOTALS, _SCORES, _POWERS, _WINNER, _HEADING))
    )


def is_rule(cells: Sequence[str]) -> bool:
    """Nothing but dashes, such as the line under a header in Markdown."""
    return any(cells) and not "".join(cells).strip("-=:+ ")


def headings(cells: Sequence[str]) -> list[Aside]:
    """What a row such as "Game 2" or "Game 2, round 1" announces."""
    filled = [cell for cell in cells if cell]
    rest, found = " ".join(filled)[:200] if len(filled) < 3 else "", []
    while match := _HEADING.fullmatch(rest):
        found.append(Aside("game" if match[1].lower() in ("game", "match") else "round", match[2]))
        rest = match[3]
    return found[: 1 + (len({aside.kind for aside in found[:2]}) == 2)]


def _is_a_total(cell: str) -> bool:
    """ "Total points" is one, and "Total recall" may be a game's label."""
    match = _TOTALS.fullmatch(cell.casefold())
    return match is not None and (not match[1].strip(" 0123456789") or bool(known(match[1])))


def stands_apart(cells: Sequence[str]) -> bool:
    """Whether a row is a heading or a total, and so no example of what the columns hold."""
    first = next(filter(None, cells), "").casefold()
    return bool(headings(cells) or _is_a_total(first) or _SCORES.fullmatch(first) or _POWERS.fullmatch(first))


def asides(cells: Sequence[str], columns: Sequence[Column]) -> list[Aside]:
    """What a row under a header says, if it holds no play."""
    held = ("bid" if column.meaning == "bids" else column.meaning for column in columns)
    filled = [(meaning, cell) for meaning, cell in zip(held, cells, strict=True) if cell]
    if not filled or is_rule(cells):
        return [Aside("nothing")]
    said = [(meaning, cell) for meaning, cell in filled if meaning not in ("note", "ignore")] or filled
    meanings = {meaning for meaning, cell in said if meaning != "turn" or whole(cell) is not None}
    if (len(filled) == 1 or not meanings & {"bid", "player", "players", "card", "wave", "score"}) and (
        found := headings(cells)
    ):
        return found
    # A whole play is one even if its player is called Total.
    if {"turn", "card"} <= meanings and meanings & {"player", "bid"}:
        return []
    of_plays = "card" not in meanings and any(column.meaning in ("bid", "bids") for column in columns)
    for meaning, cell in filled if len(filled) < 3 or "card" not in meanings else said:
        if meaning in ("winner", "session", "status", "note") and len(filled) > 2:
            continue
        if _SCORES.fullmatch(cell.casefold()):
            return [Aside("scores", cell, cells)]
        if _POWERS.fullmatch(cell.casefold()) and "bid" in meanings:
            return [Aside("powers", cell, cells)]
        total = _TOTALS.fullmatch(cell.casefold()) if of_plays or meaning == "card" else _is_a_total(cell)
        if total and meaning != "note":
            return [Aside("scores", "", cells)]
        if match := _WINNER.fullmatch(cell):
            return [Aside("winner", match[1] or next(filter(None, cells[cells.index(cell) + 1 :]), ""))]
    if len(filled) == 1 and (match := _RESULT.fullmatch(filled[0][1])):
        return [Aside("result", match[1])]
    if len(filled) == 1 and filled[0][0] not in ("bid", "card", "wave"):
        return [Aside("lone", filled[0][1], cells)]
    return []


def without_dittos(cells: Sequence[str], above: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """In a note, "same" is only a word."""
    return [
        was if cell.casefold() in DITTOS and not (cell[0].isalpha() and column.meaning == "note") else cell
        for cell, was, column in zip(cells, above, columns, strict=False)
    ]
