"""A tuned copy of the referee's order of play, and of what the lab counts in a game."""

from numba.cpython.unsafe.numbers import trailing_zeros

from engine.games.compiling import entry, inner
from engine.games.learning.kernel import SOURCES, Mind, reward
from engine.games.waves.lab import kernel_scope
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.boards import against, applied, below, seen, strength
from engine.games.waves.lab.kernel.bots import card_for, choice_for
from engine.games.waves.lab.kernel.imitating import imitated
from engine.games.waves.lab.kernel.layout import Tables, variable
from engine.games.waves.lab.kernel.learning import move_as_learnt
from engine.games.waves.play import bots, imitation, learning
from engine.games.waves.rules import cards, keys, scoring
from engine.games.waves.rules.scoring import MET

NOBODY = -1
_TALLIES, _SUITS, _NONE = len(k.TALLIES), len(cards.SUITS), variable(0)


@inner
def note(t: Tables, what: int, seat: int, value: int) -> None:
    at = t.lines
    t.trace[at, 0], t.trace[at, 1], t.trace[at, 2], t.trace[at, 3] = what, seat, value, t.luck
    t.lines += 1


@inner
def deal(t: Tables, loser: int, keep: bool) -> None:
    left = t.deck_size if t.reshuffle else t.deck_left
    for seat in range(2):
        live, kept = t.live[seat], 0
        while live:
            card = t.hand[seat, trailing_zeros(live) & 63] & 63
            live, t.places[seat, card] = live & (live - 1), 0
            t.hand[seat, kept] = card
            kept += keep
            if keep and t.reshuffle:
                left = at = left - 1
                while t.deck[at] != card:
                    at -= 1
                t.deck[at], t.deck[left] = t.deck[left], card
        t.held[seat] = kept
    for seat in range(2):
        kept, has = t.held[seat], 0
        size = max(kept, t.hand_size + (t.loser_draws if seat == loser else 0))
        for place in range(size):
            if place < kept:
                card = t.hand[seat, place] & 63
            else:
                at, left = below(t, left) & 2047, left - 1
                card = t.deck[at] & 63
                t.deck[at], t.deck[left & 2047], t.hand[seat, place] = t.deck[left & 2047], card, card
            t.places[seat, card] |= 1 << place
            has |= 1 << card
            if t.tracing:
                note(t, variable(k.DEALT), seat, card)
        t.has[seat], t.live[seat], t.held[seat] = has, (1 << size) - 1, size
    if t.reshuffle or t.deck_left == t.deck_size:
        t.shown[0] = t.shown[1] = t.cast = 0
    t.deck_left = left
    if t.tracing:
        note(t, variable(k.HANDS), _NONE, _NONE)


@inner
def turn_wave(t: Tables, board: int) -> int:
    left = t.waves_left or t.wave_count
    at = below(t, left)
    card: int = t.waves[at]
    t.waves[at], t.waves[left - 1] = t.waves[left - 1], card
    t.card, t.waves_left, t.turned = card, left - 1, t.turned + 1
    if t.tracing:
        note(t, variable(k.TURNED), _NONE, t.card)
    return board & ~255 | card


@inner
def lay(t: Tables, seat: int, card: int) -> None:
    if card == k.STOP:
        t.plays[seat] = 0
        return
    places = t.places[seat, card]
    others = t.places[seat, card] = places & (places - 1)
    t.live[seat] ^= places ^ others
    t.has[seat] ^= (others == 0) << card
    t.held[seat], t.played[seat], t.plays[seat] = t.held[seat] - 1, t.played[seat] + 1, t.plays[seat] - 1
    t.shown[seat], t.cast = t.shown[seat] | 1 << card, t.cast + (card >= k.MODIFIER)
    # The place above the top is free, so a modifier may be written there too.
    shift = k.MINE + seat * (k.THEIRS - k.MINE)
    top = (t.board >> shift) & 127
    t.laid[top + 1] = t.laid[top] | 1 << card
    t.counted[top + 1] = t.laid[top + 1] if t.all_count else 1 << card
    t.totals[top + 1] = t.totals[top] + t.worth[card]
    t.board += (card < k.MODIFIER) << shift


