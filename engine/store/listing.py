"""Lists of what a database holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.store.selection import PLAYTEST_TITLE, Filter, frame
from engine.store.tables import column

_SCORES_ONLY = "stated AND slip IS NULL AND turns = 0"


class Census(NamedTuple):
    """How many games pass a filter. Those `left_out` of the statistics are in no other count."""

    games: int
    finished: int
    scored: int
    drawn: int
    with_bots: int
    scores_only: int
    slips: int
    left_out: int


def census(con: Connection, chosen: Filter) -> Census:
    test, values = chosen.sql()
    counted = ("true", "finished", "scored", "drawn", "with_bots", _SCORES_ONLY, "slip IS NOT NULL")
    counts = ", ".join(f"count(*) FILTER (left_out IS NULL AND {condition})" for condition in counted)
    return Census(*con.execute(f"SELECT {counts}, count(left_out) FROM games WHERE {test}", values).fetchall()[0])


def why_none(con: Connection, chosen: Filter) -> str:
    """For a filter that leaves no game to count."""
    if census(con, chosen).left_out:
        return "You have left all these games out of the statistics."
    if any(census(con, Filter(chosen.rules))):
        return "No games pass these filters."
    whose = f" of {chosen.rules.name}" if chosen.rules else ""
    return f'There are no games{whose} yet. Add some with "facedown import FILE".'


def games(con: Connection, chosen: Filter | Sequence[int], newest: int | None = None, skip: int = 0) -> pl.DataFrame:
    """A row for each game, in import order; or the `newest` so many first. Ids may be of deleted games."""
    test, values = chosen.sql() if isinstance(chosen, Filter) else ("game_id IN (SELECT unnest(?))", [list(chosen)])
    order = "game_id" if newest is None else "game_id DESC"
    page = "" if newest is None else f"ORDER BY {order} LIMIT {newest:d} OFFSET {skip:d}"
    return frame(
        con,
        f"""
        WITH shown AS MATERIALIZED (SELECT * FROM games WHERE {test} {page}),
        tables AS (
            SELECT game_id, list(name ORDER BY seat) AS players, list(score ORDER BY seat) AS scores,
                   list(power ORDER BY seat) AS powers,
                   coalesce(list(name ORDER BY seat) FILTER (result = 'win'), []) AS winners
            FROM seats SEMI JOIN shown USING (game_id) JOIN players USING (player_id) GROUP BY game_id
        )
        SELECT game_id, label AS game, rule_sets.name AS rules, nullif({PLAYTEST_TITLE}, '') AS playtest,
               playtests.name AS session, shown.date, players, scores, powers, finished, scored, drawn,
               with_bots, origin, imports.file, stated, slip, left_out, turns, minutes, margin, lead_changes,
               shown.version, together, winners, CASE len(winners) WHEN 1 THEN winners[1] END AS winner,
               {_SCORES_ONLY} AS scores_only, shown.date <> playtests.date AS other_day
        FROM shown JOIN tables USING (game_id) JOIN rule_sets USING (rule_set_id)
        LEFT JOIN playtests USING (playtest_id) LEFT JOIN imports USING (import_id)
        ORDER BY {order}
        """,
        *values,
    )


def as_json(listed: pl.DataFrame) -> list[dict[str, Any]]:
    """The rows of `games` as the command line and Python callers get them."""
    same = ("game", "rules", "version", "finished", "winner", "winners", "players", "session", "with_bots", "origin")
    return [
        {key: row[key] for key in same}
        | {"scores": _scores(row), "id": row["game_id"], "date": row["date"] and row["date"].isoformat()}
        for row in listed.iter_rows(named=True)
    ]


def _scores(row: dict[str, Any]) -> dict[str, float] | None:
    pairs = zip(row["players"], row["scores"], strict=True)
    return None if None in row["scores"] else {name: int(s) if s.is_integer() else s for name, s in pairs}


def rule_sets_in_use(con: Connection) -> dict[str, int]:
    """Each rule set that has games, with how many; the one most lately added to comes first."""
    return dict(
        con.execute(
            "SELECT name, count(*) FROM games JOIN rule_sets USING (rule_set_id) WHERE deleted_at IS NULL "
            "GROUP BY name ORDER BY max(game_id) DESC"
        ).fetchall()
    )


def playtests(con: Connection, chosen: Filter) -> list[str]:
    """The titles of the playtests that have such games, the latest first."""
    test, values = chosen.sql()
    played = f"FROM playtests WHERE playtest_id IN (SELECT playtest_id FROM games WHERE {test})"
    return column(con, f"SELECT {PLAYTEST_TITLE} {played} ORDER BY date DESC NULLS LAST, playtest_id DESC", *values)


def versions(con: Connection, chosen: Filter) -> list[str]:
    """The designer's words for the drafts, in the order in which they were first played."""
    test, values = chosen.sql()
    stated = f"FROM games WHERE version IS NOT NULL AND {test}"
    return column(con, f"SELECT version {stated} GROUP BY 1 ORDER BY min(date), min(game_id)", *values)


def players(con: Connection, chosen: Filter) -> list[str]:
    test, values = chosen.sql()
    seated = f"SELECT player_id FROM seats WHERE game_id IN (SELECT game_id FROM games WHERE {test})"
    return column(con, f"SELECT name FROM players WHERE player_id IN ({seated}) ORDER BY lower(name)", *values)


def not_imported(con: Connection, chosen: Filter) -> tuple[int, int]:
    """How many games were skipped and refused by the latest import of each file that such games came from."""
    test, values = chosen.sql()
    files = f"SELECT file FROM imports WHERE import_id IN (SELECT import_id FROM games WHERE {test})"
    latest = (
        "SELECT arg_max(skipped, import_id) AS skipped, arg_max(refused, import_id) AS refused FROM imports "
        f"WHERE deleted_at IS NULL AND file IN ({files}) GROUP BY file"
    )
    skipped, refused = con.execute(f"SELECT sum(skipped), sum(refused) FROM ({latest})", values).fetchall()[0]
    return skipped or 0, refused or 0
