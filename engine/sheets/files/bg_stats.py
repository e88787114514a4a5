"""The JSON that the BG Stats app exports, as a sheet with a row for each player of each play."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError
from pydantic.alias_generators import to_camel

from engine.core.errors import Place, Unreadable
from engine.sheets.files.limits import ACCEPTED

_HEADER = "Play ID,Date,Title,Scoring,Minutes,Ignored,Player,Seat order,First,Team,Role,Bot,Score,Rank,Win,Comments"


class _Exported(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    meta_data: JsonValue = None
    is_npc: bool | None = None

    @property
    def stands_by(self) -> bool:
        """Whether this is a non-player, such as a narrator or the game's own opponent."""
        return bool(self.is_npc or re.search(r"""isNpc['"]: ?[1tT]""", str(self.meta_data)))


class _Named(_Exported):
    id: str = ""
    name: str = ""
    cooperative: bool | None = None
    highest_wins: bool | None = None
    no_points: bool | None = None


class _PlayerScore(_Exported):
    player_ref_id: str = ""
    anonymous_name: str | None = None
    seat_order: int | None = None
    start_player: bool | None = None
    team: str | None = None
    role: str | None = None
    team_role: str | None = None
    score: str | None = None
    rank: int | None = None
    winner: bool | None = None


class _LoggedPlay(_Exported):
    uuid: str = ""
    game_ref_id: str
    play_date: str = ""
    duration_min: float | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    comments: str | None = None
    player_scores: list[_PlayerScore] = []


class _PlayLog(_Exported):
    games: list[_Named]
    players: list[_Named] = []
    plays: list[_LoggedPlay]


def rows(text: str, place: Place) -> list[list[str]]:
    """A play's label is the start of its id, which stays the same from one export to the next."""
    try:
        log = _PlayLog.model_validate_json(text)
    except ValidationError:
        raise Unreadable(f"This JSON is not a whole export from BG Stats. {ACCEPTED}", place) from None
    games, people, namesakes = {game.id: game for game in log.games}, {}, Counter[str]()
    for person in sorted(log.players, key=lambda person: (len(person.id), person.id)):
        people[person.id] = person.model_copy(update={"name": _numbered(person.name, namesakes)})
    starts, found = Counter(play.uuid[:8] for play in log.plays), [_HEADER.split(",")]
    for number, play in enumerate(log.plays, 1):
        game = games.get(play.game_ref_id) or _Named(name=f"Game {play.game_ref_id}")
        label = play.uuid[: 8 if starts[play.uuid[:8]] == 1 else None] or number
        scoring = "lowest wins" if game.highest_wins is False else ""
        about = (label, play.play_date, game.name, scoring, play.duration_min, "yes" if play.ignored else "no")
        found += ([str(cell or "") for cell in (*about, *own)] for own in _seats(play, game, people))
    return found


def _numbered(name: str, seen: Counter[str]) -> str:
    """Two people may have one name, and the app's one anonymous player may take several seats."""
    nth = seen[name.casefold()] = seen[name.casefold()] + 1
    return name if nth == 1 or not name else f"{name} {nth}"


def _as_a_sum(score: str | None) -> str:
    """In the app, "20-3" is 17, and not two players' scores."""
    return re.sub(r"(?<=\d) ?- ?", "+-", score or "")


def _seats(play: _LoggedPlay, game: _Named, people: Mapping[str, _Named]) -> Iterator[tuple[object, ...]]:
    """A non-player has a seat, as a bot, only if it won or was the one opponent."""
    seats, seen = [], Counter[str]()
    for seat in play.player_scores:
        person = people.get(seat.player_ref_id) or _Named()
        name = _numbered(seat.anonymous_name or person.name or "Anonymous", seen)
        seats.append((seat, name, seat.stands_by or person.stands_by))
    playing = [seat for seat, _, stands_by in seats if not stands_by]
    beaten = game.cooperative or any(seat.winner for seat in playing) or not any(seat.winner for seat, _, _ in seats)
    idle = [name for _, name, stands_by in seats if stands_by and beaten and len(playing) > 1]
    note = "\n".join(filter(None, (play.comments, *(f"{name} was there as a non-player." for name in idle))))
    decided = game.cooperative or any(seat.winner for seat, _, _ in seats)
    for seat, name, stands_by in (one for one in seats if one[1] not in idle):
        team = seat.team if play.uses_teams is not False else None
        team = "Table" if game.cooperative and not (team or stands_by) else team and f"Team {team}"
        side = (seat.start_player and name, team, seat.role or seat.team_role, stands_by and "non-player")
        result = (
            not game.no_points and _as_a_sum(seat.score),
            not decided and seat.rank,
            "yes" if seat.winner else decided and "no",
        )
        yield name, seat.seat_order, *side, *result, note
        note = ""
