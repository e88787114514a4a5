"""A copy of `rules/referee.py`: the course of a game."""

import numpy as np
from numpy import int16, int32, uint32
from numpy.typing import NDArray

from engine.games.auction.lab import kernel_scope
from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.bidding import Luck, choose, read_bids, weigh_pot
from engine.games.auction.lab.kernel.imitating import imitate
from engine.games.auction.lab.kernel.layout import LANES, Tables
from engine.games.auction.lab.kernel.learning import bid_as_learnt, look_at_pile, remember_turn
from engine.games.auction.lab.kernel.scoring import score_turn, start_counting
from engine.games.auction.lab.kernel.settling import settle
from engine.games.auction.lab.kernel.tallying import add_up, judge
from engine.games.auction.play import bots, imitation, learning
from engine.games.compiling import entry, inner
from engine.games.learning.kernel import SOURCES, Mind, reward


@inner
def _roll(t: Tables, luck: Luck) -> None:
    """Each lane has a generator of its own: Chris Doty-Humphrey's SFC32."""
    for g in range(LANES):
        a, b, c, count = t.seed[0, g], t.seed[1, g], t.seed[2, g], t.seed[3, g]
        luck[g] = bits = uint32(a + b + count)
        t.seed[0, g], t.seed[1, g], t.seed[3, g] = b ^ b >> 9, c + (c << 3), count + 1
        t.seed[2, g] = uint32(c << 21 | c >> 11) + bits


@inner
def _draw(t: Tables, pile: NDArray[int16], at: int, size: int) -> None:
    """Bring a card picked evenly from the rest of the pile to place `at`."""
    luck, rest, places = t.luck[0, k.SEATS], uint32(size - at), pile[at:].flat
    _roll(t, luck)
    for g in range(LANES):
        luck[g] = (np.uint64(luck[g]) * rest >> 32) * LANES + g
    for g in range(LANES):
        other = luck[g]
        places[g], places[other] = places[other], places[g]


@inner
def _set_up(t: Tables) -> None:
    for card in range(t.cards):
        for g in range(LANES):
            t.deck[card, g] = card
    for power in range(k.POWERS):
        for g in range(LANES):
            t.power[power, g] = power * t.has_powers
    for column in range(k.LEAD_CHANGES + 1):
        for g in range(LANES):
            t.column[column, g] = 0
    for g in range(LANES):
        t.last_leader[g] = t.been_behind[g] = t.carried[g] = t.waiting[g] = 0
    for seat in range(t.players):
        if t.has_powers:
            _draw(t, t.power[:], seat, t.powers)
        symbol = int32(2 * t.has_powers)
        for g in range(LANES):
            t.own_kind[seat, g] = symbol << (t.power[seat, g] & 7)
            t.face_ever[seat, g] = t.face_rounds[seat, g] = t.rounds_won[0, seat, g] = 0
        for power in range(t.powers):
            factor = t.factor[power]
            for g in range(LANES):
                so_far, t.miss[seat, power, g] = t.own_factor[seat, g], 0
                t.own_factor[seat, g] = factor if t.power[seat, g] == int16(power) else so_far
    start_counting(t, k.variable(0))


@inner
def _fill_hand(t: Tables, seat: int) -> None:
    size = t.hand_size
    for at in range(size + 2):
        bid = t.full_hand[at] if at < size else k.SPENT
        for g in range(LANES):
            t.hand[seat, at, g] = bid


@inner
def _start_round(t: Tables) -> None:
    size, everyone = t.hand_size, (1 << t.players) - 1
    for seat in range(t.players):
        _fill_hand(t, seat)
        for g in range(LANES):
            t.held[seat, g] = size
    for g in range(LANES):
        t.bidders[g], t.chain[g] = everyone, 0


