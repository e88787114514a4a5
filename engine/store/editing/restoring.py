"""Bringing deleted games back, so that no game is ever counted twice.

The versions of a game are tied together by `replaced_by`, and its copies by their fingerprint or uid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.store.names import Names
from engine.store.selection import Filter
from engine.store.tables import now


@dataclass(frozen=True)
class DeletedOrNot(Filter):
    """Every game, for listing some by their ids."""

    def sql(self) -> tuple[str, list[Any]]:
        return "true", []


class Standin(NamedTuple):
    """The game that stands in the record for a deleted one: a copy of it, or else a corrected version."""

    game_id: int
    identical: bool


class BroughtBack(NamedTuple):
    back: list[int]
    held: dict[int, Standin]
    """Those that stay deleted, because another game stands for them."""


class _Family:
    """The versions and copies of some games, read once and kept in step with what is brought back."""

    def __init__(self, con: Connection, game_ids: Sequence[int]) -> None:
        rows = con.execute(
            """
            WITH linked AS (
                SELECT fingerprint, uid FROM games WHERE replaced_by IS NOT NULL
                OR game_id IN (SELECT replaced_by FROM games) OR game_id IN (SELECT unnest(?))
            )
            SELECT game_id, fingerprint, uid, replaced_by, deleted_at IS NULL FROM games
            WHERE fingerprint IN (SELECT fingerprint FROM linked) OR uid IN (SELECT uid FROM linked)
            """,
            [list(game_ids)],
        ).fetchall()
        self.fingerprints = {row[0]: row[1] for row in rows}
        self.live = {row[0] for row in rows if row[4]}
        self.kin = {row[0]: {row[0]} for row in rows}
        first_with: dict[str, int] = {}
        for game_id, fingerprint, uid, replaced_by, _ in rows:
            for other in (
                first_with.setdefault(fingerprint, game_id),
                first_with.setdefault(uid, game_id),
                replaced_by,
            ):
                if other in self.kin and other not in self.kin[game_id]:
                    joined = self.kin[game_id] | self.kin[other]
                    self.kin.update(dict.fromkeys(joined, joined))

    def standin(self, game_id: int) -> Standin | None:
        found = max(self.kin[game_id] & self.live, default=None)
        return None if found is None else Standin(found, self.fingerprints[found] == self.fingerprints[game_id])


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
    return [found for (found,) in con.execute(same, [game_id]).fetchall()]


def standins(con: Connection, game_ids: Sequence[int]) -> dict[int, Standin]:
    family = _Family(con, game_ids)
    deleted = (game_id for game_id in game_ids if game_id in family.kin and game_id not in family.live)
    return {game_id: found for game_id in deleted if (found := family.standin(game_id))}


def restore_games(con: Connection, game_ids: Sequence[int], swap: bool = False) -> BroughtBack:
    """With `swap`, a game takes the place of the one that stands for it, which can be brought back in its turn."""
    family, result = _Family(con, game_ids), BroughtBack([], {})
    # Of several versions of one game, the latest is the one that comes back.
    for game_id in sorted((family.kin.keys() - family.live) & set(game_ids), reverse=True):
        standin = family.standin(game_id)
        if standin and (not swap or standin.game_id in result.back):
            result.held[game_id] = standin
            continue
        if others := family.kin[game_id] - family.live - {game_id} | ({standin.game_id} if standin else set()):
            con.execute(
                "UPDATE games SET replaced_by = ?, deleted_at = coalesce(deleted_at, ?) "
                "WHERE game_id IN (SELECT unnest(?))",
                [game_id, now(), list(others)],
            )
            family.live -= others
        family.live.add(game_id)
        result.back.append(game_id)
    if result.back:
        _revive(con, result.back)
    return result


def _revive(con: Connection, game_ids: list[int]) -> None:
    """An undone import is in force again, and a deleted playtest is found or made again by its name and date."""
    these = "FROM games WHERE game_id IN (SELECT unnest(?))"
    con.execute(
        "UPDATE games SET deleted_at = NULL, replaced_by = NULL WHERE game_id IN (SELECT unnest(?))", [game_ids]
    )
    con.execute(f"UPDATE imports SET deleted_at = NULL WHERE import_id IN (SELECT import_id {these})", [game_ids])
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
