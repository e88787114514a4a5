"""A game while it is being played."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.core.choosing import Weights
from engine.core.record import Moment, Note, Player
from engine.core.referee import Seat, State, Step
from engine.core.rules import Rules

Way = Literal["screen", "devices", "scorekeeper"]


@dataclass(frozen=True, kw_only=True)
class LiveGame:
    """All of a game in play, secrets included. `pending` is the next step, as far as seats have committed to it."""

    live_id: int
    way: Way
    players: tuple[Player, ...]
    tokens: tuple[str | None, ...] = field(repr=False)
    seed: str = field(repr=False)
    session: str | None
    date: dt.date
    changed_at: dt.datetime
    state: State = field(repr=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)
    pending: Step | None = field(default=None, repr=False)
    took: Mapping[Moment, float] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    version: int = 0
    seconds: float = 0
    closed: bool = False
    game_id: int | None = None
    rematch_of: int | None = None
    weights: Mapping[str, Weights] = field(default_factory=dict, repr=False)
    """What each kind of bot that learns has learnt."""

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def committed(self) -> Mapping[Seat, Any]:
        return self.pending.values if self.pending else {}
