"""The games that Facedown knows. A new game's folder is registered here."""

from engine.core.rules import Rules
from engine.games.auction import AUCTION
from engine.games.game import Game
from engine.games.waves import WAVES

GAMES: dict[str, Game] = {game.rules.design: game for game in (AUCTION, WAVES)}


def game_of(rules: Rules) -> Game:
    return GAMES[rules.design]
