"""One game as it is kept: who played, what happened, and where it came from."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.referee import Outcome, Seat, State, Step
from engine.core.rules import Rules

Mark = Literal["worked out", "uncertain"]
"""A value that the sheet lacked: the only one that fits, or one of several that give the same result.
Uncertain values keep a game playable, and stay out of the statistics."""


class Player(NamedTuple):
    name: str
    bot: str | None = None


class Moment(NamedTuple):
    """One seat's part of one step."""

    kind: str
    round: int
    turn: int
    seat: Seat


class Note(NamedTuple):
    """Free text about a turn, or about the whole game in round 0."""

    round: int
    turn: int
    seat: Seat | None
    text: str


class Rating(NamedTuple):
    """What one player thought of a game, each from 1 to 5."""

    seat: Seat
    fun: int | None = None
    clarity: int | None = None
    fairness: int | None = None
    comment: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """`state` is what the referee made of `steps`.

    `stated` is the result that the table gave a game whose steps do not reach its end: one with only
    scores, or one kept up to a `slip`, which says what went wrong.
    """

    label: str
    players: tuple[Player, ...]
    steps: Sequence[Step]
    state: State
    session: str | None = None
    date: dt.date | None = None
    minutes: float | None = None
    origin: str = "import"
    notes: Sequence[Note] = ()
    ratings: Sequence[Rating] = ()
    left_out: str | None = None
    """The reason why the game is kept out of the statistics."""
    stated: Outcome | None = None
    slip: str | None = None
    marks: Mapping[Moment, Mark] = field(default_factory=dict)
    seconds: Mapping[Moment, float] = field(default_factory=dict)
    uid: str | None = None
    """Follows the game from one database to another; given when it is first stored."""
    version: str | None = None
    """The designer's own word for the draft that was played."""

    @property
    def rules(self) -> Rules:
        return self.state.rules

    def outcome(self) -> Outcome:
        return self.stated or self.state.outcome()
