"""The JSON that the BG Stats app exports, as a sheet with a row for each player of each play."""

from collections import Counter
from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from engine.core.errors import Place, Unreadable
from engine.sheets.files.text_files import ACCEPTED

_HEADER = ["Play ID", "Date", "Title", "Player", "Seat order", "Role", "Score", "Win", "Minutes", "Ignored", "Comments"]


class _Exported(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Exported):
    id: str
    name: str = ""


class _PlayerScore(_Exported):
    player_ref_id: str = ""
    anonymous_name: str | None = None
    seat_order: int | None = None
    role: str | None = None
    score: str | None = None
    winner: bool | None = None


class _LoggedPlay(_Exported):
    uuid: str = ""
    game_ref_id: str
    play_date: str = ""
    duration_min: float | None = None
    ignored: bool | None = None
    comments: str | None = None
    player_scores: list[_PlayerScore] = []


class _PlayLog(_Exported):
    games: list[_Named]
    players: list[_Named] = []
    plays: list[_LoggedPlay]


def rows(text: str, place: Place) -> list[list[str]]:
    try:
        log = _PlayLog.model_validate_json(text)
    except ValidationError:
        raise Unreadable(f"This JSON is not a whole export from BG Stats. {ACCEPTED}", place) from None
    return [_HEADER, *_rows(log)]


def _rows(log: _PlayLog) -> Iterator[list[str]]:
    """A play's label is the start of its id, which stays the same from one export to the next."""
    titles, names = ({one.id: one.name for one in named} for named in (log.games, log.players))
    for number, play in enumerate(log.plays, 1):
        about = [
            play.uuid[:8] or str(number),
            play.play_date,
            titles.get(play.game_ref_id) or f"Game {play.game_ref_id}",
        ]
        rest = [
            f"{play.duration_min:g}" if play.duration_min else "",
            "yes" if play.ignored else "no",
            play.comments or "",
        ]
        seen = Counter[str]()
        for player in play.player_scores:
            name = player.anonymous_name or names.get(player.player_ref_id) or "Anonymous"
            seen[name] += 1
            # The app has one anonymous player, who may take several seats.
            seated = [name if seen[name] == 1 else f"{name} {seen[name]}", str(player.seat_order or "")]
            yield [*about, *seated, player.role or "", player.score or "", "yes" if player.winner else "no", *rest]
            rest = [*rest[:2], ""]
