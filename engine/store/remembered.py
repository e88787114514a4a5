"""What users have said about their sheets, and the sheets that wait on the Import page."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection


class Memory(NamedTuple):
    """The choices that one table was imported with. The first release kept none."""

    import_id: int
    shape: str | None
    choices: str | None
    rule_set_id: int | None
    """Of the last game in the upload."""


def meanings(con: Connection) -> dict[str, list[list[Any]]]:
    """The columns under each header, the latest last."""
    rows = con.execute("SELECT header, columns FROM column_meanings ORDER BY rowid").fetchall()
    return {header: json.loads(columns) for header, columns in rows}


def keep_meanings(con: Connection, header: str, columns: Sequence[Sequence[Any]]) -> None:
    con.execute("DELETE FROM column_meanings WHERE header = ?", [header])
    if columns:
        con.execute("INSERT INTO column_meanings VALUES (?, ?)", [header, json.dumps(columns)])


def memories(con: Connection) -> list[Memory]:
    """The latest first."""
    rows = con.execute(
        "SELECT import_id, shape, choices, rule_set_id FROM imports LEFT JOIN import_choices USING (import_id) "
        "LEFT JOIN (SELECT sheet AS import_id, arg_max(rule_set_id, position) AS rule_set_id "
        "FROM ledger JOIN games USING (game_id) WHERE NOT gone GROUP BY sheet) USING (import_id) "
        "WHERE deleted_at IS NULL ORDER BY import_id DESC"
    )
    return [Memory(*row) for row in rows.fetchall()]


def keep_choices(con: Connection, import_id: int, shape: str, choices: str) -> None:
    con.execute("INSERT INTO import_choices VALUES (?, ?, [], ?)", [import_id, shape, choices])


def mends(con: Connection) -> list[tuple[str, str, str]]:
    """Each one's kind, anchor and content."""
    return con.execute("SELECT kind, anchor, mend FROM mends ORDER BY rowid").fetchall()


def keep_mend(con: Connection, kind: str, anchor: str, mend: str | None) -> None:
    """None takes it back."""
    con.execute("DELETE FROM mends WHERE kind = ? AND anchor = ?", [kind, anchor])
    if mend is not None:
        con.execute("INSERT INTO mends VALUES (?, ?, ?)", [kind, anchor, mend])


def waiting(con: Connection) -> list[tuple[str, bytes, str]]:
    """Each file's name, content and choices."""
    return con.execute("SELECT file, content, choices FROM waiting_sheets ORDER BY file").fetchall()


def keep_waiting(con: Connection, file: str, content: bytes, choices: str) -> None:
    """A file takes the place of one with its name."""
    same = "UPDATE waiting_sheets SET choices = ? WHERE file = ? AND content = ?"
    if not con.execute(same, [choices, file, content]).fetchall()[0][0]:
        stop_waiting(con, [file])
        con.execute("INSERT INTO waiting_sheets VALUES (?, ?, ?)", [file, content, choices])


def stop_waiting(con: Connection, files: Sequence[str]) -> None:
    con.execute("DELETE FROM waiting_sheets WHERE list_contains(?::VARCHAR[], file)", [list(files)])
