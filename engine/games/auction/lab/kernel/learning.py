"""The learner: a copy of what `play/learning.py` reads from a view, and the ways in which a player is restricted."""

import numpy as np
from numpy import float32, int16, int32

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.bidding import Luck, count_rivals
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.auction.lab.kernel_scope import RESTRICTIONS
from engine.games.auction.play import learning
from engine.games.auction.play.learning import DOUBT, TELLING, Bid, Hand, Pile, Stakes
from engine.games.compiling import inner
from engine.games.learning.kernel import Mind, choose, clear_move, clear_position

OWN_POWER, RIVAL_POWER, COUNTING, _, SECRECY, BLUFFING, BLOCKING, SAVING, BIG_CARDS, SMALL_CARDS = range(
    len(RESTRICTIONS)
)
see_position, see_bid = inner(learning.see_position), inner(learning.see_bid)


@inner
def look_at_pile(t: Tables, turn: int) -> None:
    """The whole deck is in order from the start, but only sums over the unseen cards are taken from it."""
    if turn == 0:
        for at in range(t.cards):
            for g in range(t.active):
                t.worth[at, g] = t.worths[np.uint16(t.deck[at, g])]
    for g in range(LANES):
        t.pot_worth[g] = t.rest_worth[g] = t.best_worth[g] = t.worth_less[g] = 0
    for power in range(t.powers):
        for g in range(LANES):
            t.pot_worth[g] += t.keenness[power, g]
        for seat in range(t.players * (turn % t.pile == 0)):
            for g in range(LANES):
                t.taken_before[seat, power, g] = t.taken[seat, power, g] = t.taken[seat, power, g] if turn else 0
                if not turn:
                    t.suspicion[seat, power, g] = np.float64(t.power[seat, g] == power) if t.public else 1 / t.powers
    for at in range(turn + 1, t.cards):
        for g in range(t.active):
            worth, pot = t.worth[at, g], t.pot_worth[g]
            t.rest_worth[g] += worth
            t.best_worth[g] = max(t.best_worth[g], worth)
            t.worth_less[g] += int32(worth < pot) + int32(worth <= pot)


@inner
def remember_turn(t: Tables, turn: int) -> None:
    """Once the pot is settled: what it paid each power, and what the bids gave away."""
    one, whole, quarter, step = float32(1), float32(1 / t.whole), float32(t.unit / 4), float32(1 / max(t.top, 1))
    each = float32(1 / t.powers)
    for seat in range(t.players):
        for g in range(t.active):
            t.chance_sum[g] = 0
        for power in range(t.powers):
            for g in range(t.active):
                share = float32(int32(t.share[g] * (t.leaders[g] >> seat & 1)))
                t.taken[seat, power, g] += float32(t.appeal[power, g]) * share * whole
            for g in range(0 if t.public else t.active):
                worth = (float32(t.keenness[power, g]) + float32(t.pot_worth[g]) * each) * quarter
                bid, before = t.bid[turn, seat, g], t.suspicion[seat, power, g]
                miss = float32(bid) * step - min(max(worth, float32(0)), one)
                after = before / (one + float32(TELLING) * miss * miss) + float32(DOUBT)
                t.suspicion[seat, power, g] = chance = before if bid < 0 else after
                t.chance_sum[g] += chance
        for power in range(0 if t.public else t.powers):
            for g in range(t.active):
                t.suspicion[seat, power, g] /= t.chance_sum[g]


