"""What the table bot sees in a move of Waves: its purpose, in the situation that its player is in.

Neither names a card, a wave or a key, so that what was learnt carries over to other rules.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, product
from math import log
from random import Random
from typing import NamedTuple, cast

from engine.core.choosing import Features, Move, Prior, Stint
from engine.core.record import Record
from engine.core.referee import Seat
from engine.games.waves.play.bots import KEPT_BACK, Seated
from engine.games.waves.rules.cards import FACES, STOP
from engine.games.waves.rules.history import WavesView
from engine.games.waves.rules.keys import Modifier, WavesRules
from engine.games.waves.rules.scoring import against, entry, strengths

PURPOSES = {
    "stop": 1.0,
    "best": 3.0,  # the number card that improves its player's entry most
    "better": 0.5,  # another that meets the wave and improves on it
    "spare": -1.0,  # one that costs nothing that a better card would not bring back
    "spoil": -3.0,  # one that leaves a worse entry for good
    "blocked": -3.0,
    "idle": -2.5,  # a modifier that would change nothing
    "gamble": -0.5,  # one that turns a new wave
    "rescue": 1.5,  # one after which a lost wave can be won
    "lock": -0.5,
    "change": -1.0,
    "harm": -2.5,  # one after which a wave that could be won cannot
}
"""Each with its usual weight."""
NAMINGS = {"name best": 3.0, "name held": 0.5, "name other": -1.0, "name same": -2.0}
"""For a suit or number: the one that does its player most good, one that they have a card of, or the one in force."""
PROSPECTS = ("ahead", "can win", "can tie", "beaten", "no card")
STAGES = ("opening", "rival in", "rival out")
_USUAL = {"stop, ahead": 1.0, "stop, can win": -1.0, "gamble, ahead": -2.0, "gamble, beaten": 1.5}
_USUAL |= {"gamble, no card": 2.0, "lock, ahead": 1.5, "stop, rival out": 0.5}


class Situation(NamedTuple):
    """With `plenty`, the rival is still in and the player has number cards and plays to spare."""

    prospect: str
    stage: str
    plenty: bool

    def spreads(self) -> dict[str, float]:
        """The names by which a purpose's weight depends on it. The finer one is, the less it is expected to matter."""
        spare = {"plenty": 1.5, f"plenty, {self.prospect}": 0.7} if self.plenty else {}
        return {self.prospect: 1.5, self.stage: 1.2, f"{self.prospect}, {self.stage}": 0.7, **spare}


SITUATIONS = tuple(Situation(*parts) for parts in product(PROSPECTS, STAGES, (False, True)))
PRIORS = {
    **{purpose: Prior(usual, 1.5) for purpose, usual in (PURPOSES | NAMINGS).items()},
    "alike": Prior(-0.5, 0.5),
    **{
        f"{purpose}, {name}": Prior(_USUAL.get(f"{purpose}, {name}", 0), spread)
        for purpose in PURPOSES
        for situation in SITUATIONS
        for name, spread in situation.spreads().items()
    },
}


@cache
def features_of(purpose: str, situation: Situation, alike: int = 1) -> Features:
    """`alike` moves share the purpose. With a weight of -1 for that, a purpose is chosen first and then a card."""
    finer = [f"{purpose}, {name}" for name in situation.spreads() if purpose in PURPOSES]
    return {purpose: 1, **dict.fromkeys(finer, 1), "alike": log(alike)}


def features(view: WavesView) -> list[Features]:
    situation, found = purposes(view)
    return [features_of(purpose, situation, found.count(purpose)) for purpose in found]


