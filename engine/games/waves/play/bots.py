"""Bots for The Waves of Fight."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.core.referee import Bot
from engine.games.waves.rules.cards import FACES, NUMBERS, STOP, SUITS, Wave
from engine.games.waves.rules.history import WavesView
from engine.games.waves.rules.scoring import asks_choice, can_change, changed, entry_strengths, strengths

KEPT_BACK = 2
"""How many number cards the staller does not throw away: its best, and one for a changed wave."""


def _chances(view: WavesView, wave: Wave) -> tuple[int, int, str | None]:
    """On one wave: how far ahead of the rival's entry the bot can get, the strength of its own entry,
    and the best card in its hand if that would improve on it."""
    assert view.seat is not None
    entries, strength = entry_strengths(view.tables, wave, view.rules.counts), strengths(wave)
    best = mine = entries[view.seat]
    better = None
    for card in view.hand or ():
        if card in strength and strength[card] > best:
            best, better = strength[card], card
    return best - entries[1 - view.seat], mine, better


def _worth_naming(view: WavesView, kind: str) -> Sequence[Any]:
    """The suits or numbers that the bot has a card of."""
    assert view.seat is not None
    part, every = (1, SUITS) if kind == "change-suit" else (0, NUMBERS)
    held = {FACES[card][part] for card in (*view.tables[view.seat], *(view.hand or ())) if card in FACES}
    return [choice for choice in every if choice in held] or every


def _name(view: WavesView, wave: Wave, kind: str) -> Any:
    return max(_worth_naming(view, kind), key=lambda choice: _chances(view, changed(wave, choice))[:2])


def _spare(view: WavesView, rng: Random) -> Any:
    """Stop if it may. If not, a number card goes first, since a modifier may yet be of use."""
    if STOP in view.options:
        return STOP
    return rng.choice([card for card in view.options if card in FACES] or view.options)


def _rescue(view: WavesView, wave: Wave) -> str | None:
    """A modifier worth playing on a wave that the bot cannot win as it stands."""
    for kind in ("change-suit", "change-value"):
        if kind in view.options and can_change(kind, wave, view.rules):
            for choice in _worth_naming(view, kind) if asks_choice(kind, wave, view.rules) else (None,):
                if _chances(view, changed(wave, choice))[0] > 0:
                    return kind
    return "redraw" if "redraw" in view.options else None


def random(view: WavesView, rng: Random) -> Any:
    return rng.choice(view.options)


def greedy(view: WavesView, rng: Random) -> Any:
    assert view.wave is not None
    if view.resolving:
        return _name(view, view.wave, view.resolving[1])
    _, mine, better = _chances(view, view.wave)
    if better:
        return better
    return "redraw" if not mine and not view.prevented and "redraw" in view.options else _spare(view, rng)


def tactician(view: WavesView, rng: Random) -> Any:
    assert view.wave is not None and view.seat is not None
    if view.resolving:
        return _name(view, view.wave, view.resolving[1])
    edge, _, better = _chances(view, view.wave)
    if edge <= 0 and not view.prevented and (kind := _rescue(view, view.wave)):
        return kind
    if better:
        return better
    if edge > 0 and not view.prevented and not view.stopped[1 - view.seat] and "prevent" in view.options:
        return "prevent"
    return _spare(view, rng)


def staller(view: WavesView, rng: Random) -> Any:
    assert view.wave is not None and view.seat is not None
    if not view.resolving and not view.stopped[1 - view.seat]:
        numbers = [card for card in view.options if card in FACES]
        if len(numbers) > KEPT_BACK:
            strength = strengths(view.wave)
            useless = [card for card in numbers if card not in strength]
            return useless[0] if useless else min(numbers, key=strength.__getitem__)
    return tactician(view, rng)


BOTS = {
    "random": Bot("Picks evenly among its cards and stopping.", random),
    "greedy": Bot("Plays its best card at once and stops; redraws if it has none.", greedy),
    "staller": Bot("A tactician that first throws spare cards away, waiting for its opponent to stop.", staller),
    "tactician": Bot("Changes a wave that it is losing, and locks one that it is winning.", tactician),
}
