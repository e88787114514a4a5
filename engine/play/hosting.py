"""Starting, changing and ending games in play. Each change is one transaction, stored before it is shown."""

import datetime as dt
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.choosing import Weights
from engine.core.errors import FacedownError
from engine.core.live_game import LiveGame, Way
from engine.core.record import Note, Player, Record
from engine.core.referee import Seat, Step
from engine.core.rules import Rules
from engine.games.register import game_of, scorekeeping_of
from engine.play import moves, seating
from engine.store import live
from engine.store.database import Store
from engine.store.editing import remarks
from engine.store.loading import load_games
from engine.store.names import player_now, playtest_now
from engine.store.saving import add_played
from engine.store.tables import next_id, now

BREAK_SECONDS = 600
"""A longer wait between two moves is a break, and no part of the game's length."""

changes: Counter[int] = Counter()
"""How often this process has changed each game, so that a screen can watch without opening the database."""
rematched: set[tuple[int, str]] = set()
"""The number and seed of each game whose rematch this process has started, for the same purpose."""
taken: set[str] = set()
"""The tokens of the seats that this process has opened."""


def start(
    store: Store,
    rules: Rules,
    way: Way,
    players: Sequence[Player],
    session: str | None = None,
    seed: str | None = None,
    rematch_of: int | None = None,
    weights: Mapping[str, Weights] | None = None,
) -> LiveGame:
    """A game has one rematch, however many of its players ask for it."""
    seated = seating.checked(rules, way, players)
    game = LiveGame(
        live_id=0,
        way=way,
        players=seated,
        tokens=tuple(secrets.token_urlsafe(16) if way == "devices" and not bot else None for _, bot in seated),
        seed=seed or secrets.token_hex(16),
        session=" ".join((session or "").split()) or None,
        date=dt.date.today(),
        changed_at=now(),
        state=game_of(rules).start(rules),
        rematch_of=rematch_of,
        weights=weights or {},
    )
    game = moves.advanced(game)
    with store.write() as con:
        live_id = live.rematch_of(con, rematch_of) if rematch_of else None
        if live_id is None:
            live_id = next_id(con, "live_games", "live_id")
            game = replace(game, live_id=live_id, date=live.evening(con, game.session))
            live.add(con, game)
            if _is_over(game):
                live.update(con, game, _stored(con, replace(game, closed=True), None))
    return load(store, live_id)


def rematch(store: Store, game: LiveGame) -> LiveGame:
    """The same table's next game that is still in play."""
    with store.read() as con:
        renamed = [player._replace(name=player_now(con, player.name)) for player in game.players]
        session = game.session and playtest_now(con, game.session, "name")
    players = renamed if len({name for name, _ in renamed}) == len(renamed) else game.players
    again = start(store, game.rules, game.way, players, session, rematch_of=game.live_id, weights=game.weights)
    if again.closed and again.version:
        return rematch(store, again)
    rematched.add((game.live_id, game.seed))
    return again


def teach(store: Store, game: LiveGame, weights: Mapping[str, Weights]) -> None:
    """The weights stay with the game, so that its bots play all of it, and its rematches, in the same way."""
    change(store, game, lambda game: moves.advanced(replace(game, weights=weights)) if moves.untaught(game) else game)


def load(store: Store, live_id: int) -> LiveGame:
    if (game := store.ask(live.load, live_id)) is None:
        raise FacedownError("There is no such game in play. Choose one from the list, or start a new one.")
    return game


def recorded(store: Store, game: LiveGame) -> Record | None:
    """What a closed game was stored as."""
    return store.ask(load_games, [game.game_id]).get(game.game_id) if game.game_id else None


def seat_of(store: Store, token: str) -> tuple[int, Seat]:
    found = store.ask(live.seat_of, token) if token.isascii() else None
    if found is None:
        raise FacedownError("This link opens no seat. Ask the host for your seat's link, and use all of it.")
    taken.add(token)
    return found


def change(
    store: Store, game: LiveGame, move: Callable[[LiveGame], LiveGame], minutes: float | None = None
) -> LiveGame:
    """Apply `move` to the game as it now stands. Bots think before the database is opened, so nobody waits for them.

    If another screen got there first, `move` is tried again on what that one left.
    """
    while True:
        after = move(game)
        if after is game:
            return load(store, game.live_id)
        moment = now()
        waited = (moment - game.changed_at).total_seconds()
        seconds = game.seconds + (waited if 0 < waited < BREAK_SECONDS and not moves.untaught(game) else 0)
        after = replace(after, version=game.version + 1, changed_at=moment, seconds=seconds)
        with store.write() as con:
            if claimed := live.claim(con, game):
                if _is_over(after):
                    after, minutes = replace(after, closed=True), round(seconds / 60, 2) or None
                after = _stored(con, after, minutes) if after.closed else after
                live.update(con, game, after)
        if claimed:
            changes[game.live_id] += 1
            return after
        game = load(store, game.live_id)


def close(store: Store, game: LiveGame, minutes: float | None = None) -> LiveGame:
    """Add a game to the record as it stands."""
    return change(store, game, lambda game: game if game.closed else replace(game, closed=True), minutes)


def abandon(store: Store, game: LiveGame, shown: Mapping[Seat, Any] | None = None) -> LiveGame:
    return change(store, game, lambda game: moves.abandoned(game, shown or {}))


def add_note(store: Store, game: LiveGame, note: Note) -> None:
    """To the game in play or, if it ended while the note was being written, to its record."""
    game = change(store, game, lambda game: game if game.game_id else moves.noted(game, note))
    if game.game_id:
        with store.write() as con:
            steps = load_games(con, [game.game_id])[game.game_id].steps
            remarks.add_note(con, game.game_id, _placed(note, steps))


def _placed(note: Note, steps: Sequence[Step]) -> Note:
    """A note on a turn that was never finished goes with the game as a whole."""
    return note if note[:2] <= max((step.round, step.turn) for step in steps) else note._replace(round=0, turn=0)


def _is_over(game: LiveGame) -> bool:
    """A scorekeeper's game waits to be saved, so that its last turn can still be undone."""
    return game.way != "scorekeeper" and game.state.need() is None


def _stored(con: Connection, game: LiveGame, minutes: float | None) -> LiveGame:
    design = game_of(game.rules)
    steps = scorekeeping_of(game.rules).kept(game.rules, game.steps)
    if not steps:
        return game
    record = Record(
        label="",
        players=game.players,
        steps=steps,
        state=design.replay(game.rules, steps),
        session=game.session,
        date=game.date,
        minutes=minutes,
        origin="scorekeeper" if game.way == "scorekeeper" else "play",
        notes=[_placed(note, steps) for note in game.notes],
        seconds=game.took,
    )
    return replace(game, game_id=add_played(con, record))
