"""A copy of `rules/scoring.py` and `rules/bonuses.py`: what the turns paid, and who is ahead."""

from numpy import int32
from numpy.typing import NDArray

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.auction.lab.kernel.settling import find_leaders
from engine.games.compiling import inner


@inner
def _add_bonuses(t: Tables, points: NDArray[int32], secret_too: bool) -> None:
    for row in range(t.bonuses):
        if t.bonus[row, 4] and not secret_too:
            continue
        each, holder = int32(t.bonus[row, 0] * t.whole), t.bonus[row, 3]
        for seat in range(t.players):
            for g in range(LANES):
                t.times[seat, g] = k.NEVER
            for counter in range(t.counters):
                for g in range(LANES * (t.bonus[row, 2] >> counter & 1)):
                    t.times[seat, g] = min(t.times[seat, g], t.got[counter, seat, g])
        most = t.bonus[row, 1] > 0
        if most:
            find_leaders(t, t.times[:])
        for seat in range(t.players):
            bit = int32(1 << seat)
            for g in range(LANES):
                times, has_most = t.times[seat, g], int32(t.leaders[g] == bit)
                entitled = (holder == k.OWN) | (holder == t.own_kind[seat, g])
                points[seat, g] += each * (has_most if most else times) * entitled


@inner
def _pay(t: Tables, seat: int, turn: int) -> None:
    bit = int32(1 << seat)
    for g in range(LANES):
        t.first[g] = share = int32(t.share[g] & -int32(int32(t.leaders[g] & bit) != 0))
        t.points[turn + 1, seat, g] = t.worth_taken[seat, g] = t.worth_taken[seat, g] + t.stake[turn, seat, g] * share
    for g in range(LANES * (t.has_powers or t.tie_breaks > 0)):
        t.face_ever[seat, g] += t.face[g] * t.first[g]
    for counter in range(t.counters):
        for g in range(LANES):
            t.got[counter, seat, g] += t.in_pot[counter, seat, g] * (t.leaders[g] == bit)


@inner
def score_faces(t: Tables) -> None:
    """Into `leaders`: who would be ahead on points if nobody had a power."""
    for seat in range(t.players):
        for g in range(LANES):
            t.face_points[seat, g] = t.face_ever[seat, g] - t.face_before[seat, g]
    _add_bonuses(t, t.face_points[:], t.players < 0)
    find_leaders(t, t.face_points[:])


@inner
def start_counting(t: Tables, turn: int) -> None:
    for seat in range(t.players):
        for g in range(LANES):
            t.points[turn, seat, g] = t.worth_taken[seat, g] = 0
            t.face_before[seat, g] = t.face_ever[seat, g]
        for counter in range(t.counters):
            for g in range(LANES):
                t.got[counter, seat, g] = 0


@inner
def _award(t: Tables, before: NDArray[int32], after: NDArray[int32]) -> None:
    for seat in range(t.players):
        for g in range(LANES):
            after[seat, g] = before[seat, g] + (t.leaders[g] == 1 << seat)


@inner
def score_turn(t: Tables, turn: int) -> None:
    for seat in range(t.players):
        _pay(t, seat, turn)
    _add_bonuses(t, t.points[turn + 1], t.players > 0)
    rounds = (turn + 1) // t.pile
    if t.by_rounds and turn + 1 == rounds * t.pile:
        find_leaders(t, t.points[turn + 1])
        _award(t, t.rounds_won[rounds - 1], t.rounds_won[rounds])
        score_faces(t)
        _award(t, t.face_rounds[:], t.face_rounds[:])
        start_counting(t, turn + 1)
    find_leaders(t, t.rounds_won[rounds] if t.by_rounds else t.points[turn + 1])
    for g in range(LANES):
        leaders, last = t.leaders[g], t.last_leader[g]
        leader = last if int32(leaders & leaders - 1) else leaders
        t.column[k.LEAD_CHANGES, g] += (last != 0) & (last != leader)
        t.last_leader[g] = leader
        t.been_behind[g] |= ~leaders
