"""The file's format: making its tables, and bringing an older file up to date."""

from collections.abc import Callable
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from engine.games.register import GAMES

MIGRATIONS: list[Callable[[Connection], None]] = []
"""The first turns format 1 into format 2, and so on. Each runs in one transaction, and never changes once released."""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def create(con: Connection) -> None:
    for file in sorted((Path(__file__).parent / "schema").glob("*.sql")):
        con.execute(file.read_text(encoding="utf-8"))
    _create_fact_tables(con)
    con.execute("INSERT INTO facedown VALUES (?)", [current_format()])


def fact_tables() -> set[str]:
    return {table for game in GAMES.values() for table in game.tables}


def _create_fact_tables(con: Connection) -> None:
    for game in GAMES.values():
        for table, columns in game.tables.items():
            spec = ", ".join(f'"{name}" {kind}' for name, kind in columns.items())
            con.execute(f"CREATE TABLE IF NOT EXISTS {table} (game_id INTEGER NOT NULL, {spec})")


def upgrade(con: Connection, found: int) -> None:
    """Run what a file of format `found` lacks, and add the tables of any game that is new to it."""
    for migration in MIGRATIONS[found - 1 :]:
        migration(con)
    _create_fact_tables(con)
    con.execute("UPDATE facedown SET format = ?", [current_format()])
