"""Reading whole games back, through the referee."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.record import Mark, Moment, Note, Player, Rating, Record
from engine.core.referee import Outcome, Step
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.store import rule_sets

_AS_STORED = ("label", "session", "date", "minutes", "origin", "slip", "left_out", "uid", "version")
_GAMES = f"""
    SELECT game_id, rule_set_id, stated, finished, together, {", ".join(_AS_STORED)}
    FROM games LEFT JOIN (SELECT playtest_id, name AS session FROM playtests) USING (playtest_id)
"""
_SEATS = "SELECT game_id, name, bot, stated_score, result FROM seats JOIN players USING (player_id)"
_EVENTS = "SELECT game_id, step, kind, round, turn, seat, value, mark, seconds FROM events"


def load_games(con: Connection, game_ids: Sequence[int]) -> dict[int, Record]:
    """The games with these ids, deleted or not, in the order of their ids."""
    if not game_ids:
        return {}

    def by_game(select: str, order: str) -> dict[int, list[Any]]:
        # The range lets DuckDB skip most of a large table.
        where = "WHERE game_id BETWEEN ? AND ? AND game_id IN (SELECT unnest(?))"
        found = con.execute(
            f"{select} {where} ORDER BY game_id, {order}", [min(game_ids), max(game_ids), list(game_ids)]
        )
        grouped = defaultdict(list)
        for game_id, *rest in found.fetchall():
            grouped[game_id].append(rest)
        return grouped

    known = rule_sets.by_id(con)
    seats, events = by_game(_SEATS, "seat"), by_game(_EVENTS, "step, seat")
    notes, ratings = by_game("SELECT * FROM notes", "round, turn, rowid"), by_game("SELECT * FROM ratings", "seat")
    records = {}
    for game_id, [[rule_set_id, stated, finished, together, *rest]] in by_game(_GAMES, "label").items():
        rules = known[rule_set_id]
        steps, marks, seconds = read_steps(rules, events[game_id])
        records[game_id] = Record(
            players=tuple(Player(name, bot) for name, bot, *_ in seats[game_id]),
            steps=steps,
            state=game_of(rules).replay(rules, steps),
            notes=[Note(*note) for note in notes[game_id]],
            ratings=[Rating(*rating) for rating in ratings[game_id]],
            stated=_stated(seats[game_id], finished, together) if stated else None,
            marks=marks,
            seconds=seconds,
            **dict(zip(_AS_STORED, rest, strict=True)),
        )
    return records


def read_steps(rules: Rules, events: Sequence[Any]) -> tuple[list[Step], dict[Moment, Mark], dict[Moment, float]]:
    read = game_of(rules).read
    values: dict[tuple[int, str, int, int], dict[int, Any]] = defaultdict(dict)
    marks, seconds = {}, {}
    for step, kind, round_, turn, seat, text, mark, took in events:
        values[step, kind, round_, turn][seat] = None if text is None else read(rules, kind, text)
        if mark:
            marks[Moment(kind, round_, turn, seat)] = mark
        if took is not None:
            seconds[Moment(kind, round_, turn, seat)] = took
    return [Step(*key[1:], by_seat) for key, by_seat in values.items()], marks, seconds


def _stated(seats: Sequence[Any], finished: bool, together: bool) -> Outcome:
    fractions = [Fraction(score) for *_, score, _ in seats if score is not None]
    scores = tuple(int(score) if score.denominator == 1 else score for score in fractions)
    winners = tuple(seat for seat, row in enumerate(seats) if row[3] in ("win", "draw"))
    return Outcome(finished, scores or None, winners, together)
