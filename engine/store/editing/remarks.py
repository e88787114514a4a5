"""What people say about a stored game: notes, ratings and comments."""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.record import Note, Rating
from engine.core.referee import Seat

LONGEST_TEXT = 5000
LONGEST_NAME = 100
SCALE = range(1, 6)


class Said(NamedTuple):
    """A rating or a note, ready to read: who or what it is `about`, its `marks`, and its words."""

    game_id: int
    rated: bool
    about: str
    marks: str
    text: str | None


def tidy_text(text: str | None, what: str) -> str | None:
    """Free text as it is kept: None if it is blank."""
    kept = (text or "").strip()
    if len(kept) > LONGEST_TEXT:
        raise FacedownError(f"{what} has {len(kept):,} characters, and {LONGEST_TEXT:,} is the most. Shorten it.")
    return kept or None


def tidy_name(name: str | None) -> str | None:
    """A name on one line, without stray spaces: None if it is blank."""
    kept = " ".join((name or "").split())
    if len(kept) > LONGEST_NAME:
        raise FacedownError(f"This name has {len(kept):,} characters, and {LONGEST_NAME} is the most. Shorten it.")
    return kept or None


def _require_seat(con: Connection, game_id: int, seat: Seat) -> None:
    if not con.execute("SELECT 1 FROM seats WHERE game_id = ? AND seat = ?", [game_id, seat]).fetchall():
        raise FacedownError("That game or player is not in this database. Reload the page.")


def add_note(con: Connection, game_id: int, note: Note) -> None:
    text = tidy_text(note.text, "The note")
    if text is None:
        raise FacedownError("The note is empty. Write something first.")
    _require_seat(con, game_id, note.seat or 0)
    con.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", [game_id, *note._replace(text=text)])


def remove_note(con: Connection, game_id: int, note: Note) -> None:
    same = "game_id = ? AND round = ? AND turn = ? AND seat IS NOT DISTINCT FROM ? AND text = ?"
    con.execute(f"DELETE FROM notes WHERE rowid = (SELECT max(rowid) FROM notes WHERE {same})", [game_id, *note])


def rate(con: Connection, game_id: int, rating: Rating) -> None:
    """Replaces what that player said of the game before."""
    marks = (rating.fun, rating.clarity, rating.fairness)
    if any(mark is not None and mark not in SCALE for mark in marks):
        raise FacedownError("A rating is a whole number from 1 to 5.")
    rating = rating._replace(comment=tidy_text(rating.comment, "The comment"))
    _require_seat(con, game_id, rating.seat)
    con.execute("DELETE FROM ratings WHERE game_id = ? AND seat = ?", [game_id, rating.seat])
    if rating != Rating(rating.seat):
        con.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", [game_id, *rating])


def raters(con: Connection, game_id: int) -> list[tuple[str, Rating]]:
    """The people at a game's table, with what each has said so far. Bots are not asked."""
    rows = con.execute(
        """
        SELECT name, seat, fun, clarity, fairness, comment
        FROM seats JOIN players USING (player_id) LEFT JOIN ratings USING (game_id, seat)
        WHERE game_id = ? AND bot IS NULL ORDER BY seat
        """,
        [game_id],
    )
    return [(name, Rating(*rating)) for name, *rating in rows.fetchall()]


def said_of(con: Connection, game_ids: Sequence[int]) -> dict[int, list[Said]]:
    rows = con.execute(
        """
        WITH named AS (SELECT * FROM seats JOIN players USING (player_id) WHERE game_id IN (SELECT unnest(?)))
        SELECT game_id, true, coalesce(name, 'The table'),
               concat_ws(', ', 'fun ' || fun, 'clarity ' || clarity, 'fairness ' || fairness),
               comment, 0 AS round, seat AS turn
        FROM ratings SEMI JOIN named USING (game_id) LEFT JOIN named USING (game_id, seat)
        UNION ALL
        SELECT game_id, false, CASE round WHEN 0 THEN 'Note' ELSE concat('Round ', round, ', turn ', turn) END, '',
               text, round, turn
        FROM notes SEMI JOIN named USING (game_id)
        ORDER BY round, turn
        """,
        [list(game_ids)],
    )
    found: dict[int, list[Said]] = {}
    for row in rows.fetchall():
        found.setdefault(row[0], []).append(Said(*row[:5]))
    return found
