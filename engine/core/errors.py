"""Refusals. Each speaks to the person with the sheet: the place, the cause and the fix."""

from typing import NamedTuple


class Place(NamedTuple):
    """Where in a user's file something stands."""

    file: str
    line: int = 0
    sheet: str = ""

    def __str__(self) -> str:
        name = f"{self.file}[{self.sheet}]" if self.sheet else self.file
        return f"{name}:{self.line}" if self.line else name


class FacedownError(Exception):
    """A refusal that is fit to show as it is. Its text may hold a user's own words."""

    of_column = False
    """Whether it is about a whole column, and so comes again for game after game."""
    other_line = 0
    """A second line of the sheet that the message points to."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Unreadable(FacedownError):
    """Text that means nothing to us."""


class Ambiguous(FacedownError):
    """Text that can be read in more than one way."""


class DateQuestion(Ambiguous):
    """A date in which either the day or the month could come first."""

    of_column = True

    def __init__(self, question: str, place: Place) -> None:
        fix = "Say whether the day or the month comes first (--dates day-first, or month-first)"
        super().__init__(f'{question} {fix}, or write it like "2026-03-14".', place)
        self.question = question


class Illegal(FacedownError):
    """A move that the rules forbid.

    The referee knows seats and not names, so its `reason` says `{who}` for the player in `seat`.
    `earlier` is the (round, turn) on which the same card was already used.
    """

    def __init__(self, reason: str, seat: int | None = None, earlier: tuple[int, int] | None = None) -> None:
        self.reason, self.seat, self.earlier = reason, seat, earlier
        when = f"in round {earlier[0]}, turn {earlier[1]}" if earlier else ""
        super().__init__(self.told("A player" if seat is None else f"Player {seat + 1}", "", when))

    @classmethod
    def at(cls, place: Place, message: str) -> "Illegal":
        """A refusal that is already worded, at its place in a file."""
        error = cls("")
        error.message, error.place = message, place
        return error

    def told(self, who: str, where: str, earlier: str) -> str:
        """The reason with the player's name, the moment (" in game 2, round 1") and the earlier use."""
        return self.reason.replace("{where}", where).replace("{earlier}", earlier).replace("{who}", who)


class RulesError(FacedownError):
    """A rule set that is wrong or unknown."""


class StoreError(FacedownError):
    """The database cannot be used just now: it is busy, or the disk is full or closed to writing."""
