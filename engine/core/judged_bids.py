"""A two-player game judged against best play. Margins are the first seat's points less the second's."""

import math
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.core.errors import FacedownError
from engine.core.referee import Seat
from engine.core.words import number

LAST_BIDS = 7
"""How much of each round is reviewed unless the whole is asked for."""
HINDSIGHT = (
    "This is hindsight. Best play knows everything but the order of the cards in the pile, and it plays for the "
    "widest margin, not for the win."
)

Progress = Callable[[float], None]
"""Is told what share is done, several times a second. It stops the work by raising."""


class NoExactAnswer(FacedownError):
    """A game that best play is not defined for, or a position that is too big."""


class Option(NamedTuple):
    """A bid in hand: how often best play makes it, and the points that it gives up against best play."""

    bid: int
    chance: float
    cost: float


class JudgedBid(NamedTuple):
    """One player's bid, among the options that they had."""

    seat: Seat
    bid: int
    options: tuple[Option, ...]

    @property
    def cost(self) -> float:
        return next(option.cost for option in self.options if option.bid == self.bid)

    @property
    def good(self) -> list[int]:
        """The bids that some best play makes."""
        return [option.bid for option in self.options if not option.cost]


class Contest(NamedTuple):
    """One turn. `pot` is a face value, and `cards_left` counts the card turned now.

    `card_order` is what turning this card, of those left, did for the first seat. `luck` is what the two bids did
    by meeting, beyond what each cost.
    """

    turn: int
    cards_left: int
    card: str
    pot: int
    card_order: float
    luck: float
    choices: tuple[JudgedBid, ...]


class RoundReview(NamedTuple):
    """`deal` is what the powers and the reviewed cards are worth between level hands.

    `unreviewed` is what the earlier turns did: the points won in them, and the worth of the hands and the pot that
    they left. A round with a `remark` could not be reviewed at all, and the remark says why.
    """

    round: int
    margin: float
    unreviewed: float
    deal: float
    remark: str | None
    contests: tuple[Contest, ...]

    @property
    def whole(self) -> bool:
        return bool(self.contests) and self.contests[0].turn == 1


class Split(NamedTuple):
    """Where a margin came from. The parts add up to it."""

    powers_and_piles: float
    card_order: float
    bids: float
    luck: float
    unreviewed: float

    @classmethod
    def of(cls, rounds: Sequence[RoundReview]) -> "Split":
        contests = [contest for one in rounds for contest in one.contests]
        return cls(
            sum(one.deal for one in rounds),
            sum(contest.card_order for contest in contests),
            sum(contest.choices[1].cost - contest.choices[0].cost for contest in contests),
            sum(contest.luck for contest in contests),
            sum(one.unreviewed for one in rounds),
        )

    def rounded(self) -> "Split":
        """To tenths that still add up: the parts that rounding moved furthest give a tenth back."""
        tenths = [round(10 * part) for part in self]
        while excess := sum(tenths) - round(10 * sum(self)):
            step = 1 if excess > 0 else -1
            tenths[max(range(len(self)), key=lambda at: step * (tenths[at] - 10 * self[at]))] -= step
        return Split(*(part / 10 for part in tenths))


class Effort(NamedTuple):
    """What a solution is expected to take."""

    seconds: float
    memory: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)} and {size(self.memory)} of memory"

    def check(self, limits: "Effort", advice: str = "") -> None:
        """Refuse what is over the limits. No limit allows more memory than the computer has."""
        too_big = f"This is too big for an exact answer. It would take {self}"
        if self.memory > (installed := _installed_memory()):
            raise NoExactAnswer(f"{too_big}, and this computer has only {size(installed)}.")
        if self.seconds > limits.seconds or self.memory > limits.memory:
            minutes = "1 minute" if limits.seconds == 60 else f"{number(limits.seconds / 60, 3)} minutes"
            most = f"{minutes} and {number(limits.memory / 1e9, 3)} GB"
            raise NoExactAnswer(f"{too_big}, and the limits are {most}. {advice}".strip())


LIMITS = Effort(600, 2e9)


def _installed_memory() -> float:
    try:
        pages = os.sysconf("SC_PHYS_PAGES")
        return pages * os.sysconf("SC_PAGE_SIZE") if pages > 0 else math.inf
    except (AttributeError, ValueError, OSError):  # Windows does not tell, but it refuses memory that it lacks.
        return math.inf


def duration(seconds: float) -> str:
    if seconds < 1.5:
        return "about a second"
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"about {_roughly(seconds / length)} {unit}"
    return f"about {_roughly(seconds)} seconds"


def size(memory: float) -> str:
    if memory < 1e9:
        return f"{_roughly(memory / 1e6)} MB"
    return f"{number(memory / 1e9) if memory < 1e10 else _roughly(memory / 1e9)} GB"


def _roughly(amount: float) -> str:
    return f"{float(f'{amount:.2g}'):,.0f}"