@inner
def _stakes(t: Tables, m: Mind, seat: int, g: int) -> tuple[Stakes, bool]:
    """Also whether the pot shows a power that a rival who bids is more likely than not to have."""
    lacks, own, unit = m.lacks[seat], t.power[seat, g], t.unit
    mine = seeming = exposed = points = before = 0.0
    for power in range(t.powers):
        chance = 1 / t.powers if lacks == OWN_POWER else np.float64(power == own)
        seems = chance if lacks in (OWN_POWER, SECRECY) else t.suspicion[seat, power, g]
        mine, seeming = mine + chance * t.keenness[power, g], seeming + seems * t.keenness[power, g]
        points, before = points + chance * t.taken[seat, power, g], before + chance * t.taken_before[seat, power, g]
        exposed += chance * seems
    theirs, bidders, wanted = 0.0, 0, False
    keenest = best = best_in_round = -np.inf
    not_theirs = own if t.has_powers and lacks != OWN_POWER else -1
    for rival in range(t.players):
        if rival == seat:
            continue
        total = keen = taken = earlier = shown = 0.0
        for power in range(t.powers):
            chance = (
                np.float64(power == t.power[rival, g]) if m.lacks[rival] == SECRECY else t.suspicion[rival, power, g]
            )
            chance = (1.0 if lacks == RIVAL_POWER else chance) * (power != not_theirs)
            total, keen = total + chance, keen + chance * t.keenness[power, g]
            taken, earlier = (
                taken + chance * t.taken[rival, power, g],
                earlier + chance * t.taken_before[rival, power, g],
            )
            shown += chance * (t.shown[g] >> power + 1 & 1)
        part = 1 / total
        best, best_in_round = max(best, taken * part), max(best_in_round, (taken - earlier) * part)
        if t.bidders[g] >> rival & 1:
            theirs, keenest, bidders = theirs + keen * part, max(keenest, keen * part), bidders + 1
            wanted |= 2 * shown >= total
    lead, round_lead = unit * (points - best), unit * (points - before - best_in_round)
    return Stakes(
        unit * mine, unit * theirs / bidders, unit * keenest, unit * seeming, exposed, lead, round_lead
    ), wanted


@inner
def _pile(t: Tables, turn: int, g: int) -> Pile:
    unit, part, left = t.unit / t.powers, 1 / max(t.cards - turn - 1, 1), t.pile - 1 - turn % t.pile
    shown, total = min(t.preview, left), 0
    for at in range(shown):
        total += t.worth[turn + 1 + at, g]
    return Pile(
        t.pot_worth[g] * unit,
        t.pot_cards[turn, g] > 1,
        t.low[g] != 0,
        t.worth_less[g] * part / 2,
        t.rest_worth[g] * unit * part,
        t.best_worth[g] * unit,
        t.worth[turn + 1, g] * unit - 1 if shown else 0.0,
        total * unit / shown - 1 if shown else 0.0,
        left,
        t.turns - turn - 1,
    )


@inner
def _allowed(t: Tables, lacks: int, seat: int, g: int, wanted: bool) -> tuple[int, int]:
    """The first and the last place in the hand that a restricted player may bid from."""
    last, others = t.held[seat, g] - 1, t.shown[g] & t.own_kind[seat, g] == 0
    big = t.face[g] > t.middle_face
    if lacks == SAVING and others and wanted:
        return (last + 1) // 2, last
    if lacks == SMALL_CARDS and not big:
        return 0, 0
    holds_back = (others and lacks == (BLOCKING if wanted else BLUFFING)) or (lacks == BIG_CARDS and big)
    return 0, last // 2 if holds_back else last


@inner
def bid_as_learnt(t: Tables, m: Mind, seat: int, size: int, turn: int, luck: Luck) -> None:
    lacks, step = m.lacks[seat], 1 / max(t.top, 1)
    count_rivals(t, seat, size, lacks == COUNTING)
    for g in range(LANES):
        t.chosen[seat, g] = 0
    for g in range(t.active):
        held = k.variable(t.held[seat, g])
        if held < 2 or not t.bidders[g] >> seat & 1:
            continue
        pile, (stakes, wanted) = _pile(t, turn, g), _stakes(t, m, seat, g)
        first, last = _allowed(t, lacks, seat, g, wanted)
        theirs, total, edge, reached = k.variable(t.rival_bids[g]), 0, 0, 0
        for at in range(held):
            bid, below, equal = t.hand[seat, at, g], t.below[at, g], t.equal[at, g]
            gains, reached = 2 * below + equal - reached if at else 2, 2 * below + equal
            seen = Bid(bid * step, at / (held - 1), below / theirs, equal / theirs, gains * (0.5 / theirs))
            clear_move(m, at, at < first or at > last)
            see_bid(m.moves[at], seen, pile.rank)
            total, edge = total + bid, edge + reached
        own = Hand(held, total * step / held, t.hand[seat, 0, g] * step, t.hand[seat, held - 1, g] * step)
        rivals = Hand(theirs, t.rival_sum[g] * step / theirs, t.rival_low[g] * step, t.rival_high[g] * step)
        power = -1 if t.symmetric or lacks == OWN_POWER else t.power[seat, g]
        clear_position(m)
        see_position(m.position[m.rows], pile, stakes, own, rivals, edge / (2 * held * theirs), power)
        t.chosen[seat, g] = int16(choose(m, seat, seat * LANES + g, held, (luck[g] >> 8) * 2.0**-24))
