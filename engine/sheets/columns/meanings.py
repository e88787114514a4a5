"""A column's meaning, and the layout that a table's columns make."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

Layout = Literal["long", "wide", "across", "scores"]
LAYOUTS: dict[Layout, str] = {
    "long": "a row for each player and turn",
    "wide": "a row for each turn",
    "across": "turns across the page",
    "scores": "final scores only",
}


class Column(NamedTuple):
    """`owner` is the player whose column it is, or the seat whose name is in another column of the same owner.

    Where turns run across the page, `turn` and perhaps `round` say which this is.
    """

    meaning: str = "ignore"
    owner: str = ""
    turn: int | None = None
    round: int | None = None


WINNER = Column("player", "Winner")
"""Beside a column of losers, the winner's name is also a seat."""
MANY = ("ignore", "symbols", "note", "part")
"""Meanings that several columns may have."""
ME = "Me"
"""Whoever keeps a sheet that names only their opponents."""


class Why(StrEnum):
    USER = "as you said"
    HEADING = "by its heading"
    NAME = "its heading is taken for a player"
    WORD = "by a word in its heading"
    CELLS = "by what it holds"
    NOTHING = "nothing shows what it is"


class Guess(NamedTuple):
    """One reading of a table's columns."""

    columns: tuple[Column, ...]
    whys: tuple[Why, ...]


def placed(columns: Sequence[Column], *meanings: str) -> list[int]:
    return [at for at, column in enumerate(columns) if column.meaning in meanings]


def owners(columns: Sequence[Column], *meanings: str) -> list[str]:
    return list(dict.fromkeys(column.owner for column in columns if column.meaning in meanings and column.owner))


def seats(columns: Sequence[Column]) -> list[str]:
    """Those of a sheet of results with a row for each game."""
    named = owners(columns, "player")
    named = sorted(named) if all(owner.startswith("Player ") for owner in named) else named
    alone = bool(named) and all(owner.startswith("Opponent") for owner in named)
    return list(dict.fromkeys([*[ME] * alone, *named, *owners(columns, "score", "winner", "rank", "seat")]))


def layout(columns: Sequence[Column]) -> Layout | None:
    """How a table with these columns is laid out; None if it cannot hold games."""
    shared = {column.meaning for column in columns if not column.owner and column.turn is None}
    if "player" in shared and any(column.turn is not None and column.meaning == "bid" for column in columns):
        return "across"
    if len(owners(columns, "bid")) > 1 or ("bids" in shared and shared & {"card", "wave"}):
        return "wide"
    if "player" in shared and shared & {"card", "bid"}:
        return "long"
    ends = placed(columns, "score", "part", "winner", "rank") or WINNER in columns or {"power", "game"} <= shared
    seated = shared & {"player", "players"} or len(seats(columns)) > 1
    return "scores" if "results" in shared or (seated and ends) else None
