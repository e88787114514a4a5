"""The record of imports, and taking one back."""

import json
from collections.abc import Sequence

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.store.editing.restoring import restore_games
from engine.store.ledger.entries import Entry, entry
from engine.store.ledger.replacing import merged, replace_games
from engine.store.loading import load_games
from engine.store.saving import delete_games
from engine.store.selection import frame
from engine.store.tables import column, next_id, now

MOST_PROBLEMS = 100
"""Kept with an import. The file itself has the rest."""
_DESCRIBED = ("goal", "notes", "next_steps")
_OF_GAME = "playtest_id = (SELECT playtest_id FROM games WHERE game_id = ?)"
_REPLACED = "(SELECT count(replaced) FROM ledger WHERE sheet = import_id)"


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
        f"SELECT import_id AS id, file, imported_at, imported, {_REPLACED} AS replaced, skipped, refused, "
        "deleted_at IS NOT NULL AS undone, coalesce(problems, []) AS problems FROM imports ORDER BY 1 DESC LIMIT ?",
        most,
    )


def undo(con: Connection, import_id: int | None = None) -> tuple[str, int, int]:
    """Take back an import, or the latest that changed games. Returns its file, and the games gone and put back."""
    found = con.execute(
        "SELECT import_id, file, deleted_at FROM imports WHERE import_id = $1 "
        f"OR ($1 IS NULL AND imported + {_REPLACED} > 0 AND deleted_at IS NULL) ORDER BY 1 DESC LIMIT 1",
        [import_id],
    ).fetchall()
    if not found:
        missing = "no import to undo" if import_id is None else f"no import number {import_id}"
        raise FacedownError(f'There is {missing}. "facedown imports" lists them.')
    import_id, file, undone = found[0]
    if undone:
        raise FacedownError(f"Import {import_id} of {file} is already undone.")
    own = "SELECT game_id FROM games WHERE import_id = $1 AND deleted_at IS NULL"
    gone = column(con, own, import_id)
    # Earlier releases stored a correction as a new game.
    earlier = f"SELECT game_id FROM games WHERE replaced_by IN ({own}) AND game_id < replaced_by AND import_id <> $1"
    replaced = column(con, earlier, import_id)
    _undescribe(con, import_id)
    back = _put_back(con, import_id)
    delete_games(con, gone)
    con.execute("UPDATE imports SET deleted_at = ? WHERE import_id = ?", [now(), import_id])
    return file, len(gone), back + len(restore_games(con, replaced).back)


def _put_back(con: Connection, import_id: int) -> int:
    """Take back its changes to stored games. What was added on the pages since stays."""
    changes = con.execute(
        "SELECT sheet, game_id, entry, replaced FROM ledger JOIN imports ON import_id = sheet "
        "WHERE sheet >= $1 AND replaced IS NOT NULL AND deleted_at IS NULL "
        "AND game_id IN (SELECT game_id FROM ledger WHERE sheet = $1 AND replaced IS NOT NULL)",
        [import_id],
    ).fetchall()
    if (last := max((sheet for sheet, *_ in changes), default=import_id)) > import_id:
        raise FacedownError(f"Import {last} has changed the same games since. Undo that one first.")
    records, versions = load_games(con, [at for row in changes for at in (row[1], row[3])]), {}
    for _, game_id, said, replaced in changes:
        stored, was, old = records[game_id], Entry(*json.loads(said)), records[replaced]
        versions[game_id] = merged(stored, was, entry(old, old.label), old, True, old.rules != stored.rules), was
    return len(replace_games(con, versions))


def describe_playtest(con: Connection, import_id: int, game_id: int, texts: Sequence[str | None]) -> None:
    """Give a game's playtest the goal, notes and next steps of an export, where it has nothing of its own."""
    for field, text in zip(_DESCRIBED, texts, strict=True):
        fill = f"UPDATE playtests SET {field} = ? WHERE {field} IS NULL AND {_OF_GAME}"
        if text and con.execute(fill, [text, game_id]).fetchall()[0][0]:
            con.execute("INSERT INTO import_descriptions VALUES (?, ?, ?, ?)", [import_id, field, text, game_id])


def _undescribe(con: Connection, import_id: int) -> None:
    """What somebody has rewritten since is theirs, and stays."""
    for field in _DESCRIBED:
        given = "SELECT text, game_id FROM import_descriptions WHERE import_id = ? AND field = ?"
        for row in con.execute(given, [import_id, field]).fetchall():
            con.execute(f"UPDATE playtests SET {field} = NULL WHERE {field} = ? AND {_OF_GAME}", row)
