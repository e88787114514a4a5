"""What is written above a table or between its rows, about the game as a whole."""

import re
from collections.abc import Sequence

from engine.sheets import dates
from engine.sheets.clutter import Aside, headings
from engine.sheets.headers import by_words

_OF_THE_EVENING = ("date", "rules", "session")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?\w{0,2}\.? \w{3,9},? \d{4}|\b[^\W\d]{3,9} \d\d?\w{0,2},? \d{4}"
)


def labelled(cells: Sequence[str]) -> list[Aside]:
    """A label and its value, in one cell or two: "Date: 14 March 2026", "Red power: earth"."""
    filled = [cell for cell in cells if cell]
    if not 0 < len(filled) < 3 or ":" not in filled[0]:
        return []
    label, _, value = " ".join(filled).partition(":")
    column, value = by_words(label.strip()), value.strip()
    if value and column.meaning == "power" and column.owner:
        return [Aside("power", value, [column.owner])]
    return [Aside("key", value, [column.meaning])] if value and column.meaning in _OF_THE_EVENING else []


def above(cells: Sequence[str]) -> list[Aside]:
    """All that a row above a table says. A whole date in a title is the games' date."""
    found = [*headings(cells), *labelled(cells)]
    text = " ".join(cells).strip()[:200]
    if (
        not labelled(cells)
        and sum(map(bool, cells)) < 3
        and (day := _DATE.search(text))
        and any(dates.readings(day[0]))
    ):
        starts = text.index(day[0])
        return [*headings([text[:starts]]), Aside("key", day[0], ["date"])]
    return found
