"""Bots for The Waves of Fight."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from engine.core.referee import Bot
from engine.waves.cards import FACES, NUMBERS, STOP, SUITS, Wave
from engine.waves.history import View
from engine.waves.scoring import asks_choice, can_change, changed, entry, strengths


class _Chances(NamedTuple):
    """Strengths on one wave: of the bot's entry, its rival's entry, and the best card in its hand."""

    mine: int
    theirs: int
    in_hand: int
    card: str | None

    @property
    def edge(self) -> int:
        """Above 0 if the bot can end up ahead of what the rival has shown."""
        return max(self.mine, self.in_hand) - self.theirs


def _chances(view: View, wave: Wave) -> _Chances:
    assert view.seat is not None
    strength, counts = strengths(wave), view.rules.counts
    in_hand, best = 0, None
    for card in view.hand or ():
        if card in strength and strength[card] > in_hand:
            in_hand, best = strength[card], card
    mine = strength.get(entry(view.tables[view.seat], wave, counts) or "", 0)
    theirs = strength.get(entry(view.tables[1 - view.seat], wave, counts) or "", 0)
    return _Chances(mine, theirs, in_hand, best)


def _promise(view: View, wave: Wave) -> tuple[int, int]:
    chances = _chances(view, wave)
    return chances.edge, chances.mine


def _name(view: View, wave: Wave) -> Any:
    return max(view.options, key=lambda choice: _promise(view, changed(wave, choice)))


def _spare(view: View, keep: Sequence[str | None], rng: Random) -> str:
    """A card that can go: a number card if there is one, since a modifier may yet be of use."""
    cards = [card for card in view.options if card != STOP and card not in keep]
    return str(rng.choice([card for card in cards if card in FACES] or cards or view.options))


def _rescue(view: View, wave: Wave) -> str | None:
    """A modifier worth playing on a wave that the bot cannot win as it stands."""
    if view.prevented:
        return None
    for kind, choices in (("change-suit", SUITS), ("change-value", NUMBERS)):
        if kind in view.options and can_change(kind, wave, view.rules):
            named = choices if asks_choice(kind, wave, view.rules) else (None,)
            if any(_chances(view, changed(wave, choice)).edge > 0 for choice in named):
                return kind
    return "redraw" if "redraw" in view.options else None


def random(view: View, rng: Random) -> Any:
    return rng.choice(view.options)


def greedy(view: View, rng: Random) -> Any:
    assert view.wave is not None
    if view.resolving:
        return _name(view, view.wave)
    chances = _chances(view, view.wave)
    if chances.in_hand > chances.mine:
        return chances.card
    if not chances.mine and not view.prevented and "redraw" in view.options:
        return "redraw"
    return STOP if STOP in view.options else _spare(view, (), rng)


def staller(view: View, rng: Random) -> Any:
    assert view.wave is not None and view.seat is not None
    if view.resolving:
        return _name(view, view.wave)
    chances = _chances(view, view.wave)
    can_wait = view.rules.after_stop == "unlimited" and not view.stopped[1 - view.seat]
    if can_wait and view.held[view.seat] > 2 and chances.in_hand >= chances.mine:
        return _spare(view, (chances.card,), rng)
    if chances.edge <= 0 and (kind := _rescue(view, view.wave)):
        return kind
    return greedy(view, rng)


def tactician(view: View, rng: Random) -> Any:
    assert view.wave is not None and view.seat is not None
    if view.resolving:
        return _name(view, view.wave)
    chances = _chances(view, view.wave)
    if chances.edge <= 0 and (kind := _rescue(view, view.wave)):
        return kind
    if chances.in_hand > chances.mine:
        return chances.card
    rival_in = not view.stopped[1 - view.seat]
    if rival_in and chances.edge > 0 and not view.prevented and "prevent" in view.options:
        return "prevent"
    return STOP if STOP in view.options else _spare(view, (), rng)


BOTS = {
    "random": Bot("Picks evenly among its cards and stopping.", random),
    "greedy": Bot("Plays its best card at once and stops; redraws if it has none.", greedy),
    "staller": Bot("Throws spare cards away so as to play its best one last.", staller),
    "tactician": Bot("Changes a wave that it is losing, and locks one that it is winning.", tactician),
}