@inner
def move(t: Tables, m: Mind, seat: int, kind: int, at: int, board: int) -> int:
    if t.bot[seat] == k.LEARNER:
        return move_as_learnt(t, m, seat, kind, at, board)
    return imitated(t, seat, kind, at, board)


@inner
def resolve(t: Tables, m: Mind, seat: int, kind: int, cancelled: bool) -> None:
    t.modifiers += 1
    blocked = cancelled or (t.board & k.PREVENTED != 0 and not (t.unblocking >> kind) & 1)
    if blocked and not (t.instant >> kind) & 1:
        return
    board, changed, at = seen(t.board, seat), False, variable(0)
    while t.does[kind, at] != k.END:
        effect = variable(t.does[kind, at])
        if effect == k.REDRAW:
            board, changed = turn_wave(t, board), True
        else:
            choice = variable(0)
            if t.asks[effect, board & 255]:
                if t.bot[seat] >= k.TABLE:
                    choice = move(t, m, seat, kind, at, board)
                else:
                    choice = choice_for(t, seat, kind, at, board)
                if t.tracing:
                    note(t, variable(k.NAMED), seat, choice + (0 if t.asks[effect, board & 255] == _SUITS else _SUITS))
            after = applied(t, effect, board, choice)
            board, changed = after, changed | (after != board)
        at += 1
    t.board, t.effective, t.no_effect = seen(board, seat), t.effective + changed, t.no_effect + (not changed)


@inner
def favoured(t: Tables) -> int:
    for at in range(t.tie_breaks):
        if t.tie_break[at] == k.FIRST:
            first: int = t.first
            return first
        by = t.markers[0] - t.markers[1] if t.tie_break[at] == k.TRAILING else t.played[0] - t.played[1]
        if by:
            return 1 if by > 0 else 0
    return NOBODY


@inner
def play_round(t: Tables, m: Mind) -> int:
    """Returns its winner."""
    cleared = True
    while True:
        if cleared:
            for seat in range(2):
                t.played[seat], t.plays[seat] = 0, min(t.held[seat], t.max_plays)
            t.board, t.must_play, t.favoured = turn_wave(t, variable(k.CLEARED)), 1, favoured(t)
        for seat in range(2):
            if not t.plays[seat]:
                t.chosen[seat] = k.STOP
            elif t.bot[seat] >= k.TABLE:
                t.chosen[seat] = move(t, m, seat, _NONE, _NONE, seen(t.board, seat))
            else:
                t.chosen[seat] = card_for(t, seat)
            if t.tracing and t.plays[seat]:
                note(t, variable(k.PLAYED), seat, t.chosen[seat])
        if t.tracing:
            note(t, variable(k.REVEAL), _NONE, _NONE)
        for seat in range(2):
            lay(t, seat, t.chosen[seat])
        t.turns, t.must_play, t.favoured, cleared = t.turns + 1, 0, favoured(t), False
        a, b = t.chosen[0], t.chosen[1]
        if max(a, b) >= k.MODIFIER:
            instant = ((t.instant >> b) & 1) - ((t.instant >> a) & 1)
            early = max(instant, 0) if instant else t.first ^ t.first_last
            for place in range(2):
                if t.chosen[early ^ place] >= k.MODIFIER:
                    resolve(t, m, early ^ place, t.chosen[early ^ place], t.cancel and min(a, b) >= k.MODIFIER)
        wave = t.board & 255
        done = not t.plays[0] | t.plays[1] or (t.one_card and min(a, b) == k.STOP)
        if not done and not t.numbered[wave]:
            continue
        a, b = strength(t, wave, (t.board >> k.MINE) & 127), strength(t, wave, (t.board >> k.THEIRS) & 127)
        if not done and min(a, b) <= (MET if t.nearest else 0):
            continue
        if a != b:
            return 1 if b > against(t, wave, a, b) else 0
        if a and t.favoured != NOBODY:
            winner: int = t.favoured
            return winner
        t.tied += a > 0
        cleared = (a > 0 or t.replay) and t.held[0] + t.held[1] > 0
        if not cleared:
            return NOBODY


