"""The file's format: making its tables, and bringing an older file up to date."""

from collections.abc import Callable

from duckdb import DuckDBPyConnection as Connection

from engine.store.file import rebuilding
from engine.store.tables import schema, table_names


def _versions_and_facts(con: Connection) -> None:
    con.execute("ALTER TABLE facedown ADD COLUMN facts VARCHAR; ALTER TABLE games ADD COLUMN version VARCHAR")


def _teams_and_bots(con: Connection) -> None:
    con.execute("ALTER TABLE IF EXISTS live_weights ADD COLUMN bot VARCHAR DEFAULT 'table'")
    con.execute("ALTER TABLE games ADD COLUMN together BOOLEAN DEFAULT false")


MIGRATIONS: list[Callable[[Connection], None]] = [_versions_and_facts, _teams_and_bots]
"""The first turns format 1 into format 2, and so on. None changes once released. A new table needs none."""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def _missing(con: Connection) -> list[str]:
    present = table_names(con)
    return [script for script, tables in schema().items() if tables - present]


def create(con: Connection) -> None:
    for script in schema():
        con.execute(script)
    con.execute("INSERT INTO facedown (format) VALUES (?)", [current_format()])
    rebuilding.empty_fact_tables(con)


def outdated(con: Connection, found: int) -> bool:
    return found < current_format() or bool(_missing(con)) or rebuilding.facts_are_old(con)


def upgrade(con: Connection, found: int) -> None:
    """Give a file of format `found` all that it lacks, in the caller's transaction."""
    for migration in MIGRATIONS[found - 1 :]:
        migration(con)
    for script in _missing(con):
        con.execute(script)
    con.execute("UPDATE facedown SET format = ?", [current_format()])
    if rebuilding.facts_are_old(con):
        rebuilding.rebuild(con)
