"""Bots for The Waves of Fight."""

from random import Random
from typing import Any

from engine.core.referee import Bot
from engine.games.waves.rules.cards import FACES, STOP
from engine.games.waves.rules.effects import Board, CardEffect
from engine.games.waves.rules.history import WavesView
from engine.games.waves.rules.scoring import entry_strengths, strengths

KEPT_BACK = 2
"""How many number cards the staller does not throw away: its best, and one for a changed wave."""


def _chances(view: WavesView, board: Board) -> tuple[int, int, str | None]:
    """On one wave: how far ahead of the rival's entry the bot can get, the strength of its own entry,
    and the best card in its hand if that would improve on it."""
    assert view.seat is not None
    entries, strength = entry_strengths(board, view.rules.counts), strengths(board.wave)
    best = mine = entries[view.seat]
    better = None
    for card in view.hand or ():
        if card in strength and strength[card] > best:
            best, better = strength[card], card
    return best - entries[1 - view.seat], mine, better


def _outcomes(view: WavesView, board: Board, effect: CardEffect) -> dict[Any, Board]:
    """What an effect would make of the board, by each suit or number that the bot has a card of."""
    assert view.seat is not None
    if effect.idle(board, view.seat, view.rules.wide):
        return {}
    held = {part for card in (*board.tables[view.seat], *(view.hand or ())) for part in FACES.get(card, ())}
    choices = [choice for choice in effect.options if choice in held] or effect.options
    return {choice: effect.apply(board, view.seat, choice) for choice in (choices if effect.asks(board) else [None])}


def _name(view: WavesView, board: Board) -> Any:
    outcomes = _outcomes(view, board, view.resolving[0])
    return max(outcomes, key=lambda choice: _chances(view, outcomes[choice])[:2])


def _spare(view: WavesView, rng: Random) -> Any:
    """Stop if it may. If not, a number card goes first, since a modifier may yet be of use."""
    if STOP in view.options:
        return STOP
    return rng.choice([card for card in view.options if card in FACES] or view.options)


def _rescue(view: WavesView, board: Board) -> str | None:
    """A modifier worth playing on a wave that the bot cannot win as it stands."""
    for kind in ("change-suit", "change-value"):
        outcomes = _outcomes(view, board, view.rules.kinds[kind].effects[0]) if kind in view.options else {}
        if any(_chances(view, after)[0] > 0 for after in outcomes.values()):
            return kind
    return "redraw" if "redraw" in view.options else None


def random(view: WavesView, rng: Random) -> Any:
    return rng.choice(view.options)


def greedy(view: WavesView, rng: Random) -> Any:
    assert view.board is not None
    if view.resolving:
        return _name(view, view.board)
    _, mine, better = _chances(view, view.board)
    if better:
        return better
    return "redraw" if not mine and not view.board.prevented and "redraw" in view.options else _spare(view, rng)


def tactician(view: WavesView, rng: Random) -> Any:
    assert view.board is not None and view.seat is not None
    if view.resolving:
        return _name(view, view.board)
    edge, _, better = _chances(view, view.board)
    if edge <= 0 and not view.board.prevented and (kind := _rescue(view, view.board)):
        return kind
    if better:
        return better
    if edge > 0 and not view.board.prevented and not view.stopped[1 - view.seat] and "prevent" in view.options:
        return "prevent"
    return _spare(view, rng)


def staller(view: WavesView, rng: Random) -> Any:
    assert view.board is not None and view.seat is not None
    if not view.resolving and not view.stopped[1 - view.seat]:
        numbers = [card for card in view.options if card in FACES]
        if len(numbers) > KEPT_BACK:
            strength = strengths(view.board.wave)
            useless = [card for card in numbers if card not in strength]
            return useless[0] if useless else min(numbers, key=strength.__getitem__)
    return tactician(view, rng)


BOTS = {
    "random": Bot("Picks evenly among its cards and stopping.", random),
    "greedy": Bot("Plays its best card at once and stops; redraws if it has none.", greedy),
    "staller": Bot("A tactician that first throws spare cards away, waiting for its opponent to stop.", staller),
    "tactician": Bot("Changes a wave that it is losing, and locks one that it is winning.", tactician),
}
