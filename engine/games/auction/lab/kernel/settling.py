"""A copy of `rules/settling.py`: who takes the pot, and whose bid comes back."""

from numpy import float32, int16, int32
from numpy.typing import NDArray

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.compiling import inner


@inner
def find_leaders(t: Tables, values: NDArray[int32]) -> None:
    """Into `leaders`: the seats that have the highest value."""
    for g in range(LANES):
        first, second = values[0, g], values[1, g]
        t.highest[g], t.leaders[g] = max(first, second), int32(first >= second) + 2 * int32(second >= first)
    for seat in range(2, t.players):
        bit = int32(1 << seat)
        for g in range(LANES):
            value, highest = values[seat, g], t.highest[g]
            t.leaders[g] = t.leaders[g] & -int32(value <= highest) | bit & -int32(value >= highest)
            t.highest[g] = max(value, highest)


@inner
def divide(t: Tables, whole: int) -> None:
    """Into `share`: each leader's part of a whole."""
    for g in range(LANES):
        pairs = (t.leaders[g] & 0b010101) + (t.leaders[g] >> 1 & 0b010101)
        t.share[g] = int32(float32(whole) / float32(int32((pairs & 3) + (pairs >> 2 & 3) + (pairs >> 4))))


@inner
def _rank(t: Tables, turn: int) -> None:
    """Into `leaders`: the best bids. A cancelled bid ranks below all that stand, and above no bid."""
    top = int32(t.top)
    for seat in range(t.players):
        for g in range(LANES):
            bid = t.bid[turn, seat, g]
            t.rank[seat, g] = (int32(top - bid) if t.low[g] else bid) + 1 | bid >> 31
        for other in range(t.players * t.cancels):
            for g in range(LANES * (other != seat)):
                rank = t.rank[seat, g]
                t.rank[seat, g] = min(rank, int32(0)) if t.bid[turn, seat, g] == t.bid[turn, other, g] else rank
    find_leaders(t, t.rank[:])


@inner
def _break_tie(t: Tables, way: int) -> None:
    for g in range(LANES):
        t.favoured[g] = t.leaders[g]
    for seat in range(t.players):
        bit = int32(1 << seat)
        for g in range(LANES):
            kinds = t.shown[g] if way == k.OWN else way
            rank = -t.face_ever[seat, g] if way == k.TRAILING else (t.own_kind[seat, g] & kinds) != 0
            t.rank[seat, g] = rank if t.leaders[g] & bit else k.ABSENT
    find_leaders(t, t.rank[:])
    for g in range(LANES):
        favoured, tied = t.leaders[g], t.favoured[g]
        t.leaders[g] = tied ^ favoured if (t.face[g] < 0) & (favoured != tied) else favoured


@inner
def _give_back(t: Tables, seat: int, turn: int) -> None:
    bit = int32(1 << seat)
    for g in range(LANES):
        t.match[g] = k.SPENT
    for row in range(t.refunds):
        if_won, kind, holder = t.refund[row, 0] > 0, t.refund[row, 1], t.refund[row, 2]
        for g in range(LANES):
            own, bid, back = t.own_kind[seat, g], t.bid[turn, seat, g], t.match[g]
            applies = (t.chain[g] == 0) & (bid >= 0) & ((t.leaders[g] == bit) == if_won)
            applies &= ((holder == k.OWN) | (holder == own)) & (t.shown[g] & (own if kind == k.OWN else kind) != 0)
            t.match[g] = int16(bid) if applies else back
    for g in range(LANES):
        t.held[seat, g] += t.match[g] != k.SPENT
    for at in range(t.hand_size):
        for g in range(LANES):
            bid, back = t.hand[seat, at, g], t.match[g]
            t.hand[seat, at, g], t.match[g] = min(bid, back), max(bid, back)


@inner
def settle(t: Tables, turn: int) -> None:
    """Into `share`: the parts of the pot that each leader takes."""
    if t.goes_low or t.cancels:
        _rank(t, turn)
    else:
        find_leaders(t, t.bid[turn])
    for row in range(t.tie_breaks):
        _break_tie(t, t.tie_break[row])
    mid_round = (turn + 1) % t.pile != 0
    carries = int32(-int32(t.tie == k.CARRY and (mid_round or (t.carries_on > 0 and turn + 1 < t.turns))))
    discards, everyone = int32(~carries * (t.tie != k.SPLIT)), int32((1 << t.players) - 1)
    for g in range(LANES):
        leaders, value = t.leaders[g], int32(t.card[turn, g] >> k.KINDS)
        tied, size = int32(-int32(int32(leaders & leaders - 1) != 0)), max(value, int32(-value))
        t.carried[g], t.share[g] = tied & carries, tied + 1
        t.chain[g] = chain = int32(t.chain[g] + 1 & tied)
        t.column[k.TIED, g] -= tied
        t.column[k.LONGEST_CHAIN, g] = max(t.column[k.LONGEST_CHAIN, g], chain)
        t.column[k.DISCARDED, g] += t.pot_cards[turn, g] & tied & discards
        t.column[k.CARRIED, g] += t.waiting[g] & ~(tied & (carries | discards))
        t.waiting[g] = t.waiting[g] + size & tied & carries
        t.column[k.TURNED, g] += size
    if t.tie == k.SPLIT:
        divide(t, t.whole)
    if t.tied_only and mid_round:
        for g in range(LANES):
            leaders = t.leaders[g]
            t.bidders[g] = leaders if t.carried[g] else everyone
    for seat in range(t.players * (t.refunds > 0)):
        _give_back(t, seat, turn)
