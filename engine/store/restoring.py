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


class Restored(NamedTuple):
    back: list[int]
    held: dict[int, Standin]
    """Those that stay deleted, because another game stands for them."""


class _Family:
    """The versions and copies of some games, read once and kept in step with what is brought back."""

    def __init__(self, con: Connection, game_ids: Sequence[int]) -> None:
        rows = con.execute(
            """
            WITH asked AS (SELECT fingerprint, uid FROM games WHERE game_id IN (SELECT unnest(?)))
            SELECT game_id, fingerprint, uid, import_id, replaced_by, deleted_at IS NULL FROM games
            WHERE replaced_by IS NOT NULL OR game_id IN (SELECT replaced_by FROM games)
               OR fingerprint IN (SELECT fingerprint FROM asked) OR uid IN (SELECT uid FROM asked)
            ORDER BY game_id
            """,
            [list(game_ids)],
        ).fetchall()
        self.keys = {game_id: (fingerprint, uid, import_id) for game_id, fingerprint, uid, import_id, _, _ in rows}
        self.successor = {row[0]: row[4] for row in rows if row[4] in self.keys}
        self.live = {row[0] for row in rows if row[5]}
        self.sharing: dict[str, list[int]] = {}
        for game_id, fingerprint, uid, *_ in rows:
            self.sharing.setdefault(fingerprint, []).append(game_id)
            self.sharing.setdefault(uid, []).append(game_id)

    def latest(self, game_id: int) -> int:
        seen = {game_id}
        while game_id not in self.live and (later := self.successor.get(game_id, game_id)) not in seen:
            seen.add(game_id := later)
        return game_id

    def standin(self, game_id: int) -> Standin | None:
        if (own := self.latest(game_id)) in self.live:
            return Standin(own, False)
        for version in (game_id, own):
            fingerprint, uid, import_id = self.keys[version]
            # Games that one file held twice were meant as two.
            twins = [g for g in self.sharing[fingerprint] if import_id is None or self.keys[g][2] != import_id]
            for copy in (*self.sharing[uid], *twins):
                if (found := self.latest(copy)) in self.live:
                    return Standin(found, found == copy and self.keys[found][0] == self.keys[game_id][0])
        return None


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
    deleted = (game_id for game_id in game_ids if game_id in family.keys and game_id not in family.live)
    return {game_id: found for game_id in deleted if (found := family.standin(game_id))}


def restore_games(con: Connection, game_ids: Sequence[int], swap: bool = False) -> Restored:
    """With `swap`, a game takes the place of the one that stands for it, which can be brought back in its turn."""
    family, result = _Family(con, game_ids), Restored([], {})
    # A game's latest version goes first, and so is the one that comes back.
    for game_id in sorted(family.keys.keys() & set(game_ids), key=lambda g: (g in family.successor, -g)):
        if game_id in family.live:
            continue
        standin = family.standin(game_id)
        if standin and (not swap or standin.game_id in result.back):
            result.held[game_id] = standin
            continue
        for rival in {family.latest(game_id), standin.game_id if standin else game_id} - {game_id}:
            con.execute(
                "UPDATE games SET replaced_by = ?, deleted_at = coalesce(deleted_at, ?) WHERE game_id = ?",
                [game_id, now(), rival],
            )
            family.successor[rival] = game_id
            family.live.discard(rival)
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
