"""From one position of a game in play to the next. Nothing here touches the database."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine.core.choosing import LEARNER, TABLE_BOT
from engine.core.errors import FacedownError, Illegal
from engine.core.live_game import LiveGame
from engine.core.record import Moment, Note
from engine.core.referee import TABLE, Need, Seat, Step
from engine.core.words import quoted
from engine.games.register import game_of, scorekeeping_of

MOST_NOTE = 2000


def spelled(value: object) -> str:
    """How a screen names a value. One that nobody knows is empty."""
    return "" if value is None else str(value)


def _rng(game: LiveGame, seat: Seat) -> Random:
    """The same draw however often a step is worked out, and nothing to learn from one draw about another."""
    return Random(f"{game.seed}/{len(game.steps)}/{seat}")


def asked(game: LiveGame) -> Need | None:
    """The step that waits for people."""
    if game.closed:
        return None
    need = game.state.need()
    if (
        need is None
        and game.way == "scorekeeper"
        and (shown := scorekeeping_of(game.rules).shown_at_end(game.state, game.steps))
    ):
        need = shown[0]
    return need


def waiting(game: LiveGame) -> list[Seat]:
    """The people who have yet to commit. At a real table that may be TABLE, for a card that is turned."""
    need = asked(game)
    seats = need.seats if need else ()
    return [seat for seat in seats if seat not in game.committed and (seat == TABLE or not game.players[seat].bot)]


def options(game: LiveGame, seat: Seat) -> Sequence[Any]:
    """What a seat may commit. At a real table, that leaves out what the cards entered so far make impossible."""
    need = asked(game)
    if need is None or seat not in need.seats:
        return ()
    if game.way != "scorekeeper":
        return game.state.options(seat)
    shown = None if game.state.need() else scorekeeping_of(game.rules).shown_at_end(game.state, game.steps)
    values: Sequence[Any] = shown[1] if shown else game.state.options(seat)
    if need.chance and seat != TABLE:
        values = (*values, None)  # what a player was dealt may stay unknown
    others = {**(dict.fromkeys(need.seats) if need.chance else {}), **game.committed}
    if len({*others, seat}) < len(need.seats):
        return list(values)
    return [value for value in values if _legal(game, need.met({**others, seat: value}))]


def _legal(game: LiveGame, step: Step) -> bool:
    try:
        game.state.apply(step)
    except Illegal:
        return False
    return True


def _taken(game: LiveGame, step: Step) -> LiveGame:
    return replace(game, steps=(*game.steps, step), state=game.state.apply(step), pending=None)


def untaught(game: LiveGame) -> set[str]:
    """The kinds of bot that must learn before the game can go on."""
    return set() if game.closed else {LEARNER, TABLE_BOT} & {bot for _, bot in game.players} - set(game.weights)


def thought_ahead(game: LiveGame) -> LiveGame:
    """With the bots' moves laid face down. They are the same whenever they are made, so they need not be stored."""
    need = asked(game)
    if need is None or need.chance:
        return game
    chosen = {
        seat: game_of(game.rules).bot(bot, game.weights.get(bot, ())).choose(game.state.view(seat), _rng(game, seat))
        for seat in need.seats
        if (bot := game.players[seat].bot) and seat not in game.committed
    }
    return replace(game, pending=need.met({**game.committed, **chosen})) if chosen else game


def _next_step(game: LiveGame) -> Step | None:
    need, state = asked(game), game.state
    if need is None or untaught(game):
        return None
    if need.chance and game.way != "scorekeeper":
        return state.deal(_rng(game, TABLE))
    if waiting(game):
        return scorekeeping_of(game.rules).unseen(state) if game.way == "scorekeeper" else None
    return need.met(dict(sorted(thought_ahead(game).committed.items())))


def advanced(game: LiveGame) -> LiveGame:
    """Deal, let the bots move and reveal, until a person is needed or the game is over."""
    while step := _next_step(game):
        game = _taken(game, step)
    return game


