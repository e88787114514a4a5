"""Each upload's list of its games. The next upload of the same sheet takes its place, until that is undone."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.store.ledger.entries import Entry, digest, entry
from engine.store.loading import load_games
from engine.store.tables import insert

_UNLISTED = "replaced_by IS NULL AND game_id NOT IN (SELECT game_id FROM ledger)"
_BATCH = 2500


class Listed(NamedTuple):
    """A stored game in an upload's list. `sheet` is that import, or 0 for a game that came in none."""

    sheet: int
    position: int
    game_id: int
    gone: bool
    entry: Entry
    standing: Literal["live", "deleted", "undone"]
    label: str
    rule_set_id: int
    uid: str
    fingerprint: str


def near(con: Connection, entries: Sequence[Entry], uids: Iterable[str]) -> list[Listed]:
    """The lists that share plays or scores with these, and the games that share a heading or an id. Latest first."""
    if not con.execute("FROM ledger LIMIT 1").fetchall():
        return []
    keys = [*uids, *(digest(text) for one in entries for text in (one.core, one.heading))]
    con.register("wanted", pl.DataFrame({"key": keys}, {"key": pl.String}))
    rows = con.execute(
        """
        WITH undone AS (
            SELECT import_id, max(games.deleted_at) FILTER (games.deleted_at <= imports.deleted_at) AS went
            FROM imports LEFT JOIN games USING (import_id) WHERE imports.deleted_at IS NOT NULL GROUP BY ALL
        ),
        listed AS (
            SELECT * FROM ledger JOIN games USING (game_id) LEFT JOIN undone USING (import_id)
            WHERE (followed_by IS NULL OR followed_by IN (SELECT import_id FROM undone))
            AND (sheet = import_id OR sheet NOT IN (SELECT import_id FROM undone))
        )
        SELECT sheet, position, game_id, gone, entry,
               CASE WHEN deleted_at IS NULL THEN 'live' WHEN deleted_at = went THEN 'undone' ELSE 'deleted' END,
               label, rule_set_id, uid, fingerprint
        FROM listed WHERE sheet IN (SELECT sheet FROM listed WHERE sheet > 0 AND core IN (FROM wanted))
        OR core IN (FROM wanted) OR heading IN (FROM wanted) OR uid IN (FROM wanted) ORDER BY sheet DESC, position
        """
    ).fetchall()
    con.unregister("wanted")
    return [Listed._make((*row[:4], Entry(*json.loads(row[4])), *row[5:])) for row in rows]


def stamp(con: Connection) -> object:
    """Changes whenever an import is made or undone."""
    return con.execute("SELECT (SELECT count(*) FROM ledger), count(deleted_at) FROM imports").fetchall()


def add(con: Connection, games: Iterable[tuple[int, int, int, bool, Entry, int | None]]) -> None:
    """Each with its sheet, position, id, whether it is gone, its entry, and the id of the version that it replaced."""
    rows = [(*row, digest(one.core), digest(one.heading), json.dumps(one), was, None) for *row, one, was in games]
    insert(con, "ledger", rows)


def follow(con: Connection, earlier: Collection[int], sheet: int) -> None:
    con.execute("UPDATE ledger SET followed_by = ? WHERE sheet IN (SELECT unnest(?))", [sheet, list(earlier)])


def lacks_games(con: Connection) -> bool:
    return bool(con.execute(f"FROM games WHERE {_UNLISTED} LIMIT 1").fetchall())


def catch_up(con: Connection) -> None:
    """List the games that were played here or imported by an earlier release, each as it was before any correction."""
    games = con.execute(
        "SELECT if(origin = 'invitation', 0, coalesce(import_id, 0)), game_id, "
        "arg_min(game_id, stored_at) OVER (PARTITION BY uid, import_id) "
        f"FROM games QUALIFY {_UNLISTED} ORDER BY game_id"
    ).fetchall()
    for batch in (games[start : start + _BATCH] for start in range(0, len(games), _BATCH)):
        records = load_games(con, [first for *_, first in batch])
        entries = {at: entry(record, record.label, copied=True) for at, record in records.items()}
        add(con, ((sheet, game_id, game_id, False, entries[first], None) for sheet, game_id, first in batch))
