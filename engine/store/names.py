"""From the names in a game to the ids of its players and its playtest."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.store.selection import PLAYTEST_TITLE
from engine.store.tables import insert


class Names:
    """Gives a new id to each name that is new. `save` stores those."""

    def __init__(self, con: Connection) -> None:
        players = con.execute("SELECT name, coalesce(merged_into, player_id), player_id FROM players").fetchall()
        playtests = con.execute(
            "SELECT name, date, coalesce(merged_into, playtest_id), playtest_id, deleted_at FROM playtests"
        ).fetchall()
        self._players = {name.casefold(): target for name, target, _ in players}
        self._own_ids = {name.casefold(): own for name, _, own in players}
        self._playtests = {(name, date): target for name, date, target, _, deleted in playtests if not deleted}
        self._last_player = max((row[2] for row in players), default=0)
        self._last_playtest = max((row[3] for row in playtests), default=0)
        self._new: dict[str, list[tuple[Any, ...]]] = {"players": [], "playtests": []}

    def players(self, names: Sequence[str]) -> list[int]:
        """Letter case does not tell players apart. Two merged names at one table are two people after all."""
        keys = [name.casefold() for name in names]
        for key, name in zip(keys, names, strict=True):
            if key not in self._players:
                self._last_player += 1
                self._players[key] = self._own_ids[key] = self._last_player
                self._new["players"].append((self._last_player, name, None))
        ids = [self._players[key] for key in keys]
        if len(set(ids)) == len(ids):
            return ids
        return [found if ids.count(found) == 1 else self._own_ids[key] for key, found in zip(keys, ids, strict=True)]

    def known_playtest(self, name: str | None, date: dt.date | None) -> int | None:
        """The playtest that has this name and date, or once had."""
        return self._playtests.get((name, date))

    def playtest(self, name: str | None, date: dt.date | None) -> int | None:
        if name is None and date is None:
            return None
        if (name, date) not in self._playtests:
            self._last_playtest += 1
            self._playtests[name, date] = self._last_playtest
            self._new["playtests"].append((self._last_playtest, name, date, *[None] * 5))
        return int(self._playtests[name, date])

    def save(self, con: Connection) -> None:
        for table, rows in self._new.items():
            insert(con, table, rows)
            rows.clear()


def player_now(con: Connection, name: str) -> str:
    """What the player who has or had this name is called today."""
    found = con.execute(
        "SELECT old.name, new.name FROM players old JOIN players new "
        "ON new.player_id = coalesce(old.merged_into, old.player_id)"
    )
    return next((new for old, new in found.fetchall() if old.casefold() == name.casefold()), name)


def playtest_now(con: Connection, title: str, column: str = PLAYTEST_TITLE) -> str:
    """What the playtest that has or had this name or title is called today. With `column`, just that of it."""
    called = f"? IN (name, {PLAYTEST_TITLE}) AND deleted_at IS NULL"
    found = con.execute(f"SELECT merged_into FROM playtests WHERE {called} ORDER BY playtest_id", [title]).fetchall()
    if not found or (None,) in found:
        return title
    return con.execute(f"SELECT {column} FROM playtests WHERE playtest_id = ?", found[-1]).fetchall()[0][0] or title
