"""What has happened in a game of Waves, all of it public, and what one seat knows besides."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from engine.core.referee import Outcome, Seat
from engine.games.waves.rules.effects import Board, CardEffect
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import Entry, Verdict

Reason = Literal["opening", "redraw", "replay"]


class Turned(NamedTuple):
    """A wave card is turned, after `turn`."""

    round: int
    turn: int
    board: Board
    reason: Reason


class Revealed(NamedTuple):
    """`board` is as it stood when the cards were chosen."""

    round: int
    turn: int
    cards: Mapping[Seat, str]
    board: Board


class Applied(NamedTuple):
    """One effect of a modifier. `idle` is why it changed nothing."""

    effect: str
    before: Board
    after: Board
    idle: str


class Resolved(NamedTuple):
    """One modifier. It comes just after any `Turned` that it caused."""

    round: int
    turn: int
    seat: Seat
    kind: str
    effect: Literal["effective", "blocked", "no_effect"]
    before: Board
    after: Board
    applied: tuple[Applied, ...]
    blocked_by: str


class Scored(NamedTuple):
    """A wave's end. A round that ends with no winner is void."""

    round: int
    turn: int
    board: Board
    verdict: Verdict
    winner: Seat | None
    ends_round: bool
    entries: tuple[Entry, Entry]
    tie_break: str
    """The one that gave the round to its winner."""
    markers: int

    @property
    def by_nearest(self) -> bool:
        return self.verdict != "nobody" and not any(entry.meets for entry in self.entries)


Happening = Turned | Revealed | Resolved | Scored


class WavesView(NamedTuple):
    """`hand` is None for an onlooker, and where the deal was not written down.

    `first` is this round's first player. `resolving` has the effects still to come of a modifier that waits for a
    choice or a wave.
    """

    rules: WavesRules
    seat: Seat | None
    hand: tuple[str, ...] | None
    held: tuple[int, ...]
    played: tuple[int, ...]
    first: Seat
    round: int
    turn: int
    board: Board | None
    stopped: tuple[bool, ...]
    markers: tuple[int, ...]
    resolving: tuple[CardEffect, ...]
    history: tuple[Happening, ...]
    options: tuple[Any, ...]
    over: bool
    outcome: Outcome
