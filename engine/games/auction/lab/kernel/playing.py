"""The referee's rules, for every lane at once. `g` is a lane, and so a game.

Each loop over the lanes does one small thing with no branch that depends on the game, so the processor takes eight
or sixteen games in one instruction. Differential tests hold all of it to the referee.
"""

import numpy as np
from numpy import int16, int32
from numpy.typing import NDArray

from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.bidding import Luck, choose, read_bids
from engine.games.auction.lab.kernel.layout import ABSENT, LANES, WHOLE, Tables
from engine.games.auction.play import bots
from engine.games.compiling import entry, inner


@inner
def _draw(pile: NDArray[int16], at: int, size: int, luck: Luck) -> None:
    """Bring a card picked evenly from the rest of the pile to place `at`."""
    for g in range(LANES):
        other = np.uint64(at + (np.int64(luck[g]) * (size - at) >> 32))
        pile[at, g], pile[other, g] = pile[other, g], pile[at, g]


@inner
def _set_up(t: Tables, luck: Luck) -> None:
    for card in range(t.cards):
        for g in range(LANES):
            t.deck[card, g] = card
    for power in range(k.POWERS):
        for g in range(LANES):
            t.power[power, g] = power * (t.face > 0)
    for column in range(k.DRAWN):
        for g in range(LANES):
            t.column[column, g] = 0
    for g in range(LANES):
        t.last_leader[g] = t.been_behind[g] = t.sitters[g] = 0
    for seat in range(t.players):
        if t.face:
            _draw(t.power[:], seat, t.powers, luck[seat])
        for g in range(LANES):
            t.score[seat, g] = t.face_score[seat, g] = 0
            t.ceiling[seat, g] = WHOLE * t.whole_deck[t.power[seat, g]]
        for power in range(t.powers):
            for g in range(LANES):
                t.miss[seat, power, g] = 0


@inner
def _start_round(t: Tables) -> None:
    size, everyone = t.hand_size, (1 << t.players) - 1
    for seat in range(t.players):
        for at in range(size):
            bid = t.hand[k.SEATS, at, 0]
            for g in range(LANES):
                t.hand[seat, at, g] = bid
        for g in range(LANES):
            t.held[seat, g] = size
    for g in range(LANES):
        t.bidders[g], t.chain[g], t.carried[g] = everyone, 0, 0


@inner
def _turn_card(t: Tables, turn: int, luck: Luck) -> None:
    """Face values come last, and so stay in `turned`."""
    _draw(t.deck[:], turn, t.cards, luck)
    for row in range(t.face + 1):
        for g in range(LANES):
            t.turned[g] = t.worth[row, np.uint16(t.deck[turn, g])]
        for g in range(LANES):
            t.pot[row, g] = t.pot[row, g] * t.carried[g] + t.turned[g]
    for g in range(LANES):
        t.pot_cards[g] = t.pot_cards[g] * t.carried[g] + 1


@inner
def _spend(t: Tables, seat: int, turn: int) -> None:
    """Take the chosen bid out of the hand, unless the seat sits this pot out."""
    bit = int32(1 << seat)
    for g in range(LANES):
        bidding, place = int32(t.bidders[g] & bit) != 0, t.chosen[seat, g]
        t.place[g] = place if bidding else int16(k.BIDS)
        t.held[seat, g] -= bidding
        t.match[g] = bidding + k.NO_BID
    for at in range(t.hand_size - (0 if t.tied_only else turn % t.pile)):
        here = int16(at)
        for g in range(LANES):
            t.limit[g] = t.hand[seat, at + 1, g]
        for g in range(LANES):
            place, bid, above = t.place[g], t.hand[seat, at, g], t.limit[g]
            t.match[g] += bid * (place == here)
            t.hand[seat, at, g] = bid + (above - bid) * (place <= here)
    for g in range(LANES):
        t.bid[turn, seat, g] = t.match[g]


