"""The bots of `play/bots.py`. Each leaves in `chosen` the place of its bid in its hand.

`luck` is 32 random bits a lane. The high 24 are a bot's first `rng.random()`, and the low 16 are its second.
`size` is the most bids that any hand holds.
"""

import numpy as np
from numpy import float32, int16, int32
from numpy.typing import NDArray

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.layout import LANES, Tables, variable
from engine.games.auction.play.bots import BLUFF_CHANCE, LEANS, WORST_MISS
from engine.games.auction.play.imitation import PLANS
from engine.games.compiling import inner

Luck = NDArray[np.uint32]

MATCH, RAISE, TOP, FACE_MATCH = range(len(PLANS))
_LEANS = sum(lean << 4 * at for at, lean in enumerate(LEANS))
_BLUFFS = round(BLUFF_CHANCE * 0x10000)


@inner
def weigh_pot(t: Tables, turn: int) -> None:
    """Into `keenness`: what bidding high is worth to each power."""
    for power in range(t.powers):
        if t.bonuses:
            for g in range(LANES):
                t.first[g] = t.appeals[power, np.uint16(t.deck[turn, g])]
        kind, factor, listed = int32(2 * t.has_powers << power), t.factor[power], t.bonuses > 0
        for g in range(LANES):
            card, low, appeal = t.card[turn, g], t.low[g], t.first[g]
            worth = int32((card >> k.KINDS) * (factor if card & kind else int32(1)))
            t.appeal[power, g] = total = int32((t.appeal[power, g] & t.carried[g]) + (appeal if listed else worth))
            t.keenness[power, g] = (total ^ low) - low


@inner
def read_bids(t: Tables, turn: int) -> None:
    """Add how far each bid of this turn lay from the pot's worth to each power."""
    best, top = int32(t.best_of_all), int32(t.top)
    worst = int32(WORST_MISS * top * best)
    for power in range(t.powers):
        for g in range(LANES):
            t.first[g] = min(max(t.keenness[power, g], int32(0)), best) * int32(10 * top)
        for seat in range(t.players):
            for g in range(LANES):
                bid = t.bid[turn, seat, g]
                gap = int32(bid * int32(10 * best) - t.first[g])
                t.miss[seat, power, g] += min(max(gap, int32(-gap)), worst) & ~(bid >> 31)


@inner
def _value_as(t: Tables, seat: int, shift: int) -> None:
    """Into `pots` and `bests`: the worths to the power that comes `shift` after the seat's own."""
    for own in range(t.powers):
        power = own + shift - t.powers * (own + shift >= t.powers)
        best, kind = t.best[power], int32(2 << own)
        for g in range(LANES):
            pot, pots, bests = t.keenness[power, g], t.pots[g], t.bests[g]
            other = (t.own_kind[seat, g] != kind) & (own > 0)
            t.pots[g], t.bests[g] = pots if other else max(pot, int32(0)), bests if other else best


@inner
def _scale(t: Tables) -> None:
    """Into `limit`: twice the bid that matches `pots` on a scale where `bests` meets the highest bid, rounded up."""
    top = int32(2 * t.top)
    for g in range(LANES):
        best = max(t.bests[g], int32(1))
        pot = int32(min(t.pots[g], best) * top)
        near = int32(float32(pot) / float32(best) + float32(0.5))
        t.limit[g] = near + (int32(near * best) < pot)


@inner
def _nearest(t: Tables, holder: int, size: int) -> None:
    """Into `match`: the bid nearest to `pots`, and the lower of two."""
    _scale(t)
    for g in range(LANES):
        t.match[g] = t.hand[holder, 0, g]
    for at in range(1, size, 2):
        for g in range(LANES):
            below, bid, above = t.hand[holder, at - 1, g], t.hand[holder, at, g], t.hand[holder, at + 1, g]
            limit, match = t.limit[g], t.match[g]
            t.match[g] = above if int16(bid + above) < limit else bid if int16(below + bid) < limit else match


@inner
def _count_below(t: Tables, seat: int, size: int) -> None:
    """Into `fair`: how many of a seat's bids are below `match`. Into `place`: how many are not above `expected`."""
    for g in range(LANES):
        t.fair[g] = t.place[g] = 0
    for at in range(0, size, 2):
        for g in range(LANES):
            bid, above, match, expected = t.hand[seat, at, g], t.hand[seat, at + 1, g], t.match[g], t.expected[g]
            t.fair[g] += int16(bid < match) + int16(above < match)
            t.place[g] += int16(bid <= expected) + int16(above <= expected)


@inner
def _suspect(t: Tables, seat: int, rival: int, reading: bool) -> None:
    """Into `pots` and `bests`: the worths to the powers that a rival is suspected of, summed. `first` counts those."""
    weight = int32(-int32(reading))
    for g in range(LANES):
        t.least_miss[g], t.pots[g], t.bests[g], t.first[g] = k.NEVER, 0, 0, 0
    for power in range(t.powers):
        best, kind = t.best[power], int32(2 << power)
        for g in range(LANES):
            least, miss = t.least_miss[g], int32(t.miss[rival, power, g] & weight)
            miss = int32(k.NEVER) if t.own_kind[seat, g] == kind else miss
            stay, join = int32(-int32(least <= miss)), int32(-int32(miss <= least))
            t.pots[g] = (t.pots[g] & stay) + (max(t.keenness[power, g], int32(0)) & join)
            t.bests[g] = (t.bests[g] & stay) + (best & join)
            t.first[g] = (t.first[g] & stay) - join
            t.least_miss[g] = min(least, miss)


