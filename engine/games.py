"""The games that Facedown knows. A new game's folder is registered here."""

from engine.auction import AUCTION
from engine.core.game import Game
from engine.core.rules import Rules
from engine.waves import WAVES

GAMES: dict[str, Game] = {game.rules.design: game for game in (AUCTION, WAVES)}


def game_of(rules: Rules) -> Game:
    return GAMES[rules.design]
