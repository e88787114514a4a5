"""Who sits where."""

from collections.abc import Sequence

from engine.core.errors import FacedownError
from engine.core.live_game import Way
from engine.core.record import Player
from engine.core.rules import Rules
from engine.core.words import quoted
from engine.games.register import game_of, tabletop_of

MOST_NAME = 40
_COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Pink", "Brown")


def suggested_names(recent: Sequence[str]) -> list[str]:
    """A different name for each seat: those who played last, then colours."""
    names: dict[str, str] = {}
    for name in (*recent, *_COLOURS):
        names.setdefault(name.casefold(), name)
    return list(names.values())


def bot_player(kind: str, seated: Sequence[Player]) -> Player:
    same = sum(player.bot == kind for player in seated)
    return Player(f"{kind.capitalize()} bot" + (f" {same + 1}" if same else ""), kind)


def checked(rules: Rules, way: Way, players: Sequence[Player]) -> tuple[Player, ...]:
    """The players with their names tidied, or a refusal."""
    tabletop_of(rules)
    if len(players) != rules.seats:
        raise FacedownError(f"{rules.name} is for {rules.seats} players, not {len(players)}.")
    for seat, (_, bot) in enumerate(players, 1):
        if bot and way == "scorekeeper":
            raise FacedownError(f"Seat {seat} is a bot, which cannot hold real cards. Seat a person there.")
        if bot:
            game_of(rules).bot(bot)
    return named(players)


def named(players: Sequence[Player]) -> tuple[Player, ...]:
    seated: dict[str, Player] = {}
    for seat, (typed, bot) in enumerate(players, 1):
        name = " ".join(typed.encode(errors="replace").decode().split())
        if not name or len(name) > MOST_NAME or min(name) < " ":
            raise FacedownError(f"Seat {seat} needs a name of 1 to {MOST_NAME} characters.")
        if name.casefold() in seated:
            raise FacedownError(f"Two seats are called {quoted(name)}. Give each its own name.")
        seated[name.casefold()] = Player(name, bot)
    return tuple(seated.values())
