"""The games that Facedown knows. A new game's folder is registered here."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from engine.core.errors import FacedownError
from engine.core.referee import State
from engine.core.rules import Rules
from engine.games.auction import AUCTION
from engine.games.freeform import FREEFORM
from engine.games.game import AnyGame, Game
from engine.games.waves import WAVES

if TYPE_CHECKING:
    from engine.games.game_interface import Scorekeeping, Simulator, Studies, Tabletop

Part = TypeVar("Part")


_KNOWN: tuple[AnyGame, ...] = (AUCTION, WAVES, FREEFORM)
GAMES: dict[str, Game[Rules, State]] = {game.rules.design: game for game in _KNOWN}


def game_of(rules: Rules) -> Game[Rules, State]:
    return GAMES[rules.design]


def _needed(rules: Rules, part: Part | None) -> Part:
    if part is None:
        raise FacedownError(f"Facedown cannot play {rules.name}: it has no referee. Choose another rule set.")
    return part


def scorekeeping_of(rules: Rules) -> Scorekeeping[Rules, State]:
    return _needed(rules, game_of(rules).scorekeeping)


def tabletop_of(rules: Rules) -> Tabletop[Rules]:
    return _needed(rules, game_of(rules).tabletop)


def simulator_of(rules: Rules) -> Simulator[Rules, State]:
    return _needed(rules, game_of(rules).simulator)


def studies_of(rules: Rules) -> Studies[Rules, State]:
    return _needed(rules, game_of(rules).studies)