@inner
def _find_leaders(t: Tables, values: NDArray[int32]) -> None:
    """Into `highest`, `leaders` and `tied_with`: the highest of the seats' values, who has it, and how many do."""
    for g in range(LANES):
        t.highest[g], t.leaders[g], t.tied_with[g] = values[0, g], 1, 1
    for seat in range(1, t.players):
        bit = int32(1 << seat)
        for g in range(LANES):
            value, highest = int32(values[seat, g]), t.highest[g]
            stay, join = -int32(value <= highest), -int32(value >= highest)
            t.leaders[g] = t.leaders[g] & stay | bit & join
            t.tied_with[g] = (t.tied_with[g] & stay) - join
            t.highest[g] = max(value, highest)


@inner
def _settle(t: Tables, turn: int) -> None:
    """Into `share`: the twelfths of the pot that each leader takes."""
    _find_leaders(t, t.bid[turn])
    splits, carries = t.tie == k.SPLIT, t.tie == k.CARRY and (turn + 1) % t.pile != 0
    discards, everyone = not (splits or carries), int32((1 << t.players) - 1)
    for g in range(LANES):
        tied = t.tied_with[g] > 1
        t.carried[g] = tied & carries
        t.share[g] = int32(np.float32(WHOLE) / np.float32(t.tied_with[g])) * (splits | (not tied))
        t.chain[g] = (t.chain[g] + 1) * tied
        t.column[k.TIED, g] += tied
        t.column[k.LONGEST_CHAIN, g] = max(t.column[k.LONGEST_CHAIN, g], t.chain[g])
        t.column[k.DISCARDED, g] += t.pot_cards[g] * (tied & discards)
        t.column[k.CARRIED, g] += t.turned[g] * t.carried[g]
    if t.tied_only:
        for g in range(LANES):
            leaders, sitters = t.leaders[g], t.sitters[g]
            t.bidders[g] = leaders if t.carried[g] else everyone
            t.sitters[g] = sitters if sitters else int32(everyone ^ t.bidders[g])


@inner
def _pay(t: Tables, seat: int) -> None:
    bit, face = int32(1 << seat), t.face
    for g in range(LANES):
        t.stake[g] = t.pot[0, g]
    for power in range(1, t.powers):
        for g in range(LANES):
            worth, so_far = t.pot[power, g], t.stake[g]
            t.stake[g] = worth if t.power[seat, g] == int16(power) else so_far
    for g in range(LANES):
        share = t.share[g] * (int32(t.leaders[g] & bit) != 0)
        t.score[seat, g] += t.stake[g] * share
        t.ceiling[seat, g] -= t.stake[g] * (WHOLE - share) * (1 - t.carried[g])
    if face:
        for g in range(LANES):
            t.face_score[seat, g] += t.pot[face, g] * t.share[g] * (int32(t.leaders[g] & bit) != 0)


@inner
def _two_highest(t: Tables, values: NDArray[int32]) -> None:
    for g in range(LANES):
        t.first[g], t.second[g] = max(values[0, g], values[1, g]), min(values[0, g], values[1, g])
    for seat in range(2, t.players):
        for g in range(LANES):
            t.second[g] = max(t.second[g], min(t.first[g], values[seat, g]))
            t.first[g] = max(t.first[g], values[seat, g])


@inner
def _follow_scores(t: Tables) -> None:
    """A result is certain once the top score is above every ceiling but one, which is the leader's own."""
    _find_leaders(t, t.score[:])
    _two_highest(t, t.ceiling[:])
    for g in range(LANES):
        leaders, last, alone = t.leaders[g], t.last_leader[g], t.tied_with[g] == 1
        t.column[k.LEAD_CHANGES, g] += alone & (last != 0) & (last != leaders)
        t.last_leader[g] = leaders if alone else last
        t.been_behind[g] |= ~leaders
        t.column[k.SETTLED_TURNS, g] += t.highest[g] > t.second[g]


