"""A game with no referee: its steps are taken down as they come.

The first step is "power", with a value for every seat. Then a "card" is a prize, a "bid" is for the prize just before
it, if any, and a "play" is a card from each of some players.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.referee import TABLE, Outcome, Score, Seat, Step
from engine.games.freeform.rules.keys import FreeformRules


class Reveal(NamedTuple):
    """One prize with its bids, or one card from each of some players. A turn may have several."""

    round: int
    turn: int
    prize: str | None = None
    bids: Mapping[Seat, float] = {}
    cards: Mapping[Seat, str] = {}

    @property
    def leaders(self) -> list[Seat]:
        return [seat for seat, bid in self.bids.items() if bid == max(self.bids.values())]


class Transcript(NamedTuple):
    rules: FreeformRules
    powers: tuple[str | None, ...] = ()
    reveals: tuple[Reveal, ...] = ()

    def apply(self, step: Step) -> "Transcript":
        kind, round_, turn, values = step
        if kind == "power":
            return self._replace(powers=tuple(values[seat] for seat in sorted(values)))
        before, reveal = self.reveals, Reveal(round_, turn)
        if kind == "card":
            reveal = reveal._replace(prize=values[TABLE])
        elif kind == "play":
            reveal = reveal._replace(cards=values)
        elif before and before[-1] == reveal._replace(prize=before[-1].prize):
            before, reveal = before[:-1], before[-1]._replace(bids=values)
        else:
            reveal = reveal._replace(bids=values)
        return self._replace(reveals=(*before, reveal))

    def need(self) -> None:
        return None

    def options(self, seat: Seat) -> tuple[()]:
        return ()

    def deal(self, rng: Random) -> Step:
        raise Illegal("Facedown does not know this game's cards, so it cannot deal them.")

    def view(self, seat: Seat | None) -> "NoMoves":
        return NoMoves()

    def outcome(self) -> Outcome:
        """Only a stated result ends such a game."""
        return Outcome(False, None)


class NoMoves(NamedTuple):
    options: tuple[()] = ()


def plain(number: float) -> float:
    """A whole number is written without a point."""
    return int(number) if number == int(number) else number


def read(rules: FreeformRules, kind: str, text: str) -> str | float:
    return plain(float(text)) if kind == "bid" else text


def judge(rules: FreeformRules, scores: Sequence[Score]) -> Outcome:
    merits = rules.merits(scores)
    return Outcome(True, tuple(scores), tuple(seat for seat, merit in enumerate(merits) if merit == max(merits)))
