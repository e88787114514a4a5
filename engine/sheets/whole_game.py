"""The columns that speak of a game as a whole, known by their cells: date, version, title, length and ratings."""

import re

from engine.sheets.columns import dates, shared_cells
from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import Column, placed
from engine.sheets.columns.vocabulary import RATINGS, known, plain
from engine.table.spelling import is_ticked, marks_out_of, whole

_VERSION = re.compile(r"(?:v|ver|rev|version|draft)\.? ?\d[\w.-]*", re.IGNORECASE)
_NUMBERED = re.compile(r"\d+(?:[.,]\d+)*[a-z]?")
_LABEL = re.compile(r".|.*\d.*|first|second|third|last", re.IGNORECASE)
_TIMESTAMP = re.compile(r"\d\d?:\d\d:\d\d")


def find(seen: Evidence, columns: list[Column]) -> None:
    for at, column in enumerate(columns):
        if seen.values[at] and column.turn is None and not column.owner:
            columns[at] = Column(_meaning(seen, columns, at))
    _find_titles(seen, columns)


def _meaning(seen: Evidence, columns: list[Column], at: int) -> str:
    meaning, heading = columns[at].meaning, seen.header[at]
    unknown = meaning == "ignore" and not known(heading)
    if meaning in ("rules", "version") or (unknown and heading):
        if seen.most(at, seen.hints.names_rules) and (Column("rules") not in columns or meaning == "rules"):
            return "rules"
        if seen.most(at, _VERSION.fullmatch) or (meaning == "rules" and seen.most(at, _NUMBERED.fullmatch)):
            return "version"
    if meaning in ("unfinished", "finished", "uncounted") and not seen.most(at, lambda t: is_ticked(t) is not None):
        return "date" if seen.are_dates(at) else "status" if seen.are_words(at) else "ignore"
    if meaning in RATINGS and not seen.most(at, marks_out_of):
        return "note" if seen.are_words(at) and meaning == "fun" else "ignore"
    stamped = meaning == "session" and seen.most(at, _TIMESTAMP.search)
    played = meaning in ("bid", "minutes") and not plain(heading).startswith("bid") and Column("card") not in columns
    if (stamped or played or (unknown and _is_one_evening_a_row(seen, at))) and seen.are_dates(at):
        return "date"
    return _asked(seen, at) if unknown and not seen.are("power", at) else meaning


def _is_one_evening_a_row(seen: Evidence, at: int) -> bool:
    """Bids that a spreadsheet has turned into dates leap from month to month."""
    return len({dates.readings(text).taken(None) for text in seen.values[at][:6]}) < 5 or not re.search(
        r"[/&-]| vs?\b", seen.header[at]
    )


def _asked(seen: Evidence, at: int) -> str:
    """A heading may be a whole question, as in a form. One word in it is enough if the cells agree."""
    tests = {
        **dict.fromkeys(RATINGS, marks_out_of),
        "minutes": lambda text: dates.minutes(text),
        "player": lambda text: text[0].isalpha() and shared_cells.several_names(text),
        "version": lambda text: len(text) < 30,
        "note": lambda text: whole(text) is None,
        "winner": lambda text: whole(text) is None and len(text) < 40,
    }
    return next((kind for kind, test in tests.items() if seen.mentions(at, kind) and seen.most(at, test)), "ignore")


def _find_titles(seen: Evidence, columns: list[Column]) -> None:
    """`Game` holds titles if one names a rule set, or if something else tells the games apart."""
    if Column("details") in columns:
        return
    labels = [at for at in placed(columns, "game", "game_id", "title") if seen.values[at]]
    worded = [
        at for at in labels if not seen.most(at, _LABEL.fullmatch) or any(map(seen.hints.names_rules, seen.values[at]))
    ]
    if not worded or any(seen.values[at] for at in placed(columns, "rules")):
        return
    title = max(worded, key=lambda at: any(map(seen.hints.names_rules, seen.values[at])))
    of_plays = bool(placed(columns, "card", "wave", "turn"))
    numbers = [
        at
        for at, column in enumerate(columns)
        if at not in worded
        and (at in labels or (column == Column() and re.search(r"(^| )(id|no|nr|number)$|^$", plain(seen.header[at]))))
        and seen.header[at]
        and len(seen.values[at]) >= len(seen.values[title])
        and not (of_plays and len(set(seen.values[at][:4])) > 1)
    ]
    named = any(map(seen.hints.names_rules, seen.values[title]))
    apart = any(columns[at].meaning != "game_id" for at in numbers)
    if named or apart or columns[title].meaning == "title" or (not of_plays and _comes_again(seen, columns, title)):
        for at in labels:
            columns[at] = Column()
        columns[title] = Column("title")
        if numbers:
            # A catalogue's number for the title is no label for one play of it.
            columns[max(numbers, key=lambda at: (len(set(seen.values[at])), seen.mentions(at, "bid")))] = Column("game")


def _comes_again(seen: Evidence, columns: list[Column], at: int) -> bool:
    """Whether one text stands for several games: on several days, or on several rows that are a game each."""
    if Column("player") in columns:
        days = {(row[at], row[day]) for day in placed(columns, "date") for row in seen.sample if row[at] and row[day]}
        return len(days) > len({text for text, _ in days})
    return Column("round") not in columns and len(set(seen.values[at])) < len(seen.values[at])
