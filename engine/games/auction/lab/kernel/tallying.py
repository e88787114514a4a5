"""What is counted in a finished game, as `simulation.pairs` counts it."""

import numpy as np
from numpy import int32

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.deciding import find_decided
from engine.games.auction.lab.kernel.layout import ABSENT, LANES, Tables
from engine.games.auction.lab.kernel.scoring import score_faces
from engine.games.auction.lab.kernel.settling import divide, find_leaders
from engine.games.compiling import inner


@inner
def _of_holder(t: Tables, power: int, by_seat: int, column: int) -> None:
    for g in range(LANES):
        t.first[g] = ABSENT
    for seat in range(t.players):
        for g in range(LANES):
            its, so_far = t.column[by_seat + seat, g], t.first[g]
            t.first[g] = its if t.power[seat, g] == np.int16(power) else so_far
    for g in range(LANES):
        t.column[column, g] = t.first[g]


@inner
def _judge_powers(t: Tables) -> None:
    for power in range(t.powers):
        _of_holder(t, power, k.variable(k.WINS), k.POWER_WINS + power)
        _of_holder(t, power, k.variable(k.SHARE), k.POWER_SHARE + power)
    if t.by_rounds:
        find_leaders(t, t.face_rounds[:])
    else:
        score_faces(t)
    for g in range(LANES):
        t.column[k.POWERS_DECIDED, g] = t.column[k.POWERS_DECIDED, g] != t.leaders[g]


@inner
def judge(t: Tables) -> None:
    """Fill in the columns that follow from the final scores. `leaders` are the winners."""
    if t.deciding:
        find_decided(t)
    divide(t, k.variable(k.A_WIN))
    players, turns, absent = int32(t.players), int32(t.turns), int32(ABSENT)
    scores = t.rounds_won[t.turns // t.pile] if t.by_rounds else t.points[t.turns]
    for g in range(LANES):
        t.first[g], t.second[g], t.pots[g] = ABSENT, ABSENT, 0
    for seat in range(players):
        for g in range(LANES):
            score, first = scores[seat, g], t.first[g]
            t.first[g], t.second[g] = max(first, score), max(t.second[g], min(first, score))
            t.pots[g] += score
    for g in range(LANES):
        winners, drawn = t.leaders[g], t.share[g] < k.A_WIN
        carried, turned = t.column[k.CARRIED, g], t.column[k.TURNED, g]
        came_back = int32(int32(t.been_behind[g] & winners) != 0)
        t.column[k.DRAWN, g] = drawn
        t.column[k.MARGIN, g] = t.first[g] - t.second[g]
        t.column[k.SETTLED_TURNS, g] = left = int32(turns - t.decided[g])
        t.column[k.RUNAWAY, g] = int32(5 * left) >= turns
        t.column[k.COMEBACK, g] = absent if drawn else came_back
        t.column[k.FIRST_SEAT, g] = absent if drawn else int32(winners & 1)
        t.column[k.CARRIED, g] = carried if turned else absent
        t.column[k.CARRIED_AND_TURNED, g] = carried + turned
        t.column[k.POWERS_DECIDED, g] = winners
    for seat in range(players):
        bit = int32(1 << seat)
        for g in range(LANES):
            t.column[k.WINS + seat, g] = t.leaders[g] == bit
            t.column[k.SHARE + seat, g] = t.share[g] & -int32(int32(t.leaders[g] & bit) != 0)
        for g in range(LANES):
            t.column[k.SCORE + seat, g] = score = scores[seat, g]
            t.column[k.LEAD + seat, g] = players * score - t.pots[g]
    if t.has_powers:
        _judge_powers(t)


@inner
def add_up(t: Tables, games: int) -> None:
    """In whole numbers, which give the same sum in any order."""
    for column in range(k.COLUMNS):
        if column >= k.POWER_WINS and (column - k.POWER_WINS) % k.POWERS >= t.powers * t.has_powers:
            continue
        if k.WINS <= column < k.POWER_WINS and (column - k.WINS) % k.SEATS >= t.players:
            continue
        counted, most = int32(0), int32(ABSENT)
        total = squares = np.int64(0)
        for g in range(games):
            value = t.column[column, g]
            x = int32(0) if value == ABSENT else value
            counted = int32(counted + (value != ABSENT))
            total += x
            squares += x * x
            most = max(most, value)
        t.sums[column, 0] += counted
        t.sums[column, 1] += total
        t.sums[column, 2] += squares
        t.sums[column, 3] = max(t.sums[column, 3], most)
