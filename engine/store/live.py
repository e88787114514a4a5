"""Games in play: small tables of their own, written move by move."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.live_game import LiveGame, Way
from engine.core.record import Moment, Note, Player
from engine.core.referee import Seat
from engine.games.register import game_of
from engine.store import rule_sets
from engine.store.loading import read_steps
from engine.store.names import player_now, playtest_now
from engine.store.tables import column, now

_EVENING_GAP = dt.timedelta(hours=3)
"""After so long without a move, an evening's play is over."""


class Unfinished(NamedTuple):
    """What may be said of a game in play to anyone who may open it."""

    live_id: int
    rules: str
    way: Way
    names: list[str]
    date: dt.date
    round: int
    turn: int


def _insert(con: Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    """For a few rows, one statement is quicker than building a frame."""
    if rows:
        marks = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
        con.execute(f"INSERT INTO {table} VALUES {marks}", [cell for row in rows for cell in row])


def _moves(game: LiveGame, start: int) -> list[tuple[Any, ...]]:
    steps = (*game.steps, game.pending) if game.pending else game.steps
    return [
        (game.live_id, at, kind, round_, turn, seat, None if value is None else str(value),
         game.took.get(Moment(kind, round_, turn, seat)))
        for at, (kind, round_, turn, values) in enumerate(steps[start:], start)
        for seat, value in values.items()
    ]  # fmt: skip


def add(con: Connection, game: LiveGame) -> None:
    rule_set_id = rule_sets.keep(con, game.rules)[0]
    row = (
        game.live_id, rule_set_id, game.way, game.seed, game.session, game.date, game.version, len(game.steps),
        game.seconds, game.changed_at, game.closed, game.game_id, game.rematch_of,
    )  # fmt: skip
    _insert(con, "live_games", [row])
    _insert(con, "live_seats", [(game.live_id, seat, *p, game.tokens[seat]) for seat, p in enumerate(game.players)])
    _insert(con, "live_moves", _moves(game, 0))
    _add_weights(con, game)


def _add_weights(con: Connection, game: LiveGame) -> None:
    _insert(con, "live_weights", [(game.live_id, list(weights), bot) for bot, weights in game.weights.items()])


def claim(con: Connection, before: LiveGame) -> bool:
    """Take the next version of a game. False if another change came first."""
    sql = "UPDATE live_games SET version = version + 1 WHERE live_id = ? AND version = ? AND seed = ?"
    return bool(con.execute(sql, [before.live_id, before.version, before.seed]).fetchall()[0][0])


def update(con: Connection, before: LiveGame, after: LiveGame) -> None:
    """Write what changed. A closed game keeps only its seats here: the rest is in its record."""
    live_id = after.live_id
    con.execute(
        "UPDATE live_games SET steps = ?, seconds = ?, changed_at = ?, closed = ?, game_id = ? WHERE live_id = ?",
        [len(after.steps), after.seconds, after.changed_at, after.closed, after.game_id, live_id],
    )
    if after.weights and not before.weights:
        _add_weights(con, after)
    if after.closed:
        con.execute("DELETE FROM live_moves WHERE live_id = ?", [live_id])
        con.execute("DELETE FROM live_notes WHERE live_id = ?", [live_id])
        return
    same = min(len(before.steps), len(after.steps))
    if before.pending or same < len(before.steps):
        con.execute("DELETE FROM live_moves WHERE live_id = ? AND step >= ?", [live_id, same])
    _insert(con, "live_moves", _moves(after, same))
    _insert(con, "live_notes", [(live_id, *note) for note in after.notes[len(before.notes) :]])


def load(con: Connection, live_id: int) -> LiveGame | None:
    """A closed game comes without its steps."""

    def rows(table: str, order: str) -> list[Any]:
        sql = f"SELECT * EXCLUDE (live_id) FROM {table} WHERE live_id = ? ORDER BY {order}"
        return con.execute(sql, [live_id]).fetchall()

    found = rows("live_games", "1")
    if not found:
        return None
    rule_set_id, way, seed, session, date, version, whole, seconds, changed_at, closed, game_id, rematch_of = found[0]
    rules, seats = rule_sets.by_id(con)[rule_set_id], rows("live_seats", "seat")
    moves = [(*move[:-1], None, move[-1]) for move in rows("live_moves", "step, rowid")]
    steps, _, took = read_steps(rules, moves)
    return LiveGame(
        live_id=live_id, way=way, players=tuple(Player(name, bot) for _, name, bot, _ in seats),
        tokens=tuple(token for *_, token in seats), seed=seed, session=session, date=date, changed_at=changed_at,
        state=game_of(rules).replay(rules, steps[:whole]), steps=tuple(steps[:whole]),
        pending=next(iter(steps[whole:]), None), took=took, version=version,
        notes=tuple(Note(*note) for note in rows("live_notes", "rowid")), seconds=seconds, closed=closed,
        game_id=game_id, rematch_of=rematch_of,
        weights={bot: tuple(weights) for weights, bot in rows("live_weights", "bot")},
    )  # fmt: skip


def seat_of(con: Connection, token: str) -> tuple[int, Seat] | None:
    return min(con.execute("SELECT live_id, seat FROM live_seats WHERE token = ?", [token]).fetchall(), default=None)


def rematch_of(con: Connection, live_id: int) -> int | None:
    return min(column(con, "SELECT live_id FROM live_games WHERE rematch_of = ?", live_id), default=None)


def unfinished(con: Connection) -> list[Unfinished]:
    """The latest first."""
    found = con.execute(
        """
        SELECT live_id, rule_sets.name, way,
               (SELECT list(name ORDER BY seat) FROM live_seats s WHERE s.live_id = g.live_id), date,
               (SELECT max([round, turn]) FROM live_moves m WHERE m.live_id = g.live_id)
        FROM live_games g JOIN rule_sets USING (rule_set_id) WHERE NOT closed ORDER BY changed_at DESC
        """
    )
    return [
        Unfinished(live_id, rules, way, names, date, *(max(part, 1) for part in reached or (1, 1)))
        for live_id, rules, way, names, date, reached in found.fetchall()
    ]


def evening(con: Connection, session: str | None = None) -> dt.date:
    """The date of a game that starts now. An evening that runs past midnight keeps its date, so it stays one playtest.

    With `session`, only that playtest can be running on.
    """
    today = dt.date.today()
    found = con.execute(
        """
        SELECT min(date) FROM (
            SELECT date, changed_at, session FROM live_games
            UNION ALL
            SELECT games.date, stored_at, name FROM games LEFT JOIN playtests USING (playtest_id)
            WHERE origin IN ('play', 'scorekeeper') AND import_id IS NULL
        ) WHERE date = $1 AND changed_at >= $2 AND ($3 IS NULL OR session = $3)
        """,
        [today - dt.timedelta(1), now() - _EVENING_GAP, session],
    )
    return found.fetchall()[0][0] or today


def latest_playtest(con: Connection, date: dt.date) -> str | None:
    """The playtest of that day's latest game, which the next one is likely to share."""
    found = con.execute("SELECT session FROM live_games WHERE date = ? ORDER BY live_id DESC LIMIT 1", [date])
    return next((session and playtest_now(con, session, "name") for (session,) in found.fetchall()), None)


def latest_names(con: Connection) -> list[str]:
    """The people who played most lately, by the names that they have now, in their latest table's order."""
    people = "SELECT name FROM live_seats WHERE bot IS NULL GROUP BY name"
    found = column(con, f"{people} ORDER BY max(live_id) DESC, arg_max(seat, live_id) LIMIT 8")
    return list(dict.fromkeys(player_now(con, name) for name in found))
