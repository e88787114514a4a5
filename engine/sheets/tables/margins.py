"""What is written above a table, below it or between its rows, about the game as a whole."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import RATINGS, by_words
from engine.sheets.tables.clutter import Aside, headings

TITLE = "Score sheet for "
KEYS = ("game", "date", "rules", "session", "version")
OPENING = (*KEYS, "player", "power", "first", "hand")
"""What is written before a game's plays. The other facts may as well follow them."""
_SHARED = (*KEYS, "first", "minutes", "winner", "note", "status", *RATINGS)
_OWNED = ("player", "power", "hand", "score", *RATINGS)
_OF_THE_FILE = re.compile(r"(?i)export|print|generat|updat|creat|saved|edit|as of|since")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?\w{0,2}\.? \w{3,9},? \d{4}|\b[^\W\d]{3,9} \d\d?\w{0,2},? \d{4}"
)


@lru_cache(maxsize=4096)
def label(text: str) -> Column | None:
    """What a cell such as "Date", "Red power:" or "Fun: 4" is the label of."""
    name = text.partition(":")[0].strip()
    column = by_words(name) if 2 < len(name) < 30 else Column()
    return column if column.meaning in (_OWNED if column.owner else _SHARED) else None


def labelled(cells: Sequence[str]) -> list[Aside]:
    """A row of nothing but labels, each with its value in the same cell or in the next."""
    if cells[0].startswith(TITLE):
        return [Aside("key", cells[0].removeprefix(TITLE), ["rules"])]
    facts: list[tuple[Column, str]] = []
    for cell in filter(None, cells):
        column = label(cell)
        is_answer = (
            bool(facts) and facts[-1][0].meaning in ("first", "winner") and column and column.meaning == "player"
        )
        if facts and not facts[-1][1] and (not column or is_answer or facts[-1][0].meaning == "note"):
            facts[-1] = facts[-1][0], cell
        elif column:
            facts.append((column, cell.partition(":")[2].strip()))
        else:
            return []
    found = [
        Aside("game", value) if column.meaning == "game"
        else Aside("key", value, [column.meaning]) if column.meaning in KEYS
        else Aside("fact", value, column[:2])
        for column, value in facts
        if value
    ]  # fmt: skip
    return found or [Aside("nothing")] * (len(facts) > 1)


def above(cells: Sequence[str]) -> list[Aside]:
    """All that a row above a table says. A whole date in a title is the games' date."""
    facts = labelled(cells)
    if facts and (len(facts) > 1 or facts[0].kind != "game"):
        return facts
    text = " ".join(cells).strip()[:200]
    if (
        sum(map(bool, cells)) < 3
        and not _OF_THE_FILE.search(text)
        and (day := _DATE.search(text))
        and any(dates.readings(day[0]))
    ):
        return [*headings([text[: text.index(day[0])]]), Aside("key", day[0], ["date"])]
    return headings(cells) or facts
