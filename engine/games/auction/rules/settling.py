"""Whose bid takes a pot. The referee writes that into a `Turn`, which everything else reads."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.core.referee import Seat
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules

Result = Literal["won", "carried", "discarded", "split"]


class Turn(NamedTuple):
    """One reveal, all of it public. The pot's last card is the one turned on this turn."""

    round: int
    turn: int
    pot: tuple[Card, ...]
    bids: Mapping[Seat, int]
    leaders: tuple[Seat, ...]
    result: Result
    standing: list[int]
    """The bids, the best first."""

    @property
    def takers(self) -> tuple[Seat, ...]:
        return self.leaders if self.result in ("won", "split") else ()

    def best_other(self, seat: Seat) -> int:
        return self.standing[self.bids[seat] == self.standing[0]]


def settle(rules: AuctionRules, round_: int, turn: int, pot: tuple[Card, ...], bids: Mapping[Seat, int]) -> Turn:
    standing = sorted(bids.values(), reverse=True)
    leaders = tuple(sorted([seat for seat, bid in bids.items() if bid == standing[0]]))
    result: Result = "won" if len(leaders) == 1 else "split" if rules.tie == "split" else "discarded"
    if result == "discarded" and rules.tie == "carry" and turn < rules.pile_size:
        result = "carried"
    return Turn(round_, turn, pot, bids, leaders, result, standing)
