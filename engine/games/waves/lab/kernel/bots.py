"""A tuned copy of the plain bots. A new bot needs a branch in `card_for`, and in `choice_for` if it names otherwise.

A bot reads the board, its own `has`, `hand` and `plays`, and whether its rival has plays left: nothing hidden.
"""

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from engine.games.compiling import inner
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.boards import (
    against,
    applied,
    below,
    best_rank,
    count_of,
    seen,
    strength,
    sum_strength,
)
from engine.games.waves.lab.kernel.layout import Tables, variable
from engine.games.waves.play.bots import KEPT_BACK
from engine.games.waves.rules.scoring import MET

EDGE = 1 << 11
"""Above any strength, so that one number ranks outcomes by their edge and then by their strength."""
assert KEPT_BACK == 2


@inner
def chances(t: Tables, seat: int, board: int, plays: int) -> tuple[int, int, int]:
    """The edge, the strength of the bot's entry, and the rank of a card that improves on it, or 0."""
    wave, top = board & 255, (board >> k.MINE) & 127
    mine, theirs = strength(t, wave, top), strength(t, wave, (board >> k.THEIRS) & 127)
    cards = t.has[seat] & k.NUMBER_CARDS & -min(plays, 1)
    adds = t.adds[wave]
    if adds:
        cards &= t.meets[wave]
    reach = rank = best_rank(t, wave, cards)
    if adds:
        totals = t.totals[top]
        while cards and plays:
            card = ~leading_zeros(cards) & 63 if adds > 0 else trailing_zeros(cards) & 63
            totals, cards, plays = totals + t.worth[card], cards ^ 1 << card, plays - 1 if adds > 0 else 0
        reach = sum_strength(t, wave, totals)
        if mine > theirs and not t.plays[1 - seat]:
            rank = 0
    elif t.wrap:
        floor, reach, mine = mine * t.all_count, 0, against(t, wave, mine, theirs)
        while cards:
            its, cards = variable(t.rank[wave, trailing_zeros(cards) & 63]), cards & (cards - 1)
            after = against(t, wave, max(its, floor), theirs) if its else 0
            reach, rank = max(reach, after), its if after > reach else rank
    best = max(mine, reach)
    return 2 * (best - theirs) + ((t.favoured == seat) & (best > 0)), mine, rank if reach > mine else 0


@inner
def foreseen(t: Tables, seat: int, kind: int, at: int, board: int, plays: int) -> tuple[int, int]:
    """The best that a modifier's effects from `at` on can lead to, and the choice that does it."""
    choices = 1
    while t.does[kind, at] > k.REDRAW:
        effect = variable(t.does[kind, at])
        asks = t.asks[effect, board & 255]
        if asks:
            cards, choices = t.has[seat] & k.NUMBER_CARDS | t.laid[(board >> k.MINE) & 127], 0
            for choice in range(asks):
                choices |= (((cards & t.cards_of[effect, choice]) != 0) | (cards == 0)) << choice
            break
        board, at = applied(t, effect, board, variable(0)), at + 1
    best, chosen = -EDGE * EDGE * EDGE, 0
    while choices:
        choice, after, then = trailing_zeros(choices) & 15, board, at
        choices &= choices - 1
        while t.does[kind, then] > k.REDRAW:
            after, then = applied(t, variable(t.does[kind, then]), after, choice), then + 1
        edge, mine, _ = chances(t, seat, after, plays)
        if edge * EDGE + mine > best:
            best, chosen = edge * EDGE + mine, choice
    return best, chosen


@inner
def winning(t: Tables, seat: int, board: int, kinds: int, plays: int) -> int:
    """The last of these modifiers after which the bot can win, with no luck needed, or STOP."""
    kinds &= ~t.gambles
    while kinds:
        kind: int = ~leading_zeros(kinds) & 63
        if foreseen(t, seat, kind, variable(0), board, plays - 1)[0] >= EDGE:
            return kind
        kinds ^= 1 << kind
    return k.STOP


@inner
def last_of(cards: int) -> int:
    last: int = ~leading_zeros(cards | 1) & 63
    return last


@inner
def first_of(t: Tables, seat: int, cards: int) -> int:
    """In the order of the hand."""
    places = 0
    while cards:
        places, cards = places | t.places[seat, trailing_zeros(cards) & 63], cards & (cards - 1)
    first: int = t.hand[seat, trailing_zeros(places) & 63]
    return first


@inner
def weakest(t: Tables, seat: int, wave: int) -> int:
    """The first number card in the hand of those with the least strength."""
    live, least, chosen = t.live[seat], EDGE, 0
    while live and least:
        card = t.hand[seat, trailing_zeros(live) & 63] & 63
        rank = t.rank[wave, card] if card < k.MODIFIER else EDGE
        least, chosen, live = min(least, rank), card if rank < least else chosen, live & (live - 1)
    return chosen


@inner
def any_of(t: Tables, seat: int, cards: int) -> int:
    """An even pick among different cards, in the order of the hand, with STOP last."""
    live, skip = t.live[seat], below(t, count_of(cards))
    while live:
        card: int = t.hand[seat, trailing_zeros(live) & 63] & 63
        if (cards >> card) & 1:
            if not skip:
                return card
            skip, cards = skip - 1, cards ^ 1 << card
        live &= live - 1
    return k.STOP


@inner
def card_for(t: Tables, seat: int) -> int:
    bot, has, plays, board = t.bot[seat], t.has[seat], t.plays[seat], seen(t.board, seat)
    wave, numbers, rival_in = board & 255, has & k.NUMBER_CARDS, t.plays[1 - seat] > 0
    if bot == k.RANDOM:
        return any_of(t, seat, has | (1 - t.must_play) << k.STOP)
    beyond_one = numbers & (numbers - 1)
    if bot == k.STALLER and rival_in and beyond_one & (beyond_one - 1) and plays > KEPT_BACK and not t.adds[wave]:
        return weakest(t, seat, wave)
    edge, _, better = chances(t, seat, board, plays)
    held = (has ^ numbers) & ~t.instant
    free = held & t.unblocking if board & k.PREVENTED else held
    card = variable(k.STOP)
    if bot == k.GREEDY:
        if not better and strength(t, wave, (board >> k.MINE) & 127) <= (MET if t.nearest else 0):
            card = last_of(free & t.gambles)
    elif edge <= 0:
        card = winning(t, seat, board, free, plays) or last_of(free & t.gambles)
        blocked, key = held ^ free, last_of(free & ~t.locks)
        could_lift = not card and key and blocked and plays > 1
        if could_lift and (blocked & t.gambles or winning(t, seat, board ^ k.PREVENTED, blocked, plays - 1)):
            card = key
    elif not better and rival_in and not board & k.PREVENTED:
        card = last_of(has & t.instant) or winning(t, seat, board, free & t.locks, plays)
    if card:
        return card
    if better:
        return first_of(t, seat, numbers & t.of_rank[wave, better & 63])
    return any_of(t, seat, numbers or has) if t.must_play else k.STOP


@inner
def choice_for(t: Tables, seat: int, kind: int, at: int, board: int) -> int:
    """The place among an effect's options of the suit or number that is named."""
    if t.bot[seat] == k.RANDOM:
        return below(t, variable(t.asks[t.does[kind, at], board & 255]))
    return foreseen(t, seat, kind, at, board, t.plays[seat])[1]
