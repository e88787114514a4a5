"""What a referee is asked and what it answers, in any game."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from engine.core.rules import Rules

Seat = int
Score = int | Fraction
TABLE: Seat = -1
"""Stands for the seat of something that nobody plays, such as a card turned from a pile."""


class Step(NamedTuple):
    """One thing that happens: a deal, a card turned, a joint reveal or one seat's choice.

    `str(value)` is a value's spelling in the log, and None is a hidden value that nobody wrote down.
    """

    kind: str
    round: int
    turn: int
    values: Mapping[Seat, Any]


class Need(NamedTuple):
    """What the referee waits for, from whom, and whether chance or the players supply it."""

    kind: str
    round: int
    turn: int
    seats: tuple[Seat, ...]
    chance: bool = False

    def met(self, values: Mapping[Seat, Any]) -> Step:
        return Step(self.kind, self.round, self.turn, values)


class Outcome(NamedTuple):
    """How a game stands. `scores` is None where an unknown power hides it.

    `winners` is empty until the game ends with a score; more than one is a draw between them, unless they won
    `together`, as a team or as a whole table. With `together` and no winner, the table lost to the game.
    """

    finished: bool
    scores: tuple[Score, ...] | None
    winners: tuple[Seat, ...] = ()
    together: bool = False

    @property
    def winner(self) -> Seat | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def drawn(self) -> bool:
        return len(self.winners) > 1 and not self.together


class View(Protocol):
    """All that one seat may know. Bots and the play page get this, never the state."""

    @property
    def options(self) -> Sequence[Any]:
        """The seat's legal moves; empty when it is not asked for one."""


class State(Protocol):
    """An immutable position, which is also its own referee."""

    @property
    def rules(self) -> Rules: ...

    def need(self) -> Need | None:
        """What comes next, or None when the game is over."""

    def options(self, seat: Seat) -> Sequence[Any]:
        """The values that `seat` (or TABLE) could supply for what is needed."""

    def deal(self, rng: Random) -> Step:
        """The chance step that is needed. Each card is drawn when it is turned, so no order can leak."""

    def apply(self, step: Step) -> Self:
        """The position after a step. Raises `Illegal`, with the reason, if the rules forbid it."""

    def view(self, seat: Seat | None) -> View:
        """What a seat knows; with None, what an onlooker knows."""

    def outcome(self) -> Outcome: ...


class Bot(NamedTuple):
    description: str
    choose: Callable[[Any, Random], Any]


def play_out(state: State, bots: Sequence[Bot], rng: Random) -> tuple[list[Step], State]:
    """Let bots finish a game, one a seat. Returns the steps taken and the last position."""
    steps = []
    while need := state.need():
        if need.chance:
            step = state.deal(rng)
        else:
            step = need.met({seat: bots[seat].choose(state.view(seat), rng) for seat in need.seats})
        steps.append(step)
        state = state.apply(step)
    return steps, state
