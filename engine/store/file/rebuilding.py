"""Making every fact anew from the events. It is one transaction of the caller's, so a kill leaves the old facts."""

import hashlib
from collections import defaultdict
from functools import cache

from duckdb import DuckDBPyConnection as Connection

from engine.core import progress
from engine.core.facts import FACTS_VERSION, Columns
from engine.games.register import GAMES, game_of
from engine.store.fact_rows import GameResult, Rows, SeatResult, add_facts
from engine.store.loading import load_games
from engine.store.tables import insert, schema, table_names

_BATCH = 1000


def fact_tables() -> dict[str, Columns]:
    """A name that is taken would mix two games' rows, or wipe out a table of the record."""
    tables: dict[str, Columns] = {"rulings": {"ruling": "VARCHAR", "times": "SMALLINT"}}
    for design, game in GAMES.items():
        if taken := set(tables).union(*schema().values()) & game.tables.keys():
            raise ValueError(f"Rename {design}'s table of facts {min(taken)}: another table has that name.")
        tables |= game.tables
    return tables


@cache
def _stamp() -> str:
    return hashlib.blake2b(repr((FACTS_VERSION, fact_tables())).encode(), digest_size=8).hexdigest()


def facts_are_old(con: Connection) -> bool:
    """Whether the file's facts were worked out in another way, or a table of them is gone."""
    stamped = con.execute("SELECT facts FROM facedown").fetchall() == [(_stamp(),)]
    return not stamped or not table_names(con).issuperset(fact_tables())


def empty_fact_tables(con: Connection) -> None:
    for table, columns in fact_tables().items():
        spec = ", ".join(f'"{name}" {kind}' for name, kind in columns.items())
        con.execute(f"CREATE OR REPLACE TABLE {table} (game_id INTEGER NOT NULL, {spec})")
    con.execute("UPDATE facedown SET facts = ?", [_stamp()])


def rebuild(con: Connection) -> int:
    """Referee every stored game again, the deleted ones too. Returns how many there are."""
    empty_fact_tables(con)
    results = {"games": (("game_id",), GameResult._fields), "seats": (("game_id", "seat"), SeatResult._fields)}
    for table, (keys, fields) in results.items():
        con.execute(f"CREATE TEMP TABLE new_{table} AS SELECT {', '.join((*keys, *fields))} FROM {table} LIMIT 0")
    game_ids = [game_id for (game_id,) in con.execute("SELECT game_id FROM games ORDER BY 1").fetchall()]
    with progress.bar.get()("Refereeing the stored games again") as report:
        for start in range(0, len(game_ids), _BATCH):
            report(start / len(game_ids))
            rows: Rows = defaultdict(list)
            for game_id, record in load_games(con, game_ids[start : start + _BATCH]).items():
                game, seats = add_facts(
                    rows, game_id, record.rules, record.outcome(), game_of(record.rules).facts(record)
                )
                rows["new_games"].append((game_id, *game))
                rows["new_seats"] += [(game_id, seat, *result) for seat, result in enumerate(seats)]
            for table, table_rows in rows.items():
                insert(con, table, table_rows)
    for table, (keys, fields) in results.items():
        changes = ", ".join(f'"{field}" = new."{field}"' for field in fields)
        same = " AND ".join(f"{table}.{key} = new.{key}" for key in keys)
        con.execute(f"UPDATE {table} SET {changes} FROM new_{table} new WHERE {same}; DROP TABLE new_{table}")
    return len(game_ids)
