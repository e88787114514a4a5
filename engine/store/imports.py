"""The record of imports: what each brought, what it replaced, and the meanings that users gave to columns."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.store.fingerprints import PART, PARTS, WHOLE, parts_of
from engine.store.restoring import restore_games
from engine.store.saving import delete_games
from engine.store.selection import frame
from engine.store.tables import next_id, now

MOST_PROBLEMS = 100
"""Kept with an import. The file itself has the rest."""


class Stored(NamedTuple):
    game_id: int
    uid: str
    fingerprint: str
    import_id: int | None
    live: bool
    """False for an earlier version, which a correction in the record has replaced."""


def begin(con: Connection, file: str) -> int:
    import_id = next_id(con, "imports", "import_id")
    con.execute("INSERT INTO imports (import_id, file, imported_at) VALUES (?, ?, ?)", [import_id, file, now()])
    return import_id


def tally(con: Connection, import_id: int, imported: int, skipped: int, refused: int, problems: Sequence[str]) -> None:
    con.execute(
        "UPDATE imports SET imported = ?, skipped = ?, refused = ?, problems = ? WHERE import_id = ?",
        [imported, skipped, refused, list(problems[:MOST_PROBLEMS]), import_id],
    )


def history(con: Connection, most: int = 1000) -> pl.DataFrame:
    """The latest first."""
    return frame(
        con,
        "SELECT import_id AS id, file, imported_at, imported, skipped, refused, deleted_at IS NOT NULL AS undone, "
        "coalesce(problems, []) AS problems FROM imports ORDER BY import_id DESC LIMIT ?",
        most,
    )


def undo(con: Connection, import_id: int | None = None) -> tuple[str, int, int]:
    """Take back an import, or the latest that brought games. Returns its file, and the games gone and come back."""
    found = con.execute(
        "SELECT import_id, file, deleted_at FROM imports "
        "WHERE import_id = $1 OR ($1 IS NULL AND imported > 0 AND deleted_at IS NULL) ORDER BY import_id DESC LIMIT 1",
        [import_id],
    ).fetchall()
    if not found:
        missing = "no import to undo" if import_id is None else f"no import number {import_id}"
        raise FacedownError(f'There is {missing}. "facedown imports" lists them.')
    import_id, file, undone = found[0]
    if undone:
        raise FacedownError(f"Import {import_id} of {file} is already undone.")
    own = "SELECT game_id FROM games WHERE import_id = ? AND deleted_at IS NULL"
    gone = [game_id for (game_id,) in con.execute(own, [import_id]).fetchall()]
    earlier = f"SELECT game_id FROM games WHERE replaced_by IN ({own}) AND import_id IS DISTINCT FROM ?"
    replaced = con.execute(earlier, [import_id] * 2).fetchall()
    delete_games(con, gone)
    back = restore_games(con, [game_id for (game_id,) in replaced]).back if replaced else []
    con.execute("UPDATE imports SET deleted_at = ? WHERE import_id = ?", [now(), import_id])
    return file, len(gone), len(back)


def mark_replaced(con: Connection, successors: Mapping[int, int]) -> None:
    for old, new in successors.items():
        con.execute("UPDATE games SET replaced_by = ?, deleted_at = ? WHERE game_id = ?", [new, now(), old])


def source_of(con: Connection, game_id: int) -> int | None:
    """The import that a game in the record came with, if any."""
    found = con.execute("SELECT import_id FROM games WHERE game_id = ? AND deleted_at IS NULL", [game_id]).fetchall()
    if not found:
        raise FacedownError("That game is no longer in the record: it was deleted, or corrected already.")
    import_id: int | None = found[0][0]
    return import_id


def akin(con: Connection, fingerprints: Sequence[str], uids: Sequence[str]) -> list[Stored]:
    """The games in the record that share a uid or a part of a fingerprint with these, oldest first."""
    wanted = pl.DataFrame(
        {"key": [*uids, *(part for one in fingerprints for part in parts_of(one))]}, {"key": pl.String}
    )
    keys = ["uid", *(f"substr(fingerprint, {WHOLE + at * PART + 1}, {PART})" for at in range(PARTS))]
    con.register("wanted", wanted)
    found = con.execute(
        f"""
        WITH RECURSIVE standing AS (
            SELECT game_id FROM games WHERE deleted_at IS NULL AND game_id IN (SELECT replaced_by FROM games)
            UNION SELECT games.game_id FROM games JOIN standing
            ON games.replaced_by = standing.game_id AND games.game_id < standing.game_id
        )
        SELECT game_id, uid, fingerprint, import_id, deleted_at IS NULL FROM games
        WHERE (deleted_at IS NULL OR game_id IN (FROM standing))
        AND ({" OR ".join(f"{key} IN (FROM wanted)" for key in keys)}) ORDER BY game_id
        """
    ).fetchall()
    con.unregister("wanted")
    return [Stored(*row) for row in found]


def meanings(con: Connection) -> dict[str, list[list[Any]]]:
    return {header: json.loads(columns) for header, columns in con.execute("FROM column_meanings").fetchall()}


def remember(con: Connection, header: str, columns: Sequence[Sequence[Any]]) -> None:
    """Keep what the columns under a header mean."""
    con.execute("DELETE FROM column_meanings WHERE header = ?", [header])
    con.execute("INSERT INTO column_meanings VALUES (?, ?)", [header, json.dumps(columns)])


def describe_playtest(con: Connection, game_id: int, goal: str | None, notes: str | None, steps: str | None) -> None:
    """Give a game's playtest what an export says of it, where it has nothing of its own."""
    con.execute(
        "UPDATE playtests SET goal = coalesce(goal, ?), notes = coalesce(notes, ?), "
        "next_steps = coalesce(next_steps, ?) WHERE playtest_id = (SELECT playtest_id FROM games WHERE game_id = ?)",
        [goal, notes, steps, game_id],
    )