@inner
def _judge(t: Tables) -> None:
    """Fill in the columns that follow from the final scores."""
    players = t.players
    _two_highest(t, t.score[:])
    for g in range(LANES):
        winners, drawn = t.leaders[g], t.tied_with[g] > 1
        came_back = int32(t.been_behind[g] & winners) != 0
        t.column[k.DRAWN, g] = drawn
        t.column[k.MARGIN, g] = t.first[g] - t.second[g]
        t.column[k.SETTLED_TURNS, g] -= not drawn
        t.column[k.COMEBACK, g] = ABSENT if drawn else int32(came_back)
        t.column[k.FIRST_SEAT, g] = ABSENT if drawn else winners & 1
        t.column[k.SITTER_SHARE, g] = t.column[k.SITTER_LEAD, g] = ABSENT
        t.column[k.POWERS_DECIDED, g] = winners
        t.share[g], t.stake[g] = int32(np.float32(WHOLE) / np.float32(t.tied_with[g])), 0
    for seat in range(players):
        for g in range(LANES):
            t.stake[g] += t.score[seat, g]
    for seat in range(players):
        bit = int32(1 << seat)
        for g in range(LANES):
            t.column[k.WINS + seat, g] = t.leaders[g] == bit
            t.column[k.SHARE + seat, g] = t.share[g] * (int32(t.leaders[g] & bit) != 0)
            t.column[k.SCORE + seat, g] = t.score[seat, g]
            t.column[k.LEAD + seat, g] = players * t.score[seat, g] - t.stake[g]
        for g in range(LANES * t.tied_only):
            if t.sitters[g] & -t.sitters[g] == bit:
                t.column[k.SITTER_SHARE, g] = t.column[k.SHARE + seat, g]
                t.column[k.SITTER_LEAD, g] = t.column[k.LEAD + seat, g]
    if t.face:
        _judge_powers(t)


@inner
def _judge_powers(t: Tables) -> None:
    for power in range(t.powers):
        for g in range(LANES):
            t.column[k.POWER_WINS + power, g] = ABSENT
    for seat in range(t.players):
        for g in range(LANES):
            t.column[k.POWER_WINS + t.power[seat, g], g] = t.column[k.WINS + seat, g]
    _find_leaders(t, t.face_score[:])
    for g in range(LANES):
        t.column[k.POWERS_DECIDED, g] = t.column[k.POWERS_DECIDED, g] != t.leaders[g]


@inner
def _add_up(t: Tables, games: int) -> None:
    """Squares are summed in two halves of 32 bits, since whole numbers can be added in any order."""
    for column in range(k.POWER_WINS + t.face):
        if k.WINS <= column < k.POWER_WINS and (column - k.WINS) % k.SEATS >= t.players:
            continue
        counted, most = 0, int32(ABSENT)
        total = high = low = np.int64(0)
        for g in range(games):
            value = t.column[column, g]
            x = int32(value * (value != ABSENT))
            counted += value != ABSENT
            total += x
            high += x * x >> 32
            low += x * x & 0xFFFFFFFF
            most = max(most, value)
        t.sums[column, 0] += counted
        t.sums[column, 1] += total
        t.sums[column, 2] += high * 2.0**32 + low
        t.sums[column, 3] = max(t.sums[column, 3], most)


@entry(bots.__file__)
def play(tables: Tables, luck: Luck, games: int) -> None:
    """Play a block of `LANES` games for each row of `luck`, and add the first `games` of them to the sums.

    A block's luck has a row for each seat's power, then for each turn one for the card and one for each seat.
    """
    t = tables[0]
    players = t.players
    for block in range(len(luck)):
        _set_up(t, luck[block])
        for turn in range(t.cards):
            row = players + turn * (players + 1)
            if turn % t.pile == 0:
                _start_round(t)
            _turn_card(t, turn, luck[block, row])
            # Everybody chooses before anybody spends: a bot must not see a rival's hand one bid short.
            for seat in range(players):
                choose(t, seat, turn, luck[block, row + 1 + seat])
                for g in range(LANES):
                    t.chosen[seat, g] = t.place[g]
            for seat in range(players):
                _spend(t, seat, turn)
            if t.reading and not t.public:
                read_bids(t, turn)
            _settle(t, turn)
            for seat in range(players):
                _pay(t, seat)
            _follow_scores(t)
        _judge(t)
        _add_up(t, min(games - block * LANES, LANES))
