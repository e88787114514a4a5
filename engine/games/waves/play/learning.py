"""What the learner sees in Waves: the table bot's purposes and situations, and the numbers behind them.

The kernel compiles `height` and the `see_` functions as they stand here.
"""

from collections import Counter
from math import log
from typing import NamedTuple

from engine.games.learning.network import Row, Sight, blank
from engine.games.waves.play import imitation
from engine.games.waves.play.bots import Seated
from engine.games.waves.rules.cards import FACES, STOP
from engine.games.waves.rules.effects import Board
from engine.games.waves.rules.history import Revealed, WavesView
from engine.games.waves.rules.scoring import BEYOND_ANY_SUM, MET, against, entry, strengths

PURPOSES = (*imitation.PURPOSES, *imitation.NAMINGS)
EFFECTS = ("redraw", "prevent", "lift", "knock-out", "swap", "change-value", "change-suit", "flip")
"""Those that it tells apart. It knows a card with another by its purpose alone."""


class Contest(NamedTuple):
    """A board. `mine`, `theirs` and the best in `reach` are heights; the rest count the cards that meet its wave."""

    edge: int
    mine: float
    theirs: float
    reach: float
    held: int
    unseen_above: int
    unseen_level: int


class Holding(NamedTuple):
    """`plays` are the cards that one may still play: whoever has more can outwait the other."""

    plays: int
    their_plays: int
    numbers: int
    modifiers: int
    effects: int
    """A bit for each of `EFFECTS` that is on a card in the hand."""
    unseen_numbers: int
    unseen_modifiers: int


class Setting(NamedTuple):
    """`situation` is a place in the table bot's. `short` and `they_short` are the markers that a majority lacks."""

    situation: int
    numbered: bool
    suited: bool
    summed: bool
    prevented: bool
    naming: bool
    first: bool
    wins_ties: bool
    prize: int
    short: int
    they_short: int
    rounds_left: int


def height(strength: int, adds: int, numbered: bool, nearest: bool) -> float:
    """A strength from 0 to about 1. `adds` is 1 for a highest sum, and -1 for a lowest."""
    size, meets = strength % MET, strength >= MET or not nearest
    if not strength:
        return 0.0
    if adds:
        tall = min(size / 40, 1.5) if adds > 0 else max(1 - (BEYOND_ANY_SUM - size) / 20, 0.0)
    else:
        tall = 1.0 if numbered and meets else size / 10
    return 0.3 + 0.7 * tall if meets else 0.3 * tall