@inner
def _contest(t: Tables, seat: int, size: int, reading: bool, luck: Luck) -> None:
    so_far, public = int32(0), t.public > 0
    for rival in range(t.players):
        if rival != seat:
            if public:
                _value_as(t, rival, variable(0))
            else:
                _suspect(t, seat, rival, reading)
            _nearest(t, rival, size)
            bit = int32(1 << rival)
            for g in range(LANES):
                bids, suspects = int32(-int32(int32(t.bidders[g] & bit) != 0)), t.first[g]
                t.expected[g] = max(int16(t.expected[g] & so_far), int16(t.match[g] & bids))
                t.all_pots[g] = (t.all_pots[g] & so_far) + (t.pots[g] & bids)
                t.all_bests[g] = (t.all_bests[g] & so_far) + (t.bests[g] & bids)
                t.suspects[g] = (t.suspects[g] & so_far) + ((int32(1) if public else suspects) & bids)
            so_far = int32(-1)
    _value_as(t, seat, variable(0))
    for g in range(LANES):
        t.pots[g] = t.all_pots[g] + t.suspects[g] * t.pots[g]
        t.bests[g] = t.all_bests[g] + t.suspects[g] * t.bests[g]
    _nearest(t, seat, size)
    _count_below(t, seat, size)
    for g in range(LANES):
        t.limit[g] = np.uint32(_LEANS) >> ((luck[g] >> 8) * len(LEANS) >> 24) * 4 & 15
    for g in range(LANES):
        enough, fair, last = t.place[g], t.fair[g], int16(t.held[seat, g] - 1)
        planned = max(enough, fair) if enough <= min(int16(fair + 1), last) else int16(fair & t.low[g])
        t.plan[TOP, g], t.chosen[seat, g] = planned, min(int16(planned + t.limit[g]), last)


@inner
def _match(t: Tables, seat: int, size: int, shift: int) -> None:
    _value_as(t, seat, shift)
    _nearest(t, seat, size)
    _count_below(t, seat, size)


@inner
def _raise(t: Tables, seat: int, size: int, turn: int) -> None:
    _value_as(t, seat, variable(0))
    _nearest(t, variable(k.SEATS), t.hand_size)
    for g in range(LANES):
        t.expected[g] = t.match[g]
    _count_below(t, seat, size)
    for g in range(LANES):
        place, held = t.place[g], t.held[seat, g]
        fallback = int16(held - 1) if t.pot_cards[turn, g] > 1 else int16(0)
        t.chosen[seat, g] = place if place < held else fallback


@inner
def count_rivals(t: Tables, seat: int, size: int, forgetful: bool) -> None:
    """Into `below`, `equal` and the `rival_` rows: the bids of the rivals who bid, or with `forgetful` full hands."""
    for g in range(LANES):
        t.rival_bids[g], t.rival_sum[g], t.rival_low[g], t.rival_high[g] = 0, 0, k.SPENT, 0
    for at in range(size):
        for g in range(LANES):
            t.below[at, g] = t.equal[at, g] = 0
    for rival in range(t.players):
        holder, bit = k.SEATS if forgetful else rival, int32(1 << rival)
        for place in range(0 if rival == seat else t.hand_size if forgetful else size):
            for g in range(LANES):
                held = t.hand[holder, place, g]
                t.match[g] = bid = held if int32(t.bidders[g] & bit) else int16(k.SPENT)
                counted = int16(0) if bid == k.SPENT else bid
                t.rival_bids[g] += bid != k.SPENT
                t.rival_sum[g] += counted
                t.rival_low[g], t.rival_high[g] = min(t.rival_low[g], bid), max(t.rival_high[g], counted)
            for at in range(size):
                for g in range(t.active):
                    t.below[at, g] += t.match[g] < t.hand[seat, at, g]
                    t.equal[at, g] += t.match[g] == t.hand[seat, at, g]


@inner
def find_plans(t: Tables, seat: int, size: int, turn: int, luck: Luck) -> None:
    """Into `plan`: the place of each bid that the table bot sets its own beside."""
    _contest(t, seat, size, t.players < 0, luck)
    _raise(t, seat, size, turn)
    _match(t, seat, size, variable(0))
    for g in range(LANES):
        t.plan[MATCH, g], t.plan[RAISE, g] = t.fair[g], t.chosen[seat, g]
    best = t.best_face
    for g in range(LANES):
        t.pots[g], t.bests[g] = max(int32((t.face[g] ^ t.low[g]) - t.low[g]), int32(0)), best
    _nearest(t, seat, size)
    _count_below(t, seat, size)
    for g in range(LANES):
        t.plan[FACE_MATCH, g] = t.fair[g]


@inner
def choose(t: Tables, seat: int, size: int, turn: int, luck: Luck) -> None:
    bot = t.bots[seat]
    if bot == k.RANDOM:
        for g in range(LANES):
            t.chosen[seat, g] = np.uint32((luck[g] >> 8) * np.uint8(t.held[seat, g])) >> 24
        return
    if bot == k.MATCHER:
        _match(t, seat, size, variable(0))
        for g in range(LANES):
            t.chosen[seat, g] = t.fair[g]
    elif bot == k.RAISER:
        _raise(t, seat, size, turn)
    else:
        _contest(t, seat, size, bot >= k.READER, luck)
    if bot == k.BLUFFER and not t.public and turn < t.turns // 3:
        _match(t, seat, size, variable(1))
        for g in range(LANES):
            bluff, honest = t.fair[g], t.chosen[seat, g]
            t.chosen[seat, g] = bluff if np.uint16(luck[g]) < _BLUFFS else honest
    for power in range(t.powers * t.wary):
        for g in range(LANES):
            t.chosen[seat, g] *= (t.power[seat, g] != int16(power)) | (t.keenness[power, g] >= 0)
