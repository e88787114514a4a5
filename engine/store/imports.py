"""The record of imports: what each brought and replaced, and finding the stored games that a sheet may repeat."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.store.editing.restoring import restore_games
from engine.store.fingerprints import PART, PARTS, WHOLE, parts_of
from engine.store.saving import delete_games
from engine.store.selection import frame
from engine.store.tables import next_id, now

MOST_PROBLEMS = 100
"""Kept with an import. The file itself has the rest."""
_STORED = "game_id, uid, fingerprint, import_id, deleted_at IS NULL, label, version"
_ON_DATES = "list_contains(?::VARCHAR[], coalesce(date::VARCHAR, 'None'))"
_DESCRIBED = ("goal", "notes", "next_steps")
_OF_GAME = "playtest_id = (SELECT playtest_id FROM games WHERE game_id = ?)"


class Stored(NamedTuple):
    game_id: int
    uid: str
    fingerprint: str
    import_id: int | None
    live: bool
    """False for an earlier version, which a correction in the record has replaced."""
    label: str
    version: str | None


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
    _undescribe(con, import_id)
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
    if not con.execute("FROM games LIMIT 1").fetchall():
        return []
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
        SELECT {_STORED} FROM games
        WHERE (deleted_at IS NULL OR game_id IN (FROM standing))
        AND ({" OR ".join(f"{key} IN (FROM wanted)" for key in keys)}) ORDER BY game_id
        """
    ).fetchall()
    con.unregister("wanted")
    return [Stored(*row) for row in found]


def with_plays(con: Connection, labels: Sequence[str], dates: Sequence[dt.date | None]) -> dict[str, list[Stored]]:
    """The games in the record that have one of these labels or dates, by the `digest` of their plays."""
    con.register("wanted", pl.DataFrame({"label": labels}, {"label": pl.String}))
    found = con.execute(
        f"""
        WITH alike AS (
            SELECT {_STORED} FROM games
            WHERE deleted_at IS NULL AND turns > 0 AND (label IN (FROM wanted) OR {_ON_DATES})
        )
        SELECT digest, alike.* FROM alike JOIN (
            SELECT game_id, md5(string_agg(coalesce(value, 'None'), '|' ORDER BY step, seat)) AS digest
            FROM events SEMI JOIN alike USING (game_id) GROUP BY game_id
        ) USING (game_id) ORDER BY game_id
        """,
        [list(map(str, dates))],
    ).fetchall()
    con.unregister("wanted")
    games: dict[str, list[Stored]] = {}
    for digest, *row in found:
        games.setdefault(digest, []).append(Stored(*row))
    return games


def results_on(con: Connection, dates: Sequence[dt.date | None]) -> list[Stored]:
    """The imported games in the record that have only a result, and one of these dates."""
    found = con.execute(
        f"SELECT {_STORED} FROM games WHERE deleted_at IS NULL AND turns = 0 AND import_id IS NOT NULL "
        f"AND {_ON_DATES} ORDER BY game_id",
        [list(map(str, dates))],
    )
    return [Stored(*row) for row in found.fetchall()]


def rule_sets_imported(con: Connection) -> dict[int, list[str]]:
    """For each rule set with imported games, the latest first, the files that they came in."""
    rows = con.execute(
        "SELECT rule_set_id, list(DISTINCT file) FROM games JOIN imports USING (import_id) "
        "WHERE games.deleted_at IS NULL GROUP BY ALL ORDER BY max(game_id) DESC"
    )
    return dict(rows.fetchall())


def bare_rows(con: Connection) -> list[list[str]]:
    """Each import's results with no score, date or playtest, as `import_rows` has them, or else as they are stored."""
    rows = con.execute(
        """
        SELECT coalesce(fingerprints, stored) FROM imports LEFT JOIN import_rows USING (import_id) LEFT JOIN (
            SELECT import_id, list(fingerprint ORDER BY game_id) AS stored FROM games
            WHERE turns = 0 AND playtest_id IS NULL AND margin IS NULL GROUP BY import_id
        ) USING (import_id)
        WHERE deleted_at IS NULL AND coalesce(fingerprints, stored) IS NOT NULL ORDER BY import_id
        """
    )
    return [fingerprints for (fingerprints,) in rows.fetchall()]


def keep_bare_rows(con: Connection, import_id: int, fingerprints: Sequence[str]) -> None:
    con.execute("DELETE FROM import_rows WHERE import_id = ?", [import_id])
    if any(fingerprints):
        con.execute("INSERT INTO import_rows VALUES (?, ?)", [import_id, list(fingerprints)])


def give_versions(con: Connection, versions: Mapping[int, str]) -> None:
    """For games that were stored before their sheet had that column."""
    con.execute(
        "UPDATE games SET version = given.version FROM (SELECT unnest(?) AS game_id, unnest(?) AS version) given "
        "WHERE games.game_id = given.game_id",
        [list(versions), list(versions.values())],
    )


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
