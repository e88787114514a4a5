"""A copy of `rules/deciding.py`: the turn after which a game's result could not change.

`at_least` counts the bids in hand at or above each level. `reach` is the turns on which the rival can take a pot, and
can match the winner's bid; `lost` is what the pile's other turns cost at the least.
"""

from numpy import int16, int32
from numpy.typing import NDArray

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.compiling import inner


@inner
def _pair(t: Tables, values: NDArray[int32], pair: NDArray[int32]) -> None:
    """The rival's value and the winner's."""
    for g in range(LANES):
        first, second = values[0, g], values[1, g]
        pair[0, g], pair[1, g] = first if t.rival[g] == 1 else second, first if t.leaders[g] == 1 else second
    for seat in range(2, t.players):
        bit = int32(1 << seat)
        for g in range(LANES):
            value, theirs, own = values[seat, g], pair[0, g], pair[1, g]
            pair[0, g], pair[1, g] = value if t.rival[g] == bit else theirs, value if t.leaders[g] == bit else own


@inner
def _count_bids(t: Tables, turn: int, sign: int) -> None:
    """Put a turn's bids back, or take them out. Into `place`: by how many the winner's bids outnumber at any level."""
    step = int16(sign)
    for g in range(LANES):
        first, second, won = int16(t.bid[turn, 0, g]), int16(t.bid[turn, 1, g]), t.leaders[g] == 1
        t.match[g], t.expected[g], t.place[g] = second if won else first, first if won else second, 0
    for at in range(1, t.levels):
        level = t.level[at]
        for g in range(LANES):
            t.at_least[0, at, g] = theirs = int16(t.at_least[0, at, g] + step * (t.match[g] >= level))
            t.at_least[1, at, g] = own = int16(t.at_least[1, at, g] + step * (t.expected[g] >= level))
            t.place[g] = max(t.place[g], int16(own - theirs))


@inner
def _end_of_round(t: Tables, last: int) -> None:
    spare = t.hand_size > t.pile
    for at in range(t.levels):
        bids = t.full_at_least[at] * spare
        for g in range(LANES):
            t.at_least[0, at, g] = t.at_least[1, at, g] = bids
    for back in range(t.pile * spare):
        _count_bids(t, last - back, k.variable(-1))


@inner
def _within_reach(t: Tables, turn: int, left: int) -> None:
    _count_bids(t, turn, k.variable(1))
    size, zero = int16(left + t.hand_size - t.pile), int16(0)
    for g in range(LANES):
        t.reach[0, g] = t.reach[1, g] = min(int16(size - t.place[g]), int16(left))
        t.fair[g] = t.limit[g] = 0
    if t.ties_pay:
        return
    for at in range(1, t.levels):
        for g in range(LANES):
            theirs, below, held = t.at_least[0, at, g], int16(size - t.at_least[1, at, g]), t.reach[1, g]
            t.fair[g] |= int16(min(theirs, held) - max(int16(held - below), zero))
            t.limit[g] |= min(theirs, below)
    for g in range(LANES):
        held = t.reach[1, g]
        t.reach[0, g] = held if t.fair[g] else max(int16(held - 1), zero) if t.limit[g] else zero


@inner
def _add_cheapest(t: Tables, left: int) -> None:
    """Sort the card in `pair` in among those that are left, and sum the cheapest that are out of reach."""
    for side in range(2):
        for g in range(LANES):
            t.cheapest[left - 1, side, g], t.lost[side, g], t.first[g] = k.NEVER, 0, left - t.reach[side, g]
        for at in range(left):
            for g in range(LANES):
                card, other = t.pair[side, g], t.cheapest[at, side, g]
                t.cheapest[at, side, g], t.pair[side, g] = min(card, other), max(card, other)
                t.lost[side, g] += min(card, other) & -int32(int32(at) < t.first[g])


@inner
def _take_back_card(t: Tables, turn: int, left: int) -> None:
    _pair(t, t.stake[turn], t.pot[:])
    so_far, one = int32(-int32(left > 1)), int32(1)
    for g in range(LANES):
        card, their_factor, own_factor = t.card[turn, g], t.factors[0, g], t.factors[1, g]
        theirs = int32((card >> k.KINDS) * (their_factor if card & t.kinds[0, g] else one))
        own = int32((card >> k.KINDS) * (own_factor if card & t.kinds[1, g] else one))
        t.pot[0, g] -= theirs
        t.pot[1, g] -= own
        t.at_most[g] = (t.at_most[g] & so_far) + max(theirs, int32(-own), int32(0))
        t.pair[0, g], t.pair[1, g] = theirs + own, own
    if t.counts_bids:
        if left == 1:
            _end_of_round(t, turn)
        _within_reach(t, turn, left)
        _add_cheapest(t, left)
    else:
        for g in range(LANES):
            t.reach[0, g] = t.reach[1, g] = left
            t.lost[0, g] = t.lost[1, g] = 0


@inner
def _still_decided(t: Tables, turn: int, left: int) -> bool:
    """Note the games that were in doubt before this turn. Says whether any is still to be followed further back."""
    _pair(t, t.points[turn], t.lead[:])
    whole, a_card, zero, rest = int32(t.whole), int32(t.bonus_a_card), int32(0), int32(left)
    bonus, opens = int32(t.bonus_once + a_card * (left - 1)), int32(-int32(left == t.pile and not t.by_rounds))
    for g in range(LANES):
        taken, held, own = int32(t.reach[0, g]), int32(t.reach[1, g]), int32(-t.pot[1, g])
        taking, tying, pot = int32(t.at_most[g] - t.lost[0, g]), int32(-t.lost[1, g]), max(t.pot[0, g], own, zero)
        take, tie = int32(taking + (pot if taken else own)), int32(tying + (own if held < rest else zero))
        gain = (max(take, tie) if taken < held else take) + t.later[g] + bonus + a_card * t.pot_cards[turn, g]
        t.first[g] = gain * whole + t.lead[0, g] - t.lead[1, g]
        t.later[g] += (max(taking, tying) if taken < held else taking) + a_card * rest & opens
    if t.by_rounds:
        _pair(t, t.rounds_won[turn // t.pile], t.lead[:])
        later, least = (t.turns - 1 - turn) // t.pile, -(t.players == 2)
        for g in range(LANES):
            t.first[g] = max(min(t.first[g], 1), least) + t.lead[0, g] - t.lead[1, g] + later
    earliest, now = int32(k.NEVER), int32(turn + 1)
    for g in range(LANES):
        t.decided[g] = decided = max(t.decided[g], now if t.first[g] >= 0 else zero)
        earliest = min(earliest, decided)
    return bool(earliest < turn)


@inner
def find_decided(t: Tables) -> None:
    """Into `decided`, from the winners in `leaders`."""
    turns, last = int32(t.turns), int32(1 << t.players - 1)
    for g in range(LANES):
        t.decided[g], t.rival[g] = turns if int32(t.leaders[g] & t.leaders[g] - 1) else int32(1), t.leaders[g]
    for _ in range(t.players - 1):
        for g in range(LANES):
            t.rival[g], t.later[g] = 1 if t.rival[g] >= last else 2 * t.rival[g], 0
        _pair(t, t.own_kind[:], t.kinds[:])
        _pair(t, t.own_factor[:], t.factors[:])
        for turn in range(t.turns - 1, 0, -1):
            left = t.pile - turn % t.pile
            _take_back_card(t, turn, left)
            if not _still_decided(t, turn, left):
                break
