"""Whose bid takes a pot, and whose comes back. The referee writes that into a `Turn`, which everything else reads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.core.keys import Keyed, key
from engine.core.referee import Seat
from engine.games.auction.rules.cards import ANY, KIND, OWN, Card, Powers, face_value, is_of, kind_named

if TYPE_CHECKING:
    from engine.games.auction.rules.keys import AuctionRules

Result = Literal["won", "carried", "discarded", "split"]
Seats = tuple[Seat, ...]


class Ranking(NamedTuple):
    """What the bids alone say. `standing` has those that are not cancelled, the best first."""

    leaders: Seats
    standing: list[int]
    lowest: bool
    cancelled: Seats


class Turn(NamedTuple):
    """One reveal, all of it public. The pot's last card is the one turned on this turn.

    `leaders` took the pot or tied for it. `tie_break` is the last entry that thinned out the `ranking`'s leaders.
    """

    round: int
    turn: int
    pot: tuple[Card, ...]
    bids: Mapping[Seat, int]
    leaders: Seats
    result: Result
    ranking: Ranking
    tie_break: TieBreak | None = None
    refunded: Seats = ()

    @property
    def takers(self) -> Seats:
        return self.leaders if self.result in ("won", "split") else ()

    def best_other(self, seat: Seat) -> int | None:
        standing = self.ranking.standing
        place = bool(standing) and self.bids[seat] == standing[0]
        return standing[place] if place < len(standing) else None


@dataclass(frozen=True)
class Trailing:
    entry = "trailing"
    favourite = "whoever has taken the least face value so far"

    def favoured(self, tied: Seats, pot: Sequence[Card], powers: Powers, history: Sequence[Turn]) -> list[Seat]:
        taken = [sum(Fraction(face_value(t.pot), len(t.takers)) for t in history if seat in t.takers) for seat in tied]
        return [seat for seat, value in zip(tied, taken, strict=True) if value == min(taken)]


@dataclass(frozen=True)
class Own:
    entry = OWN
    favourite = "whoever's power shows in the pot"

    def favoured(self, tied: Seats, pot: Sequence[Card], powers: Powers, history: Sequence[Turn]) -> list[Seat]:
        return [seat for seat in tied if any(is_of(card, OWN, powers[seat]) for card in pot)]


@dataclass(frozen=True)
class Holder:
    power: str

    @property
    def entry(self) -> str:
        return f"power:{self.power}"

    @property
    def favourite(self) -> str:
        return f"whoever has {self.power}"

    def favoured(self, tied: Seats, pot: Sequence[Card], powers: Powers, history: Sequence[Turn]) -> list[Seat]:
        return [seat for seat in tied if powers[seat] == self.power]


TieBreak = Trailing | Own | Holder


def tie_breaks_for(powers: Sequence[str]) -> dict[str, TieBreak]:
    """Every tie-break that a game with these powers can have, by its entry in `tie_break`."""
    found: list[TieBreak] = [Trailing(), *([Own()] if powers else []), *map(Holder, powers)]
    return {tie_break.entry: tie_break for tie_break in found}


class Refund(Keyed):
    when: Literal["won", "lost"]
    pot: str = key(noun=KIND)
    power: str | None = key(default=None, noun="a power's name in quotes")

    @property
    def needs_powers(self) -> bool:
        return self.power is not None or self.pot == OWN

    def applies(self, won: bool, pot: Sequence[Card], power: str | None) -> bool:
        """For a bidder on a pot that somebody took alone."""
        if won != (self.when == "won") or self.power not in (None, power):
            return False
        return any(is_of(card, self.pot, power) for card in pot)

    def describe(self) -> str:
        who = f"Whoever has {self.power}" if self.power else "A player"
        pot = "a pot" if self.pot == ANY else f"a pot that holds any {kind_named(self.pot)}"
        return f"{who} gets their bid back when {'they take' if self.when == 'won' else 'another player takes'} {pot}."


def goes_low(rules: AuctionRules, face: int) -> bool:
    """Whether a pot of this face value goes to the lowest bid."""
    return face < 0 and rules.negative_to == "lowest"


def best_bids(rules: AuctionRules, face: int, bids: Mapping[Seat, int]) -> Ranking:
    lowest, cancelled = goes_low(rules, face), list[Seat]()
    standing = sorted(bids.values(), reverse=not lowest)
    if rules.equal_bids == "cancel":
        standing = [bid for bid in standing if standing.count(bid) == 1]
        cancelled = sorted(seat for seat, bid in bids.items() if bid not in standing)
    leaders = sorted([seat for seat, bid in bids.items() if bid == standing[0]]) if standing else cancelled
    return Ranking(tuple(leaders), standing, lowest, tuple(cancelled))


def settle(
    rules: AuctionRules, history: Sequence[Turn], moment: tuple[int, int],
    pot: tuple[Card, ...], bids: Mapping[Seat, int], powers: Powers,
) -> Turn:  # fmt: skip
    face, (round_, turn) = face_value(pot), moment
    ranking = best_bids(rules, face, bids)
    leaders, used = ranking.leaders, None
    for tie_break in rules.tie_breaks if len(leaders) > 1 else ():
        favoured = tie_break.favoured(leaders, pot, powers, history)
        if 0 < len(favoured) < len(leaders):
            leaders, used = tuple(seat for seat in leaders if (seat in favoured) == (face >= 0)), tie_break
    if len(leaders) == 1:
        refunds = rules.refund if turn < rules.pile_size else ()  # After a pile, all bids come back anyway.
        back = [s for refund in refunds for s in bids if refund.applies(s in leaders, pot, powers[s])]
        return Turn(round_, turn, pot, bids, leaders, "won", ranking, used, tuple(sorted(set(back))) if back else ())
    goes_on = turn < rules.pile_size or (rules.last_pot == "carry" and round_ < rules.rounds)
    result: Result = "split" if rules.tie == "split" else "carried" if rules.tie == "carry" and goes_on else "discarded"
    return Turn(round_, turn, pot, bids, leaders, result, ranking, used)
