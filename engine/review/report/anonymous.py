"""Games without the people's names, for a report that will be posted."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.store.selection import Selection

_TEXTS = {
    "games": ("label",),
    "playtests": ("name", "goal", "notes", "next_steps"),
    "notes": ("text",),
    "ratings": ("comment",),
}
_HIDE = r"regexp_replace({}, getvariable('names'), '\1[name]\2', 'gi')"


def _hidden(column: str) -> str:
    """Twice, as two names in a row share the space between them."""
    return _HIDE.format(_HIDE.format(column))


@contextmanager
def without_names(source: Selection) -> Iterator[Callable[[str], str]]:
    """Inside it people are Player 1, Player 2 and so on, and "[name]" wherever anybody typed their names.

    Temporary views stand in for the tables, so no answer can miss it. It gives the same for any other text.
    """
    con, database = source.con, source.query("SELECT current_database()").item()
    bots = "SELECT player_id FROM seats WHERE bot IS NOT NULL"
    people = source.query(f"SELECT name FROM players WHERE player_id NOT IN ({bots})")["name"]
    parts = {part for name in people for part in (name, *re.findall(r"\w{2,}", name))}
    names = "|".join(re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", part) for part in sorted(parts, key=len, reverse=True))
    con.execute("SET VARIABLE names = ?", [rf"(^|[^\pL\pN])(?:{names or '$^'})($|[^\pL\pN])"])
    con.execute(
        """
        CREATE TEMP TABLE players AS
        WITH seated AS (
            SELECT player_id, min((game_id, seat)) AS first FROM chosen_seats WHERE bot IS NULL GROUP BY ALL
        )
        SELECT * EXCLUDE (first) REPLACE (
            CASE WHEN first IS NULL THEN name ELSE 'Player ' || rank() OVER (ORDER BY first) END AS name
        ) FROM players LEFT JOIN seated USING (player_id)
        """
    )
    try:
        for table, columns in _TEXTS.items():
            hidden = ", ".join(f"{_hidden(column)} AS {column}" for column in columns)
            con.execute(f'CREATE TEMP VIEW {table} AS SELECT * REPLACE ({hidden}) FROM "{database}".main.{table}')
        if source.player is not None:
            own = source.query("SELECT player FROM chosen_seats JOIN own_seats USING (game_id, seat) LIMIT 1")
            source.player = next(iter(own["player"]), None)
        yield lambda text: str(source.query(f"SELECT {_hidden('?::VARCHAR')}", text).item())
    finally:
        con.execute("DROP TABLE temp.players;" + "".join(f"DROP VIEW IF EXISTS temp.{table};" for table in _TEXTS))
