"""From what the referee says of a game to its derived rows and columns."""

from typing import Any, NamedTuple

from engine.core.facts import Facts, margin
from engine.core.referee import Outcome, Seat
from engine.core.rules import Rules
from engine.games.register import game_of

Rows = dict[str, list[tuple[Any, ...]]]


class GameResult(NamedTuple):
    """The derived columns of `games`."""

    finished: bool
    scored: bool
    drawn: bool
    winner: Seat | None
    first: Seat | None
    turns: int
    margin: float | None
    lead_changes: int | None
    comeback: float | None
    decided_turn: int | None
    together: bool


class SeatResult(NamedTuple):
    """The derived columns of `seats`."""

    power: str | None
    score: float | None
    lead: float | None
    result: str | None


def add_facts(
    rows: Rows, game_id: int, rules: Rules, outcome: Outcome, facts: Facts
) -> tuple[GameResult, list[SeatResult]]:
    """Add the game's own fact rows, and return its results."""
    for table, table_rows in facts.rows.items():
        rows[table] += [(game_id, *row) for row in table_rows]
    rows["rulings"] += [(game_id, ruling, times) for ruling, times in facts.rulings.items() if times]
    scored = bool(outcome.winners) or outcome.together
    rivals = outcome.finished and not outcome.together and len(facts.powers) > 1
    final = game_of(rules).merits(rules, outcome.scores) if rivals and outcome.scores else None
    seats = []
    for seat, power in enumerate(facts.powers):
        score = None if outcome.scores is None else float(outcome.scores[seat])
        lead = float(final[seat] - (sum(final) - final[seat]) / (len(final) - 1)) if final else None
        result = "loss" if seat not in outcome.winners else "draw" if outcome.drawn else "win"
        seats.append(SeatResult(power, score, lead, result if scored else None))
    game = GameResult(
        outcome.finished, scored, outcome.drawn, outcome.winner, facts.first, facts.turns,
        margin(final) if final else None, *facts.closeness, outcome.together,
    )  # fmt: skip
    return game, seats
