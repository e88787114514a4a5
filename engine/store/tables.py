"""Putting rows into tables."""

import datetime as dt
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection as Connection

_TYPES: dict[str, pl.DataType] = {
    "BOOLEAN": pl.Boolean(),
    "TINYINT": pl.Int8(),
    "SMALLINT": pl.Int16(),
    "INTEGER": pl.Int32(),
    "BIGINT": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "VARCHAR": pl.String(),
    "DATE": pl.Date(),
    "TIMESTAMP": pl.Datetime(),
}


@cache
def schema() -> dict[str, set[str]]:
    """Each script that makes tables of the record, with their names."""
    scripts = (file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parent.glob("file/schema/*.sql")))
    return {script: set(re.findall(r"CREATE TABLE (?:IF NOT EXISTS )?(\w+)", script)) for script in scripts}


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).replace(tzinfo=None)


def column(con: Connection, sql: str, *values: object) -> list[Any]:
    return [row[0] for row in con.execute(sql, values).fetchall()]


def next_id(con: Connection, table: str, key: str) -> int:
    return int(*column(con, f"SELECT coalesce(max({key}), 0) + 1 FROM {table}"))


def insert(con: Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    """Add whole rows as one frame, which is far quicker than row by row."""
    if not rows:
        return
    described = con.execute(f"SELECT * FROM {table} LIMIT 0").description
    frame = pl.DataFrame(
        [
            pl.Series(name, values, _TYPES[str(kind)])
            for (name, kind, *_), values in zip(described, zip(*rows, strict=True), strict=True)
        ]
    )
    insert_frame(con, table, frame)


def insert_frame(con: Connection, table: str, frame: pl.DataFrame) -> None:
    con.register("new_rows", frame)
    con.execute(f"INSERT INTO {table} BY NAME SELECT * FROM new_rows")
    con.unregister("new_rows")


def table_names(con: Connection, attached: str | None = None) -> set[str]:
    sql = "SELECT table_name FROM duckdb_tables() WHERE database_name = coalesce(?, current_database())"
    return set(column(con, sql, attached))


def quoted_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_whole(con: Connection) -> None:
    """Read every value, so that DuckDB checks every block that is in use."""
    filled = "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database() AND estimated_size > 0"
    for table in column(con, filled):
        con.execute(f"SELECT bit_xor(hash(COLUMNS(*))) FROM {quoted_name(table)}").fetchall()