@inner
def play_game(t: Tables, m: Mind) -> None:
    """Leaves each tally's `x` and `n`."""
    opener = below(t, variable(2))
    if t.tracing:
        note(t, variable(k.OPENER), opener, opener)
    t.deck_left, t.waves_left, t.markers[0], t.markers[1] = t.deck_size, 0, 0, 0
    t.turns = t.turned = t.tied = t.modifiers = t.effective = t.no_effect = 0
    loser = leader = variable(NOBODY)
    rounds = void = first_won = changes = decided = lead = top = most_ahead = most_behind = 0
    while rounds < t.rounds and top < t.majority:
        t.first, t.rounds_left = (opener + rounds) & 1, t.rounds - rounds - 1
        deal(t, loser, t.keep_hand and rounds > 0)
        winner = play_round(t, m)
        rounds, void, first_won = rounds + 1, void + (winner == NOBODY), first_won + (winner == t.first)
        loser = NOBODY if winner == NOBODY else 1 - winner
        t.markers[winner & 1] += 0 if winner == NOBODY else t.prize[t.card]
        lead, top = t.markers[0] - t.markers[1], max(t.markers[0], t.markers[1])
        most_ahead, most_behind = max(most_ahead, lead), max(most_behind, -lead)
        if lead:
            changes, leader = changes + (leader == (lead > 0)), variable(lead < 0)
        to_win = (t.rounds - rounds) * t.top_prize
        if not decided and (top >= t.majority or (abs(lead) > to_win if t.most else top + to_win < t.majority)):
            decided = t.turns
    won = lead != 0 and (t.most or top >= t.majority)
    x, n = t.x, t.n
    # In the order of TALLIES. Where `n` is not set, it is 1.
    x[0], x[1], x[2], x[3], x[4] = not won, t.turns, abs(lead), abs(lead) >= t.majority, changes
    x[5], n[5] = t.turns - (decided or t.turns), t.turns
    x[6], n[6] = won and (most_behind if lead > 0 else most_ahead) > 0, won
    x[7], n[7] = won and leader == opener, won
    x[8], n[8] = t.tied, t.turned
    x[9], n[9] = void, rounds
    x[10] = n[11] = n[12] = t.modifiers
    x[11], x[12] = t.effective, t.no_effect
    x[13], n[13] = first_won, rounds - void
    for seat in range(2):
        at, wins = 14 + 4 * seat, won and leader == seat
        x[at], x[at + 1], x[at + 2], x[at + 3] = wins, wins if won else 0.5, t.markers[seat], -lead if seat else lead
        reward(m, seat, x[at + 1])


@entry(*(str(module.__file__) for module in (bots, imitation, learning, scoring, kernel_scope, cards, keys)), *SOURCES)
def play(tables: Tables, mind: Mind, games: int) -> None:
    """A pupil plays only until it has a batch of choices to learn from."""
    t, m = tables[0], mind[0]
    for _ in range(games):
        if m.rows >= m.batch:
            break
        t.lines = 0
        play_game(t, m)
        for at in range(_TALLIES):
            x, n = t.x[at], t.n[at]
            t.sums[0, at] += min(n, 1.0)
            t.sums[1, at] += x
            t.sums[2, at] += n
            t.sums[3, at] += x * x
            t.sums[4, at] += x * n
            t.sums[5, at] += n * n
            t.sums[6, at] = max(t.sums[6, at], x)
