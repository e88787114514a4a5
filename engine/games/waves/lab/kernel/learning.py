"""The learner: a copy of what `play/learning.py` reads from a view, and the ways in which a player is restricted."""

from engine.games.compiling import inner
from engine.games.learning.kernel import Mind, choose, clear_move, clear_position
from engine.games.waves.lab.kernel import imitating as im
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.boards import against, applied, below, count_of, strength
from engine.games.waves.lab.kernel.bots import chances
from engine.games.waves.lab.kernel.layout import Tables, variable
from engine.games.waves.lab.kernel_scope import RESTRICTIONS
from engine.games.waves.play import learning
from engine.games.waves.play.learning import Contest, Holding, Setting

STALLING, WATCHING, FIRST_MODIFIER = range(len(RESTRICTIONS) + 1)
height, see_position, see_purpose = inner(learning.height), inner(learning.see_position), inner(learning.see_purpose)
see_number, see_modifier = inner(learning.see_number), inner(learning.see_modifier)
see_naming = inner(learning.see_naming)


@inner
def _height(t: Tables, wave: int, of: int) -> float:
    return height(of, t.adds[wave], t.numbered[wave] > 0, t.nearest)


@inner
def _contest(t: Tables, seat: int, board: int, unseen: int) -> Contest:
    wave, (edge, mine, _) = board & 255, chances(t, seat, board, t.plays[seat])
    theirs = strength(t, wave, (board >> k.THEIRS) & 127)
    reach, unseen = theirs + (edge >> 1), unseen & t.meets[wave]
    above = unseen if t.adds[wave] else unseen & t.above_rank[wave, reach & 63]
    level = 0 if t.adds[wave] else unseen & t.of_rank[wave, reach & 63]
    heights = _height(t, wave, mine), _height(t, wave, theirs), _height(t, wave, reach)
    return Contest(edge, *heights, count_of(t.has[seat] & t.meets[wave]), count_of(above), count_of(level))


@inner
def _see_setting(t: Tables, m: Mind, seat: int, board: int, now: Contest, unseen: int, naming: bool) -> None:
    wave, numbers, effects = board & 255, count_of(t.has[seat] & k.NUMBER_CARDS), 0
    for kind in range(k.MODIFIER, t.kinds):
        effects |= t.effects[kind] * (t.has[seat] >> kind & 1)
    modifiers = t.held[seat] - numbers
    hidden = t.deck_size - (k.MODIFIER - 1) - modifiers - t.cast
    setting = Setting(
        im.situation_of(t, seat, board, naming), t.numbered[wave] > 0, t.suit_shift[wave] > 0, t.adds[wave] != 0,
        board & k.PREVENTED != 0, naming, t.first == seat, t.favoured == seat, variable(t.prize[t.card]),
        t.majority - t.markers[seat], t.majority - t.markers[1 - seat], t.rounds_left,
    )  # fmt: skip
    hand = Holding(t.plays[seat], t.plays[1 - seat], numbers, modifiers, effects, count_of(unseen), hidden)
    clear_position(m)
    see_position(m.position[m.rows], setting, now, hand)


@inner
def _waits(t: Tables, purpose: int) -> bool:
    """Whether a move puts off the best entry, or only passes the time. With no entry, any opening will do."""
    if t.alike[im.BEST]:
        return purpose != im.BEST
    return not t.must_play and im.STOP < purpose <= im.IDLE


@inner
def move_as_learnt(t: Tables, m: Mind, seat: int, kind: int, at: int, board: int) -> int:
    """The card to play, or with a `kind` of modifier the place of what is named for its effect `at`."""
    lacks, has, wave, naming = m.lacks[seat], t.has[seat], board & 255, kind > 0
    unseen = k.NUMBER_CARDS & ~(has | t.shown[seat] | (0 if lacks == WATCHING else t.shown[1 - seat]))
    if lacks == WATCHING:
        board &= ~(k.STACK - 1 << k.THEIRS)
    options = im.list_namings(t, seat, kind, at, board) if naming else im.list_cards(t, seat, board)
    below(t, options)
    if options == 1:
        return variable(t.option[0])
    im.count_alike(t, options)
    now, top = _contest(t, seat, board, unseen), (board >> k.MINE) & 127
    mine, theirs = strength(t, wave, top), strength(t, wave, (board >> k.THEIRS) & 127)
    for place in range(options):
        card, purpose = variable(t.option[place]), variable(t.purpose[place])
        stalls = lacks == STALLING and t.plays[seat] > 1 and _waits(t, purpose)
        banned = lacks >= FIRST_MODIFIER and card == k.MODIFIER + lacks - FIRST_MODIFIER
        clear_move(m, place, not naming and (stalls or banned))
        x = m.moves[place]
        see_purpose(x, purpose, t.alike[purpose])
        if naming:
            see_naming(x, _contest(t, seat, applied(t, variable(t.does[kind, at]), board, place), unseen))
        elif card >= k.MODIFIER:
            see_modifier(x, t.effects[card], count_of(t.places[seat, card]))
        elif card != k.STOP:
            after = _height(t, wave, against(t, wave, im.with_card(t, wave, top, card, mine), theirs))
            number, others = (card + 3) // 4, has ^ 1 << card
            twins, suited = others & 15 << 4 * number - 3, others & k.OF_FIRST_SUIT << (card - 1) % 4
            see_number(
                x, now, after, t.meets[wave] >> card & 1 > 0, number, twins, suited >> card, suited % (1 << card)
            )
    _see_setting(t, m, seat, board, now, unseen, naming)
    return variable(t.option[choose(m, seat, seat, options, t.luck * 2.0**-32)])