@inner
def _turn_card(t: Tables, turn: int) -> None:
    for at in range(turn, t.turns * (turn == 0) if t.learning else turn + 1):
        _draw(t, t.deck[:], at, t.cards)
    before, low, one = max(turn - 1, 0), int32(-t.goes_low), int32(1)
    for g in range(LANES):
        t.first[g] = t.faces[np.uint16(t.deck[turn, g])]
    for g in range(LANES):
        card, carried = t.first[g], t.carried[g]
        t.face[g] = face = int32((t.face[g] & carried) + (card >> k.KINDS))
        t.shown[g], t.low[g] = t.shown[g] & carried | card, face >> 31 & low
        t.card[turn, g], t.pot_cards[turn, g] = card, (t.pot_cards[before, g] & carried) + 1
    for seat in range(t.players):
        for g in range(LANES):
            card, factor = t.first[g], t.own_factor[seat, g]
            worth = (card >> k.KINDS) * (factor if card & t.own_kind[seat, g] else one)
            t.stake[turn, seat, g] = (t.stake[before, seat, g] & t.carried[g]) + worth
        for counter in range(t.counters):
            kind = t.counter[counter]
            for g in range(LANES):
                own = t.own_kind[seat, g]
                counts = t.first[g] & (own if kind == k.OWN else kind) != 0
                t.in_pot[counter, seat, g] = (t.in_pot[counter, seat, g] & t.carried[g]) + counts


@inner
def _spend(t: Tables, seat: int, size: int, turn: int) -> None:
    """Take the chosen bid out of the hand, unless the seat sits this pot out."""
    bit = int32(1 << seat)
    for g in range(LANES):
        bidding, place = int32(t.bidders[g] & bit) != 0, t.chosen[seat, g]
        t.place[g], t.match[g] = place if bidding else int16(k.BIDS), k.NO_BID
        t.held[seat, g] -= bidding
    hand = t.hand[seat]
    for at in range(0, size, 2):
        here, then, rows = int16(at), int16(at + 1), hand[at:]
        for g in range(LANES):
            place, match, bid, second, third = t.place[g], t.match[g], rows[0, g], rows[1, g], rows[2, g]
            t.match[g] = bid if place == here else second if place == then else match
            rows[0, g], rows[1, g] = second if place <= here else bid, third if place <= then else second
    for g in range(LANES):
        t.bid[turn, seat, g] = t.match[g]


@inner
def _play_turn(t: Tables, m: Mind, turn: int) -> None:
    if turn % t.pile == 0:
        _start_round(t)
    _turn_card(t, turn)
    if t.thinking:
        weigh_pot(t, turn)
    if t.learning:
        look_at_pile(t, turn)
    size = t.hand_size - (0 if t.tied_only or t.refunds else turn % t.pile)
    # Everybody chooses before anybody spends: a bot must not see a rival's hand one bid short.
    for seat in range(t.players):
        luck = t.luck[turn * t.tracing, seat]
        _roll(t, luck)
        if t.bots[seat] == k.LEARNER:
            bid_as_learnt(t, m, seat, size, turn, luck)
        elif t.bots[seat] == k.TABLE:
            imitate(t, seat, size, turn, luck)
        else:
            choose(t, seat, size, turn, luck)
    for seat in range(t.players):
        _spend(t, seat, size, turn)
    if t.reading:
        read_bids(t, turn)
    settle(t, turn)
    if t.learning:
        remember_turn(t, turn)
    score_turn(t, turn)


@entry(bots.__file__, imitation.__file__, learning.__file__, kernel_scope.__file__, *SOURCES)
def play(tables: Tables, mind: Mind, games: int) -> None:
    """Play blocks of `LANES` games, and add the first `games` of them to the sums."""
    t, m = tables[0], mind[0]
    for left in range(games, 0, -LANES):
        t.active = min(left, LANES)
        _fill_hand(t, k.variable(k.SEATS))
        _set_up(t)
        for turn in range(t.turns):
            _play_turn(t, m, turn)
        judge(t)
        add_up(t, t.active)
        for seat in range(t.players * (m.rows > 0)):
            for g in range(t.active):
                reward(m, seat * LANES + g, t.column[k.SHARE + seat, g] / k.A_WIN)
