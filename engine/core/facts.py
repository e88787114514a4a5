"""Derived facts: rows worked out from a game's steps and stored beside them, for speed."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, get_args, get_type_hints

from engine.core.referee import Outcome, Score, Seat

if TYPE_CHECKING:
    import polars as pl

FACTS_VERSION = 2
"""Raise it when a fact is worked out differently, so that databases rebuild theirs. Changed columns are noticed."""

Columns = Mapping[str, str]
"""A fact table's columns and their SQL types. The store puts `game_id` before them."""

Tiny = Annotated[int, "TINYINT"]
Small = Annotated[int, "SMALLINT"]
_SQL = {int: "INTEGER", float: "DOUBLE", bool: "BOOLEAN", str: "VARCHAR", Tiny: "TINYINT", Small: "SMALLINT"}


def columns(row: type[tuple[Any, ...]]) -> Columns:
    """The table that holds a named row. Any field may be None, and a choice of words is text."""
    return {
        name: next((_SQL[kind] for kind in (hint, *get_args(hint)) if kind in _SQL), "VARCHAR")
        for name, hint in get_type_hints(row, include_extras=True).items()
    }


class Standing(NamedTuple):
    """The true scores after one turn."""

    round: int
    turn: int
    scores: Sequence[Score]


class Closeness(NamedTuple):
    """Turns are counted from the start of the game. All None where a game's course is not known."""

    lead_changes: int | None = None
    comeback: float | None = None
    """The furthest that the winner was ever behind."""
    decided_turn: int | None = None
    """The turn after which the result could not change."""


class Facts(NamedTuple):
    turns: int
    powers: Sequence[str | None]
    first: Seat | None
    """The seat that went first, in a game where somebody does."""
    closeness: Closeness
    rulings: Mapping[str, int]
    """How often each ruling decided something."""
    rows: Mapping[str, Sequence[tuple[Any, ...]]]


class Judged(NamedTuple):
    """Many whole games as a tuned referee gives them. `games` are their places among those that it was shown.

    In `tables`, `game_id` is an index into `games`.
    """

    games: Sequence[int]
    results: Sequence[tuple[Outcome, Facts]]
    tables: Mapping[str, "pl.DataFrame"]


def leader(scores: Sequence[Score]) -> Seat | None:
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else None


def margin(scores: Sequence[Score]) -> float:
    top, second, *_ = sorted(scores, reverse=True)
    return float(top - second)


def closeness(standings: Sequence[Standing], outcome: Outcome, decided_turn: int | None) -> Closeness:
    """A lead changes when a different player is ahead; drawing level alone is no change."""
    leaders = [seat for standing in standings if (seat := leader(standing.scores)) is not None]
    changes = sum(before != after for before, after in pairwise(leaders))
    if (winner := outcome.winner) is None:
        return Closeness(changes, None, decided_turn)
    behind = max(max(standing.scores) - standing.scores[winner] for standing in standings)
    return Closeness(changes, float(behind), decided_turn)