def see_position(x: Row, setting: Setting, now: Contest, hand: Holding) -> None:
    def bent(value: float) -> float:
        return 2 * value / (2 + abs(value))

    x[1 + setting.situation // 6] = x[6 + setting.situation // 2 % 3] = 1
    x[9], x[10], x[11], x[12] = setting.numbered, setting.suited, setting.summed, setting.prevented
    x[13], x[14], x[15], x[16] = setting.naming, setting.first, setting.wins_ties, bent(setting.prize - 1)
    x[17], x[18] = setting.short <= setting.prize, setting.they_short <= setting.prize
    x[19], x[20] = bent(setting.they_short - setting.short), bent(setting.rounds_left)
    x[21], x[22] = setting.short > setting.rounds_left + 1, setting.they_short > setting.rounds_left + 1
    x[23], x[24], x[25], x[26] = now.mine, now.theirs, 2 * now.reach - 1, bent(now.held)
    drawn = hand.their_plays / max(hand.unseen_numbers + hand.unseen_modifiers, 1)
    x[27], x[28] = bent(3 * drawn * now.unseen_above), bent(3 * drawn * now.unseen_level)
    x[29], x[30], x[31] = bent(drawn * hand.unseen_modifiers), bent(hand.modifiers), bent(hand.numbers / 3)
    x[32], x[33], x[34] = bent(hand.plays / 2 - 2), bent(hand.their_plays / 2 - 2), bent(hand.plays - hand.their_plays)
    x[35], x[36], x[37], x[38] = hand.plays == 1, hand.plays == 2, hand.their_plays == 1, hand.their_plays == 2
    x[39] = hand.numbers <= 1
    for effect in range(8):
        x[40 + effect] = hand.effects >> effect & 1


def see_purpose(x: Row, purpose: int, alike: int) -> None:
    x[1 + purpose], x[17] = 1, log(alike) if alike > 1 else 0.0


def see_number(
    x: Row, now: Contest, after: float, meets: bool, number: int, twins: int, above: int, below: int
) -> None:
    """`after` is the entry's height with it. The others in the hand have its number, or its suit and another number."""
    x[18], x[19], x[20], x[21] = after, after > now.theirs, after == now.theirs and after > 0, meets
    x[22], x[23], x[24] = (number - 5.5) / 4.5, abs(number - 5.5) / 2 - 1, twins > 0
    x[25], x[26] = (above == 0) * number / 10, (below == 0) * (11 - number) / 10
    x[27], x[28] = above > 0 and below > 0, meets and after < now.reach


def see_modifier(x: Row, effects: int, copies: int) -> None:
    x[29] = copies > 1
    for effect in range(8):
        x[30 + effect] = effects >> effect & 1


def see_naming(x: Row, then: Contest) -> None:
    x[38], x[39], x[40], x[41] = 2 * then.mine, 2 * then.theirs, 2 * then.reach, then.edge > 0
    x[42], x[43], x[44] = then.mine > then.theirs, min(then.unseen_above, 6) / 3, min(then.unseen_level, 4) / 2
    x[45], x[46] = min(then.held, 4) / 2, min(then.unseen_above + then.unseen_level, 1)


def _height(me: Seated, board: Board, strength: int) -> float:
    wave = board.wave
    adds = wave.summed * (1 if wave.goal == "highest" else -1)
    return height(strength, adds, wave.goal == "number", me.rules.nobody == "nearest")


def _contest(me: Seated, board: Board, unseen: list[str]) -> Contest:
    wave, (edge, mine, _, _) = board.wave, me.chances(board, me.plays)
    theirs = entry(board.tables[1 - me.seat], wave, me.rules).strength
    reach, meeting = theirs + edge // 2, strengths(wave)
    rank = strengths(wave, me.rules.nobody == "nearest")
    ranks = [rank[card] for card in unseen if card in meeting]
    above, level = (
        len(ranks) if wave.summed else sum(r > reach for r in ranks),
        0 if wave.summed else ranks.count(reach),
    )
    mine_, theirs_, reach_ = (_height(me, board, strength) for strength in (mine, theirs, reach))
    return Contest(edge, mine_, theirs_, reach_, sum(card in meeting for card in me.hand), above, level)


def _effects(me: Seated, cards: tuple[str, ...]) -> int:
    does = {effect for card in cards if card not in FACES for effect in me.rules.kinds[card].does}
    return sum(1 << bit for bit, effect in enumerate(EFFECTS) if effect in does)


def _see_card(x: Row, me: Seated, now: Contest, card: str) -> None:
    if card not in FACES:
        see_modifier(x, _effects(me, (card,)), me.hand.count(card))
        return
    rules, (_, wave, tables, _), (number, suit) = me.rules, me.board, FACES[card]
    after = against(entry([*tables[me.seat], card], wave, rules), entry(tables[1 - me.seat], wave, rules), wave, rules)
    others = [FACES[other] for other in me.hand if other in FACES and other != card]
    twins, suited = sum(n == number for n, _ in others), [n for n, its in others if its == suit]
    above, below = sum(n > number for n in suited), sum(n < number for n in suited)
    see_number(x, now, _height(me, me.board, after), card in strengths(wave), number, twins, above, below)


def sight(view: WavesView) -> Sight:
    me, rules = Seated(view), view.rules
    seat, board, reveals = me.seat, me.board, [past for past in view.history if isinstance(past, Revealed)]
    shown = [
        card for past in reveals if past.round == view.round or not rules.reshuffle for card in past.cards.values()
    ]
    unseen = list((Counter(rules.deck) - Counter((*shown, *me.hand))).elements())
    numbers, hidden = (sum(card in FACES for card in cards) for cards in (me.hand, unseen))
    their_plays = rules.plays_left(view.held[1 - seat], view.played[1 - seat]) * me.rival_in
    effects, now = _effects(me, me.hand), _contest(me, board, unseen)
    situation, purposes = imitation.purposes(view)
    seen = Sight([1.0, *blank()[1:]], [blank() for _ in purposes])
    setting = Setting(
        imitation.SITUATIONS.index(situation), board.wave.goal == "number", bool(board.wave.suit), board.wave.summed,
        board.prevented, bool(view.resolving), view.first == seat, me.wins_ties, rules.prize(board.card),
        rules.majority - view.markers[seat], rules.majority - view.markers[1 - seat], rules.rounds - view.round,
    )  # fmt: skip
    hand = Holding(me.plays, their_plays, numbers, len(me.hand) - numbers, effects, hidden, len(unseen) - hidden)
    see_position(seen.position, setting, now, hand)
    for x, option, purpose in zip(seen.moves, view.options, purposes, strict=True):
        see_purpose(x, PURPOSES.index(purpose), purposes.count(purpose))
        if view.resolving:
            see_naming(x, _contest(me, view.resolving[0].apply(board, seat, option), unseen))
        elif option != STOP:
            _see_card(x, me, now, option)
    return seen
