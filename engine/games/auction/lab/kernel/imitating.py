"""A copy of the table bot, in `play/imitation.py`. It takes the lanes one by one."""

from math import exp

import numpy as np

from engine.games.auction.lab.kernel.bidding import TOP, Luck, count_rivals, find_plans
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.auction.play.imitation import NEAR, PLANS
from engine.games.compiling import inner

_PLANS, _FAR = len(PLANS), 2 * NEAR + 1


@inner
def imitate(t: Tables, seat: int, size: int, turn: int, luck: Luck) -> None:
    """The terms that are the same for every bid are left out."""
    find_plans(t, seat, size, turn, luck)
    count_rivals(t, seat, size, t.players < 0)
    for g in range(LANES):
        t.chosen[seat, g] = 0
    step = 1 / max(t.top, 1)
    bend_scale = t.of_height[1] + t.from_size[0, 0] + t.from_size[0, 1] + t.from_size[0, 2]
    bend_place = t.of_height[2] + t.from_size[1, 0] + t.from_size[1, 1] + t.from_size[1, 2]
    for g in range(t.active):
        held, power = t.held[seat, g], np.uint16(t.power[seat, g])
        if held < 2 or not t.bidders[g] >> seat & 1:
            continue
        keen, below = t.keenness[power, g], 0
        for card in range(t.cards):
            below += int(t.prizes[power, card] < keen) + int(t.prizes[power, card] <= keen)
        worth, rank = min(max(keen, 0) / max(t.best[power], 1), 1), below / (2 * t.cards)
        face = min(t.pots[g] / t.best_face, 1)
        by_scale = t.of_height[0] - 2 * (
            t.from_size[0, 0] * worth + t.from_size[0, 1] * rank + t.from_size[0, 2] * face
        )
        by_place = -2 * (t.from_size[1, 0] * worth + t.from_size[1, 1] * rank + t.from_size[1, 2] * face)
        signs = 1 + 2 * (t.shown[g] & t.own_kind[seat, g] != 0) + 4 * (t.pot_cards[turn, g] > 1)
        signs += 8 * (t.plan[TOP, g] == 0) + 16 * (keen < 0)
        lowest = highest = 0.0
        for sign in range(len(t.of_sign)):
            holds = signs >> sign & 1
            by_place += holds * t.of_sign[sign, 0]
            lowest += holds * t.of_sign[sign, 1]
            highest += holds * t.of_sign[sign, 2]
        total, stride, theirs, reached = 0.0, 1 / (held - 1), t.rival_bids[g], -1
        by_beaten, by_tied = (t.of_rivals[0] + t.of_rivals[1] * worth) / theirs, t.of_rivals[2] / theirs
        for at in range(held):
            scale, place = t.hand[seat, at, g] * step, at * stride
            score = (by_scale + bend_scale * scale) * scale + (by_place + bend_place * place) * place
            score += lowest * (at == 0) + highest * (at == held - 1)
            beaten, tied = t.below[at, g], t.equal[at, g]
            score += by_beaten * beaten + by_tied * tied + t.of_rivals[4] * (beaten == theirs)
            score, reached = score + t.of_rivals[3] * (2 * beaten + tied == reached), 2 * beaten + tied
            for plan in range(_PLANS):
                score += t.near_plan[plan, min(np.uint16(at - t.plan[plan, g] + NEAR), np.uint16(_FAR))]
            total += exp(score)
            t.ends[at] = total
        mark = (luck[g] >> 8) * 2.0**-24 * total
        for at in range(held - 1):
            t.chosen[seat, g] += t.ends[at] <= mark
