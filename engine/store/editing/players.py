"""Renaming and merging players.

A name that is given up stays as a row that points to its player, so later sheets that use it reach them.
"""

from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.words import count, quoted
from engine.store.editing.remarks import tidy_name
from engine.store.tables import column, next_id

_TOGETHER = "SELECT game_id FROM seats WHERE player_id IN (?, ?) GROUP BY game_id HAVING count(*) > 1"


class Known(NamedTuple):
    player_id: int
    name: str
    games: int
    former_names: list[str]


class Merge(NamedTuple):
    gone_id: int
    gone: str
    kept: str
    games: int


def everybody(con: Connection) -> list[Known]:
    """Those who have a game that is not deleted, under any rule set."""
    rows = con.execute(
        """
        WITH seated AS (
            SELECT player_id, count(*) AS games FROM seats
            WHERE game_id IN (SELECT game_id FROM games WHERE deleted_at IS NULL) GROUP BY ALL
        ),
        former AS (SELECT merged_into AS player_id, list(name ORDER BY name) AS names FROM players GROUP BY 1)
        SELECT player_id, name, games, coalesce(names, []) FROM players JOIN seated USING (player_id)
        LEFT JOIN former USING (player_id) ORDER BY lower(name)
        """
    )
    return [Known(*row) for row in rows.fetchall()]


def _name(con: Connection, player_id: int) -> str:
    for (name,) in con.execute("SELECT name FROM players WHERE player_id = ?", [player_id]).fetchall():
        return str(name)
    raise FacedownError("That player is not in this database. Reload the page.")


def _has_games(con: Connection, player_id: int, deleted_too: bool) -> bool:
    seated = "SELECT 1 FROM seats JOIN games USING (game_id) WHERE player_id = ? AND (? OR deleted_at IS NULL) LIMIT 1"
    return bool(con.execute(seated, [player_id, deleted_too]).fetchall())


def rename(con: Connection, player_id: int, wanted: str) -> str:
    """Returns the name as it is kept."""
    old, name = _name(con, player_id), tidy_name(wanted)
    if name is None:
        raise FacedownError("The new name is empty. Type a name.")
    others = con.execute("SELECT player_id, name, merged_into FROM players WHERE player_id <> ?", [player_id])
    for other, taken, merged_into in others.fetchall():
        if taken.casefold() == name.casefold():
            _free_name(con, player_id, other, merged_into, name)
    con.execute("UPDATE players SET name = ?, merged_into = NULL WHERE player_id = ?", [name, player_id])
    if old.casefold() != name.casefold():
        con.execute("INSERT INTO players VALUES (?, ?, ?)", [next_id(con, "players", "player_id"), old, player_id])
    return name


def _free_name(con: Connection, player_id: int, holder: int, merged_into: int | None, name: str) -> None:
    """A name can be taken over when it is the player's own former one, or its holder's games are all deleted."""
    owner = holder if merged_into is None or _has_games(con, holder, False) else merged_into
    if owner != player_id and _has_games(con, owner, False):
        theirs = _name(con, owner)
        cause = "is another player's name" if owner == holder else f"is a former name of {theirs}"
        raise FacedownError(f"{quoted(name)} {cause}. If they are one person, merge them; if not, add an initial.")
    if merged_into is None:
        merge(con, holder, player_id)
    if _has_games(con, holder, True):
        raise FacedownError(f"{quoted(name)} sat at one table with this player in a deleted game. Add an initial.")
    con.execute("DELETE FROM players WHERE player_id = ?", [holder])
    con.execute("DELETE FROM player_merges WHERE ? IN (gone, kept)", [holder])


def _is_bot(con: Connection, player_id: int) -> bool:
    return bool(column(con, "SELECT 1 FROM seats WHERE player_id = ? AND bot IS NOT NULL LIMIT 1", player_id))


def check_merge(con: Connection, gone: int, kept: int) -> None:
    names = _name(con, gone), _name(con, kept)
    if gone == kept:
        raise FacedownError("Choose two different players to merge.")
    if _is_bot(con, gone) != _is_bot(con, kept):
        bot, person = names if _is_bot(con, gone) else names[::-1]
        raise FacedownError(f"{bot} is a bot and {person} is a person, so they cannot be one player.")
    games = f"SELECT label FROM games WHERE deleted_at IS NULL AND game_id IN ({_TOGETHER}) ORDER BY game_id"
    if shared := column(con, games, gone, kept):
        raise FacedownError(
            f"{names[0]} and {names[1]} sat at one table in {count(len(shared), 'game')}, first in game "
            f"{quoted(shared[0])}, so they cannot be one person. If that game has a wrong name, correct it first."
        )


def merge(con: Connection, gone: int, kept: int) -> None:
    """Give one player's games to another. A deleted game in which both sat keeps both, so that it can come back."""
    check_merge(con, gone, kept)
    theirs = f"player_id = ? AND game_id NOT IN ({_TOGETHER})"
    con.execute(
        f"INSERT INTO player_merges VALUES (?, ?, ARRAY(SELECT game_id FROM seats WHERE {theirs}), "
        "ARRAY(SELECT player_id FROM players WHERE merged_into = ?))",
        [gone, kept, gone, gone, kept, gone],
    )
    con.execute(f"UPDATE seats SET player_id = ? WHERE {theirs}", [kept, gone, gone, kept])
    con.execute("UPDATE players SET merged_into = ? WHERE ? IN (player_id, merged_into)", [kept, gone])
    con.execute("UPDATE players SET merged_into = NULL WHERE player_id = ?", [kept])


def merges(con: Connection) -> list[Merge]:
    """Those that can be undone, the latest first. Of a chain of merges, that is its last."""
    rows = con.execute(
        "SELECT gone, given_up.name, staying.name, len(game_ids) FROM player_merges "
        "JOIN players given_up ON given_up.player_id = gone AND given_up.merged_into = kept "
        "JOIN players staying ON staying.player_id = kept ORDER BY player_merges.rowid DESC"
    )
    return [Merge(*row) for row in rows.fetchall()]


def undo_merge(con: Connection, gone: int) -> None:
    """Games that came in since the merge stay where they are: nothing says which name they had."""
    if gone not in (merged.gone_id for merged in merges(con)):
        raise FacedownError("That merge has been undone already. Reload the page.")
    [(kept, game_ids, former)] = con.execute(
        "SELECT kept, game_ids, former_names FROM player_merges WHERE gone = ? ORDER BY rowid DESC LIMIT 1", [gone]
    ).fetchall()
    # A game that was corrected under format 2 or earlier got a new id.
    later_ids = "SELECT replaced_by FROM games WHERE list_contains($1, game_id) AND NOT list_contains($1, replaced_by)"
    while later := column(con, later_ids, game_ids):
        game_ids += later
    con.execute(
        "UPDATE seats SET player_id = ? WHERE player_id = ? AND list_contains(?, game_id) "
        f"AND game_id NOT IN ({_TOGETHER})",
        [gone, kept, game_ids, gone, kept],
    )
    con.execute(
        "UPDATE players SET merged_into = ? WHERE merged_into = ? AND list_contains(?, player_id)", [gone, kept, former]
    )
    con.execute("UPDATE players SET merged_into = NULL WHERE player_id = ?", [gone])
    con.execute("DELETE FROM player_merges WHERE gone = ?", [gone])
