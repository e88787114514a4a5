"""What runs in a visitor's browser. The page keeps each game as JSON, and asks here what a press makes of it."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.core.errors import Illegal
from engine.core.live_game import LiveGame
from engine.core.record import Player
from engine.core.referee import Step
from engine.core.rules import Rules
from engine.games.register import GAMES, game_of
from engine.invitations import codes
from engine.play import moves, screens
from engine.table.teaching import NAMES

VISITOR = 0
"""The visitor's seat. A friend has the next, and bots the rest."""
EPOCH = dt.datetime(1970, 1, 1)


def seated(rules: Rules, friend: bool, bot: str) -> tuple[Player, ...]:
    """Under the names that the lesson gives them."""
    return tuple(Player(NAMES[seat], bot if seat > friend else None) for seat in range(rules.seats))


def dealt(rules: Rules, players: tuple[Player, ...], seed: str = "", weights: Sequence[float] = ()) -> LiveGame:
    return LiveGame(
        live_id=0, way="screen", players=players, tokens=(), seed=seed, session=None, date=EPOCH.date(),
        changed_at=EPOCH, state=game_of(rules).start(rules),
        weights={player.bot: tuple(weights) for player in players if player.bot},
    )  # fmt: skip


def events_of(steps: Sequence[Step]) -> list[str]:
    return [str(value) for step in steps for _, value in sorted(step.values.items())]


def replayed(game: LiveGame, events: Sequence[str]) -> LiveGame:
    """The game after these events, each checked by the referee. The referee says whose they are."""
    read, state, steps, at = game_of(game.rules).read, game.state, list(game.steps), 0
    while at < len(events):
        need = state.need()
        if need is None or len(texts := events[at : at + len(need.seats)]) < len(need.seats):
            raise Illegal("Its moves do not end with a turn of the game.")
        values = {seat: read(game.rules, need.kind, text) for seat, text in zip(need.seats, texts, strict=True)}
        steps.append(need.met(values))
        state, at = state.apply(steps[-1]), at + len(texts)
    return replace(game, steps=tuple(steps), state=state)


class Host:
    """One invitation. `setup` has its id, its bot, and each rule set's keys, words and weights."""

    def __init__(self, setup: str) -> None:
        self.setup = json.loads(setup)
        self.versions = self.setup["versions"]
        self.rules = [GAMES[self.setup["design"]].rules.trusted(version["keys"]) for version in self.versions]
        self._last: tuple[object, LiveGame] | None = None

    def _game(self, kept: Mapping[str, Any]) -> LiveGame:
        if self._last and self._last[0] == (kept["seed"], kept["events"], kept["laid"]):
            return self._last[1]
        rules, weights = self.rules[kept["version"]], self.versions[kept["version"]]["weights"]
        players = seated(rules, kept["friend"], self.setup["bot"])
        game = moves.advanced(replayed(dealt(rules, players, kept["seed"], weights), kept["events"]))
        for seat, text in kept["laid"].items():
            game = moves.commit(game, len(game.steps), int(seat), text)
        return game

    def press(self, request: str) -> str:
        """`holder` is the seat that has the device, and `press` what the board sent, if anything."""
        asked = json.loads(request)
        kept, press, holder = asked["game"], asked["press"] or {}, asked["holder"]
        game = self._game(kept)
        shown = None if kept["friend"] else VISITOR
        if press.get("step") == len(game.steps) and (seat := int(press["seat"])) in moves.waiting(game):
            holder = seat
            if press["act"] == "uncover":
                shown = seat
            else:
                game = moves.commit(game, len(game.steps), seat, press["value"])
                kept["pauses"] += [asked["seconds"]] * (seat == VISITOR)
        kept |= {"events": events_of(game.steps), "laid": {str(s): str(v) for s, v in game.committed.items()}}
        kept["revealed"] = any(VISITOR in step.values and step.turn for step in game.steps)
        self._last, waiting = ((kept["seed"], kept["events"], kept["laid"]), game), moves.waiting(game)
        if waiting and shown is None:
            html = screens.covered(game, holder if holder in waiting else waiting[0])
        else:
            html = screens.for_seat(game, shown or VISITOR)
        answer = {"game": kept, "html": html, "step": len(game.steps), "holder": holder, "over": not waiting}
        return json.dumps(answer)

    def code(self, request: str) -> str:
        said = json.loads(request)
        games = [codes.Played(*(game[field] for field in codes.Played._fields)) for game in said["games"]]
        visit = codes.Visit(
            self.setup["id"], said["visitor"], said["serial"], said["name"], said["preferred"], said["answers"], games
        )
        return json.dumps(codes.sealed(codes.packed(visit, [version["words"] for version in self.versions])))
