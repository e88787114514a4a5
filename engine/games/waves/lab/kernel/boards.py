"""A tuned copy of the effects and of scoring, on boards and sets of cards as `layout` packs them."""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from engine.games.compiling import inner
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.layout import Tables
from engine.games.waves.rules.scoring import BEYOND_ANY_SUM, MET

_STEP, _MIX, _STIR = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_BY = tuple(map(np.uint64, (30, 27, 32)))


@inner
def below(t: Tables, n: int) -> int:
    """A random number from 0 up to `n`, out of the top 32 bits of SplitMix64."""
    z = t.seed = t.seed + _STEP
    z = (z ^ (z >> _BY[0])) * _MIX
    t.luck = ((z ^ (z >> _BY[1])) * _STIR) >> _BY[2]
    drawn: int = t.luck * n >> 32
    return drawn


@inner
def seen(board: int, seat: int) -> int:
    """The first seat's board as `seat` sees it, and back."""
    apart = ((board >> k.MINE) ^ (board >> k.THEIRS)) & 255 & -seat
    return board ^ (apart << k.MINE) ^ (apart << k.THEIRS)


@inner
def applied(t: Tables, effect: int, board: int, choice: int) -> int:
    """Any effect but a redraw."""
    if effect > k.SWAP:
        wave: int = t.becomes[effect, board & 255, choice]
        return board & ~255 | wave
    if effect == k.PREVENT:
        return board | k.PREVENTED
    if effect == k.LIFT:
        return board & ~k.PREVENTED
    mine, theirs = (board >> k.MINE) & (k.STACK - 1), (board >> k.THEIRS) & (k.STACK - 1)
    if effect == k.KNOCK_OUT:
        return board - (min(theirs, 1) << k.THEIRS)
    return seen(board, min(mine | theirs, 1))


@inner
def best_rank(t: Tables, wave: int, cards: int) -> int:
    """The best that meets a wave is the lowest or the highest that does."""
    met = cards & t.meets[wave]
    best: int = max(t.rank[wave, trailing_zeros(met | 1 << k.NO_CARD) & 63], t.rank[wave, ~leading_zeros(met | 1) & 63])
    cards &= t.near & ((met - 1) >> 63)  # None unless it comes to the nearest. A branch here would be guessed wrong.
    while cards:
        best, cards = max(best, t.rank[wave, trailing_zeros(cards) & 63]), cards & (cards - 1)
    return best


@inner
def sum_strength(t: Tables, wave: int, totals: int) -> int:
    met: int = (totals >> t.suit_shift[wave]) & 255
    total = totals & 255 if t.nearest and not met else met
    strength = total if t.adds[wave] > 0 or not total else BEYOND_ANY_SUM - total
    return strength + (MET if t.nearest and met else 0)


@inner
def strength(t: Tables, wave: int, top: int) -> int:
    """Of the entry in the stack with this top."""
    return sum_strength(t, wave, t.totals[top]) if t.adds[wave] else best_rank(t, wave, t.counted[top])


@inner
def against(t: Tables, wave: int, own: int, other: int) -> int:
    """Only a 1 and a 10 that both meet the wave have strengths that lie 9 apart, from 1 up."""
    if t.wrap and not t.adds[wave] and abs(own - other) == 9 and min(own, other) == 1 + MET * t.nearest:
        return other + (1 if own < other else -1)
    return own


@inner
def count_of(cards: int) -> int:
    count = 0
    while cards:
        count, cards = count + 1, cards & (cards - 1)
    return count
