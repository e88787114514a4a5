"""Changing a stored game as its sheet has changed. It keeps its id, and all that was added on the pages."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.record import Rating, Record
from engine.core.referee import TABLE
from engine.store import solved
from engine.store.file.rebuilding import fact_tables
from engine.store.ledger.entries import Entry, aligned, entry
from engine.store.names import Names
from engine.store.saving import add_games, delete_games

_OWN = ("games", "seats", "events", "notes", "ratings", *solved.TABLES)


def merged(stored: Record, was: Entry, now: Entry, new: Record, whole: bool, moved: bool) -> Record:
    """`stored`, with what its sheet changed from `was` to `now`, which is the entry of `new`.

    Where the pages have changed the same thing, they win. Only a `whole` sheet takes away what it no longer has.
    A game that is `moved` takes the rule set of `new`.
    """

    def pick(own: Any, before: Any, after: Any) -> Any:
        return after if own in (before, None) and after != before and (whole or after is not None) else own

    renamed = was.who != now.who or was.bots != now.bots
    traded = was.who != now.who and sorted(was.who.split("\n")) == sorted(now.who.split("\n"))
    dealt = was.setup != now.setup and (whole or len(str(now.setup)) >= len(str(was.setup)) or now.copied)
    body = new if moved or traded or dealt or was.parts != now.parts else stored
    names, after = aligned(entry(stored).names, now.names), {player.name: at for at, player in enumerate(new.players)}
    forth = {at: after[names[player.name]] for at, player in enumerate(stored.players) if player.name in names}
    back, same = {to: at for at, to in forth.items()}, {at: at for at in range(len(body.players))}
    own_seat, new_seat = ({**seats, TABLE: TABLE} for seats in ((forth, same) if body is new else (same, back)))
    players = body.players
    if body is stored and renamed:
        players = tuple(new.players[forth[at]] if at in forth else player for at, player in enumerate(players))

    dropped = [note for note in was.notes if whole and note not in now.notes]
    known = [*was.notes, *entry(stored).notes]
    notes = [(note, own_seat) for note in stored.notes if [note.round, note.turn, note.text] not in dropped]
    notes += [(note, new_seat) for note in new.notes if [note.round, note.turn, note.text] not in known]

    became = {name: after[to] for name, to in aligned(was.names, now.names).items()} | {"": TABLE}
    sides = [
        {own_seat.get(seat): said for seat, *said in stored.ratings},
        {new_seat.get(became[name]): said for name, *said in was.ratings if name in became},
        {new_seat.get(seat): said for seat, *said in new.ratings},
    ]
    seats = sorted({seat for side in sides for seat in side if seat is not None})
    ratings = [Rating(seat, *map(pick, *(side.get(seat, [None] * 4) for side in sides))) for seat in seats]

    day = pick(stored.date and str(stored.date), was.date, now.date)
    return replace(
        body,
        label=pick(stored.label, was.label or stored.label, now.label or None) or stored.label,
        players=players,
        session=pick(stored.session, was.session, now.session),
        date=new.date if day == now.date else stored.date,
        minutes=pick(stored.minutes, was.minutes, now.minutes),
        version=pick(stored.version, was.version, now.version),
        left_out=pick(stored.left_out, was.left_out, now.left_out),
        notes=[note._replace(seat=None if note.seat is None else seat.get(note.seat)) for note, seat in notes],
        ratings=[rating for rating in ratings if rating != Rating(rating.seat)],
        origin=stored.origin,
        uid=stored.uid,
    )


def replace_games(con: Connection, games: Mapping[int, tuple[Record, Entry | None]]) -> list[int]:
    """Give games their next versions, each with what its sheet said before. Returns where the old versions are.

    A game that the pages have moved to another playtest stays in it.
    """
    if not games:
        return []
    names, records, playtests = Names(con), [], []
    found = con.execute(
        "SELECT game_id, playtest_id, name, games.date FROM games LEFT JOIN playtests USING (playtest_id) "
        "WHERE game_id IN (SELECT unnest(?))",
        [list(games)],
    )
    filed = {game_id: rest for game_id, *rest in found.fetchall()}
    for game_id, (record, was) in games.items():
        playtest, *occasion = filed[game_id]
        day = dt.date.fromisoformat(was.date) if was and was.date else None
        stays = occasion == [record.session, record.date] or (
            was and playtest != names.known_playtest(was.session, day)
        )
        records.append(replace(record, session=None, date=None) if stays else record)
        playtests.append(playtest if stays else None)
    delete_games(con, kept := add_games(con, records))
    con.execute(
        "UPDATE games SET replaced_by = was, date = day, playtest_id = coalesce(stays, games.playtest_id), "
        "import_id = old.import_id FROM games old, (SELECT unnest(?) AS id, unnest(?) AS was, "
        "unnest(?::DATE[]) AS day, unnest(?::INT[]) AS stays) WHERE games.game_id = id AND old.game_id = was",
        [kept, list(games), [record.date for record, _ in games.values()], playtests],
    )
    exchange(con, list(games), kept)
    return kept


def exchange(con: Connection, these: Sequence[int], those: Sequence[int]) -> None:
    """Games trade all that they hold. Whether an id is deleted, what replaced it, and its import stay with the id."""
    pairs, ids = "(SELECT unnest($1) AS one, unnest($2) AS other) pairs", [[*these, *those], [*those, *these]]
    for table in (*_OWN, *fact_tables()):
        con.execute(f"UPDATE {table} SET game_id = other FROM {pairs} WHERE game_id = one", ids)
    con.execute(
        "UPDATE games SET deleted_at = old.deleted_at, replaced_by = old.replaced_by, import_id = old.import_id "
        f"FROM {pairs}, games old WHERE games.game_id = one AND old.game_id = other",
        ids,
    )
