"""A column's meaning, and the layout that a table's columns make."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from engine.games.register import GAMES
from engine.sheets.columns.vocabulary import OF_A_PLAYER
from engine.table.spelling import whole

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


class Why(StrEnum):
    USER = "as you said"
    HEADING = "by its heading"
    NAME = "its heading is taken for a player"
    WORD = "by a word in its heading"
    CELLS = "by what it holds"
    NOTHING = "nothing shows what it is"


class Guess(NamedTuple):
    """One reading of a table's columns. A `doubt` says why the user has to confirm it."""

    columns: tuple[Column, ...]
    doubt: str = ""


def placed(columns: Sequence[Column], *meanings: str) -> list[int]:
    return [at for at, column in enumerate(columns) if column.meaning in meanings]


def layout(columns: Sequence[Column]) -> Layout | None:
    """How a table with these columns is laid out; None if it cannot hold games."""
    shared = {column.meaning for column in columns if not column.owner and column.turn is None}
    owners = {meaning: {c.owner for c in columns if c.meaning == meaning and c.owner} for meaning in OF_A_PLAYER}
    if "player" in shared and any(column.turn is not None and column.meaning == "bid" for column in columns):
        return "across"
    if len(owners["bid"]) > 1 or ("bids" in shared and shared & {"card", "wave"}):
        return "wide"
    if "player" in shared and shared & {"card", "bid"}:
        return "long"
    ends = shared & {"score", "winner", "rank"} or WINNER in columns
    if "results" in shared or len(owners["score"] | owners["winner"]) > 1 or (len(owners["player"]) > 1 and ends):
        return "scores"
    return "scores" if "player" in shared and (ends or {"power", "game"} <= shared) else None


def mostly(values: Sequence[str], test: "re.Pattern[str] | None" = None) -> bool:
    """Whether most cells are whole numbers, or else match `test`."""
    fitting = sum(bool(test.search(text)) if test else whole(text) is not None for text in values)
    return 0 < len(values) < 1.5 * fitting


def are_plays(values: Sequence[str]) -> bool:
    """Bids and cards differ from turn to turn, which a table's number or a tick does not."""
    plays = [text for text in values if any(game.sheet.is_play(text) for game in GAMES.values())]
    return 0 < len(values) < 1.5 * len(plays) and 2 * len(set(plays[:10])) >= len(plays[:10])