def commit(game: LiveGame, step: int, seat: Seat, text: str, seconds: float | None = None) -> LiveGame:
    """Lay a seat's move face down for the step with this number. A late or second press changes nothing.

    Only a scorekeeper may change a move that is not yet revealed.
    """
    need = asked(game)
    may_change = game.way == "scorekeeper" and seat in game.committed
    if need is None or step != len(game.steps) or not (may_change or seat in waiting(game)):
        return game
    by_text = {spelled(value): value for value in options(game, seat)}
    if text not in by_text:
        raise FacedownError(f"{quoted(text)} cannot be played now. Choose one of the cards that are offered.")
    took = {} if seconds is None else {Moment(need.kind, need.round, need.turn, seat): round(seconds, 2)}
    return advanced(
        replace(game, pending=need.met({**game.committed, seat: by_text[text]}), took={**game.took, **took})
    )


def _entered(game: LiveGame) -> int:
    """How many steps there are up to the last that the scorekeeper entered; the unseen ones have no values."""
    steps = game.steps
    if steps and game.state.need() is None:
        return len(steps)
    return max((at for at, step in enumerate(steps, 1) if any(v is not None for v in step.values.values())), default=0)


def can_undo(game: LiveGame) -> bool:
    return game.way == "scorekeeper" and not game.closed and bool(game.pending or _entered(game))


def undo(game: LiveGame) -> LiveGame:
    """Take back a half-entered turn, or else the last card or reveal."""
    if not can_undo(game):
        return game
    if game.pending:
        return replace(game, pending=None)
    whole = _entered(game)
    before = game_of(game.rules).replay(game.rules, game.steps[:whole])
    # A round played after the game was decided goes first, before the turn that decided it.
    steps = game.steps[: whole if whole < len(game.steps) and before.need() is None else whole - 1]
    return replace(game, steps=steps, state=game_of(game.rules).replay(game.rules, steps))


def can_play_on(game: LiveGame) -> bool:
    over = game.way == "scorekeeper" and not game.closed and asked(game) is None
    return over and scorekeeping_of(game.rules).extra_round(game.state) is not None


def play_on(game: LiveGame) -> LiveGame:
    """Deal a round that the real table plays although the game is decided."""
    deal = scorekeeping_of(game.rules).extra_round(game.state) if can_play_on(game) else None
    return _taken(game, deal) if deal else game


def still_hidden(game: LiveGame) -> tuple[Need, Sequence[str]] | None:
    """What the players of a real game would turn over if it stopped now, with all that it could be."""
    if game.way != "scorekeeper" or game.closed:
        return None
    keeping = scorekeeping_of(game.rules)
    return keeping.shown_at_end(game.state, game.steps) if keeping.kept(game.rules, game.steps) else None


def abandoned(game: LiveGame, shown: Mapping[Seat, Any]) -> LiveGame:
    """Closed with its whole turns, and with what was turned over. It has no winner, so a deciding turn is left out."""
    if game.closed:
        return game
    if hidden := still_hidden(game):
        step = hidden[0].met({**dict.fromkeys(hidden[0].seats), **shown})
        if not _legal(game, step):
            raise FacedownError(
                f"Two players have the same {step.kind}, or one does not fit what was played. Change it, or clear it."
            )
        game = _taken(game, step)
    design = game_of(game.rules)
    steps = scorekeeping_of(game.rules).kept(game.rules, game.steps)
    while (state := design.replay(game.rules, steps)).outcome().finished:
        steps = scorekeeping_of(game.rules).kept(game.rules, steps[:-1])
    return replace(game, steps=tuple(steps), state=state, pending=None, closed=True)


def turns(game: LiveGame) -> list[tuple[int, int]]:
    """The round and turn of each turn so far, the one in hand included."""
    need = game.state.need()
    moments = [(step.round, step.turn) for step in game.steps] + ([(need.round, need.turn)] if need else [])
    return [moment for moment in dict.fromkeys(moments) if moment[1]]


def noted(game: LiveGame, note: Note) -> LiveGame:
    """Round 0 stands for the whole game."""
    text = note.text.encode(errors="replace").decode().strip()
    if not text or len(text) > MOST_NOTE:
        raise FacedownError(f"A note needs 1 to {MOST_NOTE:,} characters.")
    if game.closed:
        raise FacedownError("This game was abandoned before its first reveal, so it has no record to take the note.")
    return replace(game, notes=(*game.notes, note._replace(text=text)))