def purposes(view: WavesView) -> tuple[Situation, list[str]]:
    me = Seated(view)
    edge, strength, meets, better = me.chances(me.board, me.plays)
    theirs = entry(me.board.tables[1 - me.seat], me.board.wave, me.rules).strength
    if 2 * (strength - theirs) + (me.wins_ties and strength > 0) > 0:
        prospect = "ahead"
    elif edge > 0:
        prospect = "can win"
    elif meets or better in strengths(me.board.wave):
        prospect = "beaten" if edge else "can tie"
    else:
        prospect = "no card"
    stage = "opening" if STOP not in view.options else "rival in" if me.rival_in else "rival out"
    plenty = me.rival_in and min(sum(card in FACES for card in me.hand), me.plays) > KEPT_BACK
    situation = Situation(prospect, stage, plenty)
    if view.resolving:
        return situation, _namings(me, view)
    return situation, [
        "stop" if card == STOP
        else _of_number(me, card, strength, better) if card in FACES
        else _of_modifier(me, me.rules.kinds[card], edge)
        for card in view.options
    ]  # fmt: skip


def _of_number(me: Seated, card: str, strength: int, better: str | None) -> str:
    table, wave = me.board.tables[me.seat], me.board.wave
    theirs = entry(me.board.tables[1 - me.seat], wave, me.rules)
    after, best = (against(entry([*table, c], wave, me.rules), theirs, wave, me.rules) for c in (card, better or card))
    if better and after > strength:
        if after == best:
            return "best"
        if card in strengths(wave):
            return "better"
    return "spoil" if after < strength and (wave.summed or not better) else "spare"


def _of_modifier(me: Seated, kind: Modifier, edge: int) -> str:
    if kind.blocked(me.board):
        return "blocked"
    if "redraw" in kind.does:
        return "gamble"
    if all(effect.idle(me.board, me.seat, me.rules.wide) for effect in kind.effects):
        return "idle"
    wins = any(me.chances(after, me.plays - 1).edge > 0 for after in me.outcomes(me.board, kind.effects).values())
    if wins != (edge > 0):
        return "rescue" if wins else "harm"
    return "lock" if "prevent" in kind.does else "change"


def _namings(me: Seated, view: WavesView) -> list[str]:
    best, wave = me.name(view.resolving), me.board.wave
    held = {part for card in (*me.board.tables[me.seat], *me.hand) for part in FACES.get(card, ())}
    return [
        "name same" if choice in (wave.suit, wave.number)
        else "name best" if choice == best
        else "name held" if choice in held
        else "name other"
        for choice in view.options
    ]  # fmt: skip


def stints(record: Record, seat: Seat, moves: Sequence[Move], guesses: int, rng: Random) -> Iterator[Stint]:
    """A stint is a round. A hand that nobody wrote down is the cards played from it, and others that were not seen."""
    for round_, same in groupby(moves, lambda move: move.view.round):
        made = list(same)
        if made[0].view.hand is not None:
            yield [made]
            continue
        played, unseen = _cards_seen(record, seat, round_)
        rest = made[0].view.held[seat] - len([card for turn, card in played if turn > made[0].view.turn])
        if rest <= len(unseen):
            yield [_holding(made, played, rng.sample(unseen, rest)) for _ in range(guesses)]


def _cards_seen(record: Record, seat: Seat, round_: int) -> tuple[list[tuple[int, str]], list[str]]:
    """The turn and card of each of a seat's plays in a round, and the cards that may have stayed in its hand."""
    rules = cast(WavesRules, record.rules)
    played, unseen = [], Counter(rules.deck)
    for kind, when, turn, values in record.steps:
        later_too = rules.keep_hand and when > round_
        if kind == "play" and (when == round_ or not (rules.reshuffle or later_too)):
            unseen.subtract(values.values())
            if when == round_ and values.get(seat, STOP) != STOP:
                played.append((turn, values[seat]))
    return played, list(unseen.elements())


def _holding(moves: Sequence[Move], played: Sequence[tuple[int, str]], rest: Sequence[str]) -> list[Move]:
    found = []
    for view, chosen in moves:
        hand = tuple(sorted([*rest, *(card for turn, card in played if turn > view.turn)]))
        options = view.options if view.resolving else (*dict.fromkeys(hand), *[STOP] * (STOP in view.options))
        found.append(Move(view._replace(hand=hand, options=options), chosen))
    return found
