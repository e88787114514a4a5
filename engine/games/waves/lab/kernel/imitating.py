"""A tuned copy of the table bot. `appeal` has the odds that the fitted weights give each purpose in each situation."""

from numba.cpython.unsafe.numbers import trailing_zeros

from engine.games.compiling import inner
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.boards import against, applied, below, count_of, strength, sum_strength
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
def count_alike(t: Tables, options: int) -> None:
    for purpose in range(NAME_SAME + 1):
        t.alike[purpose] = 0
    for at in range(options):
        t.alike[t.purpose[at] & 15] += 1


@inner
def drawn(t: Tables, situation: int, options: int) -> int:
    """The place of one of the first `options` in `purpose`."""
    count_alike(t, options)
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
def list_cards(t: Tables, seat: int, board: int) -> int:
    """Into `option` and `purpose`: the legal moves. Returns how many there are."""
    left, live, wave, top = t.has[seat], t.live[seat], board & 255, (board >> k.MINE) & 127
    edge, mine, better = chances(t, seat, board, t.plays[seat])
    bare, theirs = strength(t, wave, top), strength(t, wave, (board >> k.THEIRS) & 127)
    finest = trailing_zeros(left & t.of_rank[wave, better & 63] | 1 << k.NO_CARD) & 63
    best, options = against(t, wave, with_card(t, wave, top, finest, bare), theirs), variable(0)
    while live:
        card = t.hand[seat, trailing_zeros(live) & 63] & 63
        live &= live - 1
        if not (left >> card) & 1:
            continue
        if card >= k.MODIFIER:
            purpose = of_modifier(t, seat, card, board, edge)
        else:
            after = against(t, wave, with_card(t, wave, top, card, bare), theirs)
            improves = (better > 0) & (after > mine)
            purpose = SPARE + ((after < mine) & ((t.adds[wave] != 0) | (better == 0)))
            purpose = BETTER if improves & (t.meets[wave] >> card) & 1 else purpose
            purpose = BEST if improves & (after == best) else purpose
        t.option[options], t.purpose[options], options, left = card, purpose, options + 1, left ^ 1 << card
    t.option[options], t.purpose[options] = k.STOP, STOP
    return variable(options + 1 - t.must_play)


@inner
def list_namings(t: Tables, seat: int, kind: int, at: int, board: int) -> int:
    effect, wave, best = t.does[kind, at], board & 255, foreseen(t, seat, kind, at, board, t.plays[seat])[1]
    cards, options = t.has[seat] | t.laid[(board >> k.MINE) & 127], variable(t.asks[effect, wave])
    for choice in range(options):
        purpose = NAME_BEST if choice == best else NAME_HELD if cards & t.cards_of[effect, choice] else NAME_OTHER
        t.option[choice], t.purpose[choice] = choice, NAME_SAME if t.becomes[effect, wave, choice] == wave else purpose
    return options


@inner
def situation_of(t: Tables, seat: int, board: int, naming: bool) -> int:
    wave, numbers, rival_in = board & 255, t.has[seat] & k.NUMBER_CARDS, t.plays[1 - seat] > 0
    edge, mine, better = chances(t, seat, board, t.plays[seat])
    meets = strength(t, wave, (board >> k.MINE) & 127) > MET * t.nearest
    if 2 * (mine - strength(t, wave, (board >> k.THEIRS) & 127)) + (t.favoured == seat and mine > 0) > 0:
        prospect = AHEAD
    elif edge > 0:
        prospect = CAN_WIN
    elif meets or (better and numbers & t.of_rank[wave, better & 63] & t.meets[wave]):
        prospect = BEATEN if edge else CAN_TIE
    else:
        prospect = NO_CARD
    stage = OPENING if t.must_play or naming else RIVAL_IN if rival_in else RIVAL_OUT
    return 2 * (prospect * _STAGES + stage) + (rival_in and min(count_of(numbers), t.plays[seat]) > KEPT_BACK)


@inner
def imitated(t: Tables, seat: int, kind: int, at: int, board: int) -> int:
    """The card to play, or with a `kind` of modifier the place of what is named for its effect `at`."""
    options = list_namings(t, seat, kind, at, board) if kind else list_cards(t, seat, board)
    return variable(t.option[drawn(t, situation_of(t, seat, board, kind > 0), options)])
