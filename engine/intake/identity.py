"""Whether a game is new, is stored already, or corrects a stored one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.record import Record
from engine.store import imports
from engine.store.fingerprints import fingerprint, parts_of
from engine.store.loading import load_games

_ALIKE = 0.6
"""The share of the shorter game's values that two versions have in common. Unrelated games share about a tenth."""


class Novelty(NamedTuple):
    """`rival` is the id and the record of the stored game that this one seems to correct."""

    fingerprint: str
    known: bool = False
    superseded: bool = False
    """Known only as a version that was corrected since."""
    rival: tuple[int, Record] | None = None


def standings(
    con: Connection, records: Sequence[Record], met: set[tuple[str, str | None]], own_import: int | None = None
) -> list[Novelty]:
    """`met` gathers a file's games from batch to batch, since a second copy in one file is known too."""
    prints = [fingerprint(record) for record in records]
    stored = imports.akin(con, prints, [record.uid for record in records if record.uid])
    live = [game for game in stored if game.live]
    seen = {game.fingerprint for game in live}
    superseded = {game.fingerprint for game in stored if not game.live}
    # A stored game that the file still holds as it is cannot be the one that another of its games corrects.
    unclaimed = seen - set(prints)
    others = [
        game for game in live if game.fingerprint in unclaimed and (not own_import or game.import_id != own_import)
    ]
    by_key = {key: game.game_id for game in others for key in (game.uid, *parts_of(game.fingerprint))}
    suspects = [
        None if mark in seen else next((by_key[key] for key in (record.uid, *parts_of(mark)) if key in by_key), None)
        for record, mark in zip(records, prints, strict=True)
    ]
    games = load_games(con, sorted({game_id for game_id in suspects if game_id}))
    found = []
    for record, mark, suspect in zip(records, prints, suspects, strict=True):
        other = games.get(suspect or 0)
        # Renaming a player or a playtest changes a game's export, but not the fingerprint that it came in with.
        if mark in seen or (mark, record.uid) in met or (other and fingerprint(other) == mark):
            found.append(Novelty(mark, known=True))
        elif suspect and other and (other.uid == record.uid or _alike(record, other)):
            found.append(Novelty(mark, mark in superseded, mark in superseded, (suspect, games.pop(suspect))))
        else:
            found.append(Novelty(mark, mark in superseded, mark in superseded))
        met.add((mark, record.uid))
    return found


def _alike(one: Record, other: Record) -> bool:
    ours, theirs = (
        {(*step[:3], seat, str(value)) for step in r.steps for seat, value in step.values.items()} for r in (one, other)
    )
    return min(len(one.steps), len(other.steps)) < 2 or len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))


def succeeding(new: Record, old: Record) -> Record:
    """A corrected sheet knows nothing of what was added on the page since. An export has it all."""
    if new.uid == old.uid:
        return new
    seats = {player.name.casefold(): seat for seat, player in enumerate(new.players)}
    moved = {seat: seats.get(player.name.casefold(), seat) for seat, player in enumerate(old.players)}
    spoken = {note[:2] for note in new.notes}
    kept = [
        note._replace(seat=None if note.seat is None else moved[note.seat])
        for note in old.notes
        if note[:2] not in spoken
    ]
    ratings = [rating._replace(seat=moved[rating.seat]) for rating in old.ratings]
    return replace(
        new,
        notes=[*new.notes, *(note for note in kept if (note.seat or 0) < len(seats))],
        ratings=new.ratings or [rating for rating in ratings if rating.seat < len(seats)],
        left_out=new.left_out or old.left_out,
        uid=old.uid,
    )
