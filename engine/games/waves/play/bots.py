"""Bots for The Waves of Fight."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from engine.core.referee import Bot, Seat
from engine.games.waves.rules.cards import FACES, STOP
from engine.games.waves.rules.effects import Board, CardEffect
from engine.games.waves.rules.history import WavesView
from engine.games.waves.rules.keys import Modifier
from engine.games.waves.rules.scoring import Race, against, entry, favoured, strengths

KEPT_BACK = 2
"""How many number cards, and plays, the staller does not throw away: for its best, and for a changed wave."""


class _Chances(NamedTuple):
    """`edge` is above 0 if the bot can beat the rival's entry. `better` is the best card that improves on its own."""

    edge: int
    strength: int
    meets: bool
    better: str | None


class Seated:
    """What a bot makes of its view."""

    def __init__(self, view: WavesView) -> None:
        assert view.seat is not None and view.board is not None
        self.seat: Seat = view.seat
        self.rules, self.board, self.hand = view.rules, view.board, view.hand or ()
        self.plays = view.rules.plays_left(view.held[view.seat], view.played[view.seat])
        self.rival_in = not view.stopped[1 - view.seat]
        self.wins_ties = favoured(view.rules, Race(view.first, view.markers, view.played))[1] == view.seat
        self.held = [kind for name, kind in reversed(view.rules.kinds.items()) if name in self.hand]
        self.free = [kind for kind in self.held if not kind.instant and not kind.blocked(view.board)]

    def chances(self, board: Board, plays: int) -> _Chances:
        rules, wave, table = self.rules, board.wave, board.tables[self.seat]
        mine, theirs = entry(table, wave, rules), entry(board.tables[1 - self.seat], wave, rules)

        def after(*laid: str) -> int:
            return against(entry([*table, *laid], wave, rules), theirs, wave, rules)

        rank = strengths(wave, rules.nobody == "nearest" and not wave.summed)
        order = after if rules.wrap and not wave.summed else rank.__getitem__
        cards = sorted([card for card in self.hand if card in rank], key=order, reverse=True)
        now = best = against(mine, theirs, wave, rules)
        if cards and plays:
            best = max(now, after(*cards[: plays if wave.summed and wave.goal == "highest" else 1]))
        edge = 2 * (best - theirs.strength) + (self.wins_ties and best > 0)
        enough = wave.summed and not self.rival_in and now > theirs.strength
        return _Chances(edge, now, mine.meets, cards[0] if best > now and not enough else None)

    def outcomes(self, board: Board, effects: Sequence[CardEffect]) -> dict[Any, Board]:
        """What effects would make of a board, up to any new wave, by each suit or number that the bot has a card of."""
        found: dict[Any, Board] = {None: board}
        for effect in effects:
            if effect.wants == "wave":
                break
            for named, now in list(found.items()):
                if effect.idle(now, self.seat, self.rules.wide):
                    continue
                if effect.asks(now):
                    held = {part for card in (*now.tables[self.seat], *self.hand) for part in FACES.get(card, ())}
                    choices = [choice for choice in effect.options if choice in held] or effect.options
                    found = {choice: effect.apply(now, self.seat, choice) for choice in choices}
                else:
                    found[named] = effect.apply(now, self.seat, None)
        return found

    def name(self, effects: Sequence[CardEffect]) -> Any:
        found = self.outcomes(self.board, effects)
        return max(found, key=lambda choice: self.chances(found[choice], self.plays)[:2])

    def winning(self, board: Board, kinds: Sequence[Modifier], plays: int) -> str | None:
        """The first of these modifiers after which the bot can win, with no luck needed."""
        for kind in kinds:
            if "redraw" not in kind.does and any(
                self.chances(after, plays - 1).edge > 0 for after in self.outcomes(board, kind.effects).values()
            ):
                return kind.name
        return None

    def rescue(self) -> str | None:
        """A modifier worth playing on a wave that the bot cannot win as it stands."""
        if found := self.winning(self.board, self.free, self.plays) or _gamble(self.free):
            return found
        key = next((kind.name for kind in self.free if "prevent" not in kind.does), None)
        blocked = [kind for kind in self.held if kind.blocked(self.board)]
        unlocked = self.board._replace(prevented=False)
        useful = key and self.plays > 1 and (_gamble(blocked) or self.winning(unlocked, blocked, self.plays - 1))
        return key if useful else None

    def lock(self) -> str | None:
        if "prevent" in self.hand:
            return "prevent"
        return self.winning(self.board, [kind for kind in self.free if "prevent" in kind.does], self.plays)


def _gamble(kinds: Sequence[Modifier]) -> str | None:
    return next((kind.name for kind in kinds if "redraw" in kind.does), None)


def _spare(view: WavesView, rng: Random) -> Any:
    """Stop if it may. If not, a number card goes first, since a modifier may yet be of use."""
    if STOP in view.options:
        return STOP
    return rng.choice([card for card in view.options if card in FACES] or view.options)


def random(view: WavesView, rng: Random) -> Any:
    return rng.choice(view.options)


def greedy(view: WavesView, rng: Random) -> Any:
    me = Seated(view)
    if view.resolving:
        return me.name(view.resolving)
    chances = me.chances(me.board, me.plays)
    return chances.better or (None if chances.meets else _gamble(me.free)) or _spare(view, rng)


def tactician(view: WavesView, rng: Random) -> Any:
    me = Seated(view)
    if view.resolving:
        return me.name(view.resolving)
    edge, _, _, better = me.chances(me.board, me.plays)
    if edge <= 0:
        return me.rescue() or better or _spare(view, rng)
    return better or (me.lock() if me.rival_in and not me.board.prevented else None) or _spare(view, rng)


def staller(view: WavesView, rng: Random) -> Any:
    """On a sum wave no card can be thrown away, since all of them count."""
    assert view.board is not None and view.seat is not None
    rules, wave = view.rules, view.board.wave
    if not view.resolving and not view.stopped[1 - view.seat] and not wave.summed:
        numbers = [card for card in view.options if card in FACES]
        if rules.plays_left(len(numbers), view.played[view.seat]) > KEPT_BACK:
            rank = strengths(wave, rules.nobody == "nearest")
            return min(numbers, key=lambda card: rank.get(card, 0))
    return tactician(view, rng)


BOTS = {
    "random": Bot("Picks evenly among its cards and stopping.", random),
    "greedy": Bot("Plays its best card at once and stops; redraws if it has none.", greedy),
    "staller": Bot("Throws spare cards away until its opponent stops, then changes or wins the wave.", staller),
    "tactician": Bot("Changes a wave that it is losing, and locks one that it is winning.", tactician),
}
