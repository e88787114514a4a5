"""Keeping the results of games that have no referee."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.record import Player, Record
from engine.core.referee import Outcome, Score, Step
from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import game_of
from engine.play import seating
from engine.store import live
from engine.store.database import Store
from engine.store.editing.remarks import tidy_name
from engine.store.saving import add_games
from engine.store.tables import next_id

FEWEST_PLAYERS = 2


class Placing(NamedTuple):
    """How a game ended for one player."""

    name: str
    score: float | None = None
    power: str | None = None
    won: bool = False


def keep(
    store: Store,
    rules: Rules,
    placings: Sequence[Placing],
    session: str | None = None,
    version: str | None = None,
    minutes: float | None = None,
) -> int:
    """Add a result to the record, and return its game's number."""
    if not FEWEST_PLAYERS <= len(placings) <= rules.seats:
        raise FacedownError(f"A game has {FEWEST_PLAYERS} to {rules.seats} players, not {len(placings)}.")
    players = seating.named([Player(placing.name) for placing in placings])
    powers = [tidy_name(placing.power) for placing in placings]
    stated, session = _outcome(rules, placings), tidy_name(session)
    with store.write() as con:
        # A power keeps the capitals with which it was first written.
        spelled = {power.casefold(): power for power in reversed([*powers_seen(con, rules), *powers]) if power}
        steps = [Step("power", 0, 0, {seat: power and spelled[power.casefold()] for seat, power in enumerate(powers)})]
        record = Record(
            label=str(next_id(con, "games", "game_id")),
            players=players,
            steps=steps,
            state=game_of(rules).replay(rules, steps),
            session=session,
            date=live.evening(con, session),
            minutes=minutes,
            origin="scorekeeper",
            stated=stated,
            version=tidy_name(version),
        )
        return add_games(con, [record])[0]


def _outcome(rules: Rules, placings: Sequence[Placing]) -> Outcome:
    """A stated winner stands, whatever the scores."""
    scores = tuple(_exact(placing.score) for placing in placings if placing.score is not None)
    winners = tuple(seat for seat, placing in enumerate(placings) if placing.won)
    if not scores and not winners:
        raise FacedownError("This game has no result yet. Give every score, or tick the winner.")
    if scores and (lacking := [placing.name for placing in placings if placing.score is None]):
        raise FacedownError(f"There is no score for {listed(lacking)}. Give every score, or none and tick the winner.")
    return Outcome(True, scores or None, winners) if winners else game_of(rules).judge(rules, scores)


def _exact(score: float) -> Score:
    return int(score) if score == int(score) else Fraction(str(score))


def latest(con: Connection, rules: Rules) -> int | None:
    """The last game of a rule set, whose table the next is likely to share."""
    sql = "SELECT max(game_id) FROM games JOIN rule_sets USING (rule_set_id) WHERE name = ? AND deleted_at IS NULL"
    game_id: int | None = con.execute(sql, [rules.name]).fetchall()[0][0]
    return game_id


def powers_seen(con: Connection, rules: Rules) -> list[str]:
    found = con.execute(
        "SELECT DISTINCT power FROM seats JOIN games USING (game_id) JOIN rule_sets USING (rule_set_id) "
        "WHERE name = ? AND deleted_at IS NULL AND power IS NOT NULL ORDER BY power",
        [rules.name],
    )
    return [power for (power,) in found.fetchall()]
