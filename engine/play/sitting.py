"""One browser's place at a game in play: what it may see, and what its presses do."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any

from engine.core.errors import FacedownError
from engine.core.live_game import LiveGame
from engine.core.referee import Seat
from engine.play import hosting, moves, screens
from engine.store.database import Store

_TRUSTED_SECONDS = 5
"""How long a game is shown from memory. After that it is read again, in case another program changed it."""


class Sitting:
    """`own` is the seat that a link opened. Without one this is the host's screen."""

    def __init__(self, store: Store, live_id: int, own: Seat | None = None) -> None:
        self.store, self.live_id, self.own = store, live_id, own
        self.answered: object = None
        self.problem = ""
        self._holder: Seat | None = None
        self._uncovered: tuple[int, Seat] | None = None
        self._shown: dict[tuple[int, Seat], float] = {}
        self._changes = hosting.changes[live_id]
        self.game, self._read_at = hosting.load(store, live_id), time.monotonic()

    def refresh(self) -> None:
        changes = hosting.changes[self.live_id]
        if changes != self._changes or time.monotonic() > self._read_at + _TRUSTED_SECONDS:
            stored = hosting.load(self.store, self.live_id)
            self._changes, self._read_at = changes, time.monotonic()
            if (stored.seed, stored.version) != (self.game.seed, self.game.version):
                self.game = stored

    def cover(self) -> None:
        """Whoever comes back to the screen may not be the player who left it."""
        self._uncovered = None

    def think_ahead(self) -> None:
        """Once the table is on screen, the bots choose while the people do."""
        game = self.game
        thought = moves.thought_ahead(game)
        # A rerun of the whole page has a thread of its own, and may have moved on meanwhile.
        if self.game is game:
            self.game = thought

    def change(self, move: Callable[[LiveGame], LiveGame]) -> None:
        before, known = self.game, hosting.changes[self.live_id]
        self.game = hosting.change(self.store, before, move)
        # If this was the only change, the game in hand is the latest and need not be read back.
        if self.game.version == before.version + 1 and known == self._changes:
            self._changes, self._read_at = known + 1, time.monotonic()

    @property
    def _people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.game.players) if not player.bot]

    @property
    def _next(self) -> Seat:
        """Whoever has the screen goes first, which halves the passing."""
        waiting = moves.waiting(self.game)
        return self._holder if self._holder in waiting else waiting[0]

    @property
    def seat(self) -> Seat | None:
        """The seat whose secrets this screen shows now."""
        if self.game.way != "screen":
            return self.own
        if len(self._people) == 1:
            return self._people[0]
        seat = self._uncovered[1] if self._uncovered and self._uncovered[0] == len(self.game.steps) else None
        return seat if seat in moves.waiting(self.game) else None

    def html(self) -> str:
        game, seat = self.game, self.seat
        if game.closed:
            return screens.ending(record) if (record := hosting.recorded(self.store, game)) else ""
        if game.way == "scorekeeper":
            return screens.for_scorekeeper(game)
        if seat is None:
            return screens.covered(game, self._next) if game.way == "screen" else screens.for_onlooker(game)
        self._shown.setdefault((len(game.steps), seat), time.monotonic())
        return screens.for_seat(game, seat)

    def press(self, press: Mapping[str, Any]) -> None:
        """Act on a button. What the browser says is only ever a request: the seat comes from this sitting."""
        if press.get("id") == self.answered:
            return
        self.answered, self.problem = press.get("id"), ""
        try:
            self._act(press)
        except FacedownError as error:
            self.problem = f"That was not played. {error}"

    def _act(self, press: Mapping[str, Any]) -> None:
        act, step, version = press.get("act"), press.get("step"), press.get("version")
        need = moves.asked(self.game)
        named = next((seat for seat in (need.seats if need else ()) if str(seat) == press.get("seat")), None)
        if act in ("undo", "play-on"):
            move = moves.undo if act == "undo" else moves.play_on
            self.change(lambda game: move(game) if game.version == version else game)
        elif named is None or not isinstance(step, int):
            return
        elif act == "uncover" and self.game.way == "screen":
            self._uncovered, self._holder = (step, named), named
        elif act == "move" and (self.game.way == "scorekeeper" or named == self.seat):
            took = time.monotonic() - self._shown.get((step, named), -math.inf)
            seconds = took if took < hosting.BREAK_SECONDS else None
            self.change(lambda game: moves.commit(game, step, named, str(press.get("value")), seconds))
