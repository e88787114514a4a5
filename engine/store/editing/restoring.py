"""Bringing deleted games back, so that no game is ever counted twice.

The versions of a game share its uid. A copy has its fingerprint, and was stored after it had been deleted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.store.ledger.replacing import exchange
from engine.store.names import Names
from engine.store.tables import column


class Standin(NamedTuple):
    """The game that stands in the record for a deleted one: a copy of it, or else a corrected version."""

    game_id: int
    identical: bool


class BroughtBack(NamedTuple):
    back: list[int]
    held: dict[int, Standin]
    """Those that stay deleted, because another game stands for them."""


def count_deleted(con: Connection) -> int:
    return int(con.execute("SELECT count(deleted_at) FROM games").fetchall()[0][0])


def last_deleted(con: Connection, most: int, skip: int = 0) -> dict[int, bool]:
    """The ids of deleted games, the latest to go first, each with whether its whole import was undone."""
    rows = con.execute(
        "SELECT game_id, imports.deleted_at IS NOT NULL FROM games LEFT JOIN imports USING (import_id) "
        "WHERE games.deleted_at IS NOT NULL ORDER BY games.deleted_at DESC, game_id DESC LIMIT ? OFFSET ?",
        [most, skip],
    )
    return dict(rows.fetchall())


def deleted_with(con: Connection, game_id: int) -> list[int]:
    """A deleted game, and all that went at the same moment."""
    same = "SELECT game_id FROM games WHERE deleted_at = (SELECT deleted_at FROM games WHERE game_id = ?)"
    return column(con, same, game_id)


def standins(con: Connection, game_ids: Sequence[int]) -> dict[int, Standin]:
    rows = con.execute(
        """
        WITH asked AS (FROM games WHERE deleted_at IS NOT NULL AND game_id IN (SELECT unnest(?))),
        kin AS (
            SELECT game_id, fingerprint, uid FROM asked UNION
            SELECT asked.game_id, asked.fingerprint, copy.uid FROM asked JOIN games version USING (uid)
            JOIN games copy ON copy.fingerprint = version.fingerprint AND copy.stored_at >= version.deleted_at
        )
        SELECT kin.game_id, games.game_id, kin.fingerprint = games.fingerprint
        FROM kin JOIN games USING (uid) WHERE deleted_at IS NULL
        """,
        [list(game_ids)],
    )
    return {game_id: Standin(*standin) for game_id, *standin in rows.fetchall()}


def restore_games(con: Connection, game_ids: Sequence[int], swap: bool = False) -> BroughtBack:
    """With `swap`, a game takes the place and id of the one that stands for it, which is deleted in its turn.

    Of several versions of one game, the latest comes back.
    """
    held = standins(con, game_ids)
    found = con.execute(
        "SELECT max(game_id) FILTER (replaced_by IS NULL), "
        "arg_max(game_id, stored_at) FILTER (list_contains($1, game_id)) "
        "FROM games WHERE uid IN (SELECT uid FROM games WHERE game_id IN (SELECT unnest($1))) "
        "GROUP BY uid HAVING count(deleted_at) = count(*)",
        [[game_id for game_id in game_ids if game_id not in held]],
    )
    places = {place or game_id: game_id for place, game_id in found.fetchall()}
    if swap:
        places, held = places | {standin.game_id: game_id for game_id, standin in held.items()}, {}
    if moves := {place: game_id for place, game_id in places.items() if place != game_id}:
        exchange(con, list(moves), list(moves.values()))
    revive(con, list(places))
    return BroughtBack(sorted(places, reverse=True), held)


def revive(con: Connection, game_ids: list[int]) -> None:
    """An undone import is in force again once all its games are back. A deleted playtest is found or made again."""
    these = "FROM games WHERE game_id IN (SELECT unnest(?))"
    con.execute(
        "UPDATE games SET deleted_at = NULL, replaced_by = NULL WHERE game_id IN (SELECT unnest(?))", [game_ids]
    )
    con.execute(
        f"UPDATE imports SET deleted_at = NULL WHERE import_id IN (SELECT import_id {these}) AND NOT EXISTS "
        "(FROM games WHERE games.import_id = imports.import_id AND deleted_at IS NOT NULL AND replaced_by IS NULL)",
        [game_ids],
    )
    lost = con.execute(
        "SELECT playtest_id, name, date FROM playtests "
        f"WHERE deleted_at IS NOT NULL AND playtest_id IN (SELECT playtest_id {these})",
        [game_ids],
    ).fetchall()
    for playtest_id, name, date in lost:
        if (again := Names(con).known_playtest(name, date)) is None:
            con.execute("UPDATE playtests SET deleted_at = NULL WHERE playtest_id = ?", [playtest_id])
        else:
            con.execute("UPDATE games SET playtest_id = ? WHERE playtest_id = ?", [again, playtest_id])
