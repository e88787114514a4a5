"""Keeping the results of games that have no referee."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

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
from engine.store.loading import load_games
from engine.store.saving import add_played
from engine.store.tables import column

_OF_RULES = "JOIN rule_sets USING (rule_set_id) WHERE name = ? AND deleted_at IS NULL"
FEWEST_PLAYERS = 2
Ending = Literal["won", "drew", "lost"]
"""What the ticked players did, or that the whole table lost to the game."""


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
    ending: Ending = "won",
) -> int:
    """Add a result to the record, and return its game's id."""
    if not FEWEST_PLAYERS <= len(placings) <= rules.seats:
        raise FacedownError(f"A game has {FEWEST_PLAYERS} to {rules.seats} players, not {len(placings)}.")
    players = seating.named([Player(placing.name) for placing in placings])
    powers = [tidy_name(placing.power) for placing in placings]
    stated, session = _outcome(rules, placings, ending), tidy_name(session)
    with store.write() as con:
        # A power keeps the capitals with which it was first written.
        spelled = {power.casefold(): power for power in reversed([*powers_seen(con, rules), *powers]) if power}
        steps = [Step("power", 0, 0, {seat: power and spelled[power.casefold()] for seat, power in enumerate(powers)})]
        record = Record(
            label="",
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
        return add_played(con, record)


def _outcome(rules: Rules, placings: Sequence[Placing], ending: Ending) -> Outcome:
    """A stated winner stands, whatever the scores."""
    scores = tuple(_exact(placing.score) for placing in placings if placing.score is not None)
    winners = tuple(seat for seat, placing in enumerate(placings) if placing.won)
    if ending == "lost" and winners:
        raise FacedownError("If everybody lost, nobody won. Take the ticks away, or choose another ending.")
    if ending == "drew" and len(winners) < 2:
        raise FacedownError("Tick the players who drew: two or more.")
    if not scores and not winners and ending != "lost":
        raise FacedownError("This game has no result yet. Give every score, or tick the winner.")
    if scores and (lacking := [placing.name for placing in placings if placing.score is None]):
        raise FacedownError(f"There is no score for {listed(lacking)}. Give every score, or none and tick the winner.")
    if not winners and ending == "won":
        return game_of(rules).judge(rules, scores)
    return Outcome(True, scores or None, winners, together=ending != "drew" and len(winners) != 1)


def _exact(score: float) -> Score:
    return int(score) if score == int(score) else Fraction(str(score))


def latest(con: Connection, rules: Rules) -> Record | None:
    """The last game of a rule set, whose table the next is likely to share."""
    last = column(con, f"SELECT game_id FROM games {_OF_RULES} ORDER BY game_id DESC LIMIT 1", rules.name)
    return next(iter(load_games(con, last).values()), None)


def powers_seen(con: Connection, rules: Rules) -> list[str]:
    seats = f"seats JOIN games USING (game_id) {_OF_RULES}"
    return column(con, f"SELECT DISTINCT power FROM {seats} AND power IS NOT NULL ORDER BY power", rules.name)
