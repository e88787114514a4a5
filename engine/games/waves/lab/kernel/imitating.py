"""A tuned copy of the table bot. `appeal` has the odds that the fitted weights give each purpose in each situation."""

from numba.cpython.unsafe.numbers import trailing_zeros

from engine.games.compiling import inner
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.boards import applied, below, seen, strength, sum_strength
from engine.games.waves.lab.kernel.bots import EDGE, chances, foreseen
from engine.games.waves.lab.kernel.layout import Tables, variable
from engine.games.waves.play.bots import KEPT_BACK
from engine.games.waves.play.imitation import PROSPECTS, STAGES
from engine.games.waves.rules.scoring import MET

STOP, BEST, BETTER, SPARE, SPOIL, BLOCKED, IDLE, GAMBLE, RESCUE, LOCK, CHANGE, HARM, *_NAMINGS = range(len(k.PURPOSES))
NAME_BEST, NAME_HELD, NAME_OTHER, NAME_SAME = _NAMINGS
AHEAD, CAN_WIN, CAN_TIE, BEATEN, NO_CARD = range(len(PROSPECTS))
OPENING, RIVAL_IN, RIVAL_OUT = range(_STAGES := len(STAGES))


@inner
def drawn(t: Tables, situation: int, options: int) -> int:
    """The place of one of the first `options` in `purpose`."""
    for purpose in range(NAME_SAME + 1):
        t.alike[purpose] = 0
    for at in range(options):
        t.alike[t.purpose[at] & 15] += 1
    total = 0.0
    for at in range(options):
        purpose = t.purpose[at] & 15
        total += t.appeal[situation, purpose] * t.crowding[t.alike[purpose] & 63]
        t.ends[at] = total
    below(t, options)
    mark, place = t.luck * 2.0**-32 * total, 0
    for at in range(options - 1):
        place += t.ends[at] <= mark
    return place


@inner
def with_card(t: Tables, wave: int, top: int, card: int, mine: int) -> int:
    if t.adds[wave]:
        return sum_strength(t, wave, t.totals[top] + t.worth[card])
    return max(variable(t.rank[wave, card]), mine * t.all_count)


@inner
def of_modifier(t: Tables, seat: int, kind: int, board: int, edge: int) -> int:
    if board & k.PREVENTED and not ((t.instant | t.unblocking) >> kind) & 1:
        return BLOCKED
    if (t.gambles >> kind) & 1:
        return GAMBLE
    at = 0
    while t.does[kind, at] != k.END:
        effect = variable(t.does[kind, at])
        if t.asks[effect, board & 255] or applied(t, effect, board, variable(0)) != board:
            wins = foreseen(t, seat, kind, variable(0), board, t.plays[seat] - 1)[0] >= EDGE
            if wins != (edge > 0):
                return RESCUE if wins else HARM
            return LOCK if (t.locks >> kind) & 1 else CHANGE
        at += 1
    return IDLE


@inner
def imitated_card(t: Tables, seat: int) -> int:
    board, plays, left, live = seen(t.board, seat), t.plays[seat], t.has[seat], t.live[seat]
    wave, top, numbers = board & 255, (board >> k.MINE) & 127, left & k.NUMBER_CARDS
    edge, mine, better = chances(t, seat, board, plays)
    finest = trailing_zeros(numbers & t.of_rank[wave, better & 63] | 1 << k.NO_CARD) & 63
    best, options, spare = with_card(t, wave, top, finest, mine), variable(0), 0
    while live:
        card = t.hand[seat, trailing_zeros(live) & 63] & 63
        live &= live - 1
        if not (left >> card) & 1:
            continue
        if card >= k.MODIFIER:
            purpose = of_modifier(t, seat, card, board, edge)
        else:
            after = with_card(t, wave, top, card, mine)
            improves = (better > 0) & (after > mine)
            purpose = SPARE + ((after < mine) & ((t.adds[wave] != 0) | (better == 0)))
            purpose = BETTER if improves & (t.meets[wave] >> card) & 1 else purpose
            purpose, spare = BEST if improves & (after == best) else purpose, spare + 1
        t.option[options], t.purpose[options], options, left = card, purpose, options + 1, left ^ 1 << card
    t.option[options], t.purpose[options] = k.STOP, STOP
    if 2 * (mine - strength(t, wave, (board >> k.THEIRS) & 127)) + (t.favoured == seat and mine > 0) > 0:
        prospect = AHEAD
    elif edge > 0:
        prospect = CAN_WIN
    elif mine > (MET if t.nearest else 0) or (better and (t.meets[wave] >> finest) & 1):
        prospect = BEATEN if edge else CAN_TIE
    else:
        prospect = NO_CARD
    rival_in = t.plays[1 - seat] > 0
    stage = OPENING if t.must_play else RIVAL_IN if rival_in else RIVAL_OUT
    situation = 2 * (prospect * _STAGES + stage) + (rival_in and min(spare, plays) > KEPT_BACK)
    chosen: int = t.option[drawn(t, situation, options + 1 - t.must_play)]
    return chosen


@inner
def imitated_choice(t: Tables, seat: int, kind: int, at: int, board: int) -> int:
    effect, wave, best = t.does[kind, at], board & 255, foreseen(t, seat, kind, at, board, t.plays[seat])[1]
    cards, options = t.has[seat] | t.laid[(board >> k.MINE) & 127], variable(t.asks[effect, wave])
    for choice in range(options):
        purpose = NAME_BEST if choice == best else NAME_HELD if cards & t.cards_of[effect, choice] else NAME_OTHER
        t.purpose[choice] = NAME_SAME if t.becomes[effect, wave, choice] == wave else purpose
    return drawn(t, variable(0), options)
