"""What has happened in a game of Waves, all of it public, and what one seat knows besides."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from engine.core.referee import Seat
from engine.games.waves.rules.cards import Wave
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import Verdict

Effect = Literal["effective", "blocked", "no_effect"]
Reason = Literal["opening", "redraw", "replay"]
Tables = tuple[tuple[str, ...], ...]
"""Each seat's number cards on the table, in the order played."""


class Turned(NamedTuple):
    """A wave card is turned, after `turn`."""

    round: int
    turn: int
    wave: Wave
    reason: Reason


class Revealed(NamedTuple):
    """`wave` and `prevented` are as they stood when the cards were chosen."""

    round: int
    turn: int
    cards: Mapping[Seat, str]
    wave: Wave
    prevented: bool


class Resolved(NamedTuple):
    """One modifier. A redraw that takes effect comes just after the `Turned` that it caused."""

    round: int
    turn: int
    seat: Seat
    kind: str
    effect: Effect
    before: Wave
    after: Wave
    tables: Tables


class Scored(NamedTuple):
    """A wave's end. A round that ends with no winner is void."""

    round: int
    turn: int
    wave: Wave
    verdict: Verdict
    winner: Seat | None
    tables: Tables
    ends_round: bool


Happening = Turned | Revealed | Resolved | Scored


class WavesView(NamedTuple):
    """`hand` is None for an onlooker, and where the deal was not written down.

    `first` is this round's first player. `resolving` is the modifier that waits for a choice or a wave.
    """

    rules: WavesRules
    seat: Seat | None
    hand: tuple[str, ...] | None
    held: tuple[int, ...]
    first: Seat
    round: int
    turn: int
    wave: Wave | None
    prevented: bool
    tables: Tables
    stopped: tuple[bool, ...]
    markers: tuple[int, ...]
    resolving: tuple[Seat, str] | None
    history: tuple[Happening, ...]
    options: tuple[Any, ...]
    over: bool
