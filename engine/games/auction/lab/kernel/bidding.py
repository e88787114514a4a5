"""The bots of `auction/bots.py`, for every lane at once. Each leaves in `place` the place of its bid in its hand.

`luck` is 32 random bits a lane. They are a bot's first `rng.random()`, and the low 16 are its second.
"""

import numpy as np
from numpy.typing import NDArray

from engine.games.auction.lab.kernel.layout import (
    BLUFFER,
    LANES,
    MATCHER,
    RAISER,
    RANDOM,
    READER,
    SEATS,
    Tables,
    variable,
)
from engine.games.auction.play.bots import BLUFF_CHANCE, LEANS, WORST_MISS
from engine.games.compiling import inner

Luck = NDArray[np.uint32]

_LEANS = np.array(LEANS, np.int16)
_NEVER = 1e30


@inner
def _nearest(t: Tables, holder: int) -> None:
    """Into `match`: the bid nearest to `pots`, on a scale where `bests` meets the highest bid."""
    top = t.top
    for g in range(LANES):
        t.limit[g] = np.int32(min(np.ceil(2 * top * t.pots[g] / max(t.bests[g], 1.0)), 2.0 * top + 1))
        t.match[g] = t.hand[holder, 0, g]
    for at in range(1, t.hand_size):
        for g in range(LANES):
            below, bid = t.hand[holder, at - 1, g], t.hand[holder, at, g]
            t.match[g] += (bid - below) * (np.int16(below + bid) < t.limit[g])


@inner
def _count_below(t: Tables, seat: int, bids: NDArray[np.int16], reach: int) -> None:
    """Into `place`: how many of a seat's bids are below `bids + reach`."""
    for g in range(LANES):
        t.limit[g], t.place[g] = bids[g] + reach, 0
    for at in range(t.hand_size):
        for g in range(LANES):
            t.place[g] += t.hand[seat, at, g] < t.limit[g]


@inner
def _value_as(t: Tables, seat: int, shift: int) -> None:
    """Into `pots` and `bests`: the worths to the power that comes `shift` after the seat's own."""
    for own in range(t.powers):
        power = (own + shift) % t.powers
        best = t.best[power]
        for g in range(LANES):
            if t.power[seat, g] == own:
                t.pots[g], t.bests[g] = t.pot[power, g], best


@inner
def _suspect(t: Tables, seat: int, rival: int, reading: bool) -> None:
    """Into `pots` and `bests`: the worths to the powers that a rival is suspected of, summed. Counts the suspects."""
    public, weight = t.public, 1.0 * reading
    for g in range(LANES):
        t.least_miss[g], t.pots[g], t.bests[g] = _NEVER, 0, 0
    for counting in range(2):
        for power in range(t.powers):
            best = t.best[power]
            for g in range(LANES):
                theirs, mine = t.power[rival, g] == power, t.power[seat, g] == power
                miss = weight * t.miss[rival, power, g]
                miss = miss if (theirs if public else not mine) else 2 * _NEVER
                least = t.least_miss[g] = min(t.least_miss[g], miss)
                suspected = 1.0 * (counting & (miss == least) & (t.bidders[g] >> rival))
                t.pots[g] += suspected * t.pot[power, g]
                t.bests[g] += suspected * best
                t.suspects[g] += suspected


@inner
def _contest(t: Tables, seat: int, reading: bool, luck: Luck) -> None:
    for g in range(LANES):
        t.expected[g], t.all_pots[g], t.all_bests[g], t.suspects[g] = 0, 0, 0, 0
    for rival in range(t.players):
        if rival != seat:
            _suspect(t, seat, rival, reading)
            _nearest(t, rival)
            for g in range(LANES):
                t.expected[g] = max(t.expected[g], t.match[g] * (t.bidders[g] >> rival & 1))
                t.all_pots[g] += t.pots[g]
                t.all_bests[g] += t.bests[g]
    _value_as(t, seat, variable(0))
    for g in range(LANES):
        t.pots[g] = t.all_pots[g] + t.suspects[g] * t.pots[g]
        t.bests[g] = t.all_bests[g] + t.suspects[g] * t.bests[g]
    _nearest(t, seat)
    _count_below(t, seat, t.match, variable(0))
    for g in range(LANES):
        t.fair[g] = t.place[g]
    _count_below(t, seat, t.expected, variable(1))
    for g in range(LANES):
        enough, fair, held = t.place[g], t.fair[g], t.held[seat, g]
        planned = max(enough, fair) * ((enough <= fair + 1) & (enough < held))
        t.place[g] = min(planned + _LEANS[np.int64(luck[g]) * len(LEANS) >> 32], held - 1)


@inner
def _match(t: Tables, seat: int, holder: int, shift: int, reach: int) -> None:
    _value_as(t, seat, shift)
    _nearest(t, holder)
    _count_below(t, seat, t.match, reach)


@inner
def choose(t: Tables, seat: int, turn: int, luck: Luck) -> None:
    bot, zero, one = t.bots[seat], variable(0), variable(1)
    if bot == RANDOM:
        for g in range(LANES):
            t.place[g] = np.uint64(luck[g]) * np.uint16(t.held[seat, g]) >> 32
    elif bot == MATCHER:
        _match(t, seat, seat, zero, zero)
    elif bot == RAISER:
        _match(t, seat, variable(SEATS), zero, one)
        for g in range(LANES):
            place, held = t.place[g], t.held[seat, g]
            t.place[g] = place if place < held else (held - 1) * (t.pot_cards[g] > 1)
    else:
        _contest(t, seat, bot >= READER, luck)
    if bot == BLUFFER and not t.public and turn < t.cards // 3:
        for g in range(LANES):
            t.fair[g] = t.place[g]
        _match(t, seat, seat, one, zero)
        for g in range(LANES):
            bluff, honest = t.place[g], t.fair[g]
            t.place[g] = bluff if luck[g] & 0xFFFF < BLUFF_CHANCE * 0x10000 else honest


@inner
def read_bids(t: Tables, turn: int) -> None:
    """Add how far each bid of this turn lay from the pot's worth to each power."""
    best, top = 1.0 * t.best_of_all, 1.0 * t.top
    for seat in range(t.players):
        for power in range(t.powers):
            for g in range(LANES):
                bid = t.bid[turn, seat, g]
                gap = abs(bid * best - min(1.0 * t.pot[power, g], best) * top)
                t.miss[seat, power, g] += min(10 * gap, WORST_MISS * top * best) * (bid >= 0)
