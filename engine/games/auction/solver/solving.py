"""What shared code may ask of the solver. Importing this loads NumPy, and never Numba."""

from typing import TYPE_CHECKING, cast

from engine.core.record import Record
from engine.core.words import listed, quoted
from engine.games.auction.rules.keys import FIRST_KEYS, AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.auction.solver.puzzles import puzzle as puzzle
from engine.games.auction.solver.review import review_round as review_round
from engine.games.auction.solver.review import whole_effort as whole_effort

if TYPE_CHECKING:
    from engine.answers.sections import Section
    from engine.stats.source import Source

KEYS = (*FIRST_KEYS, "negative_to", "equal_bids", "tie_break", "pile_size", "symbols", "multipliers", "last_pot")
"""Those that it knows, though not with every value."""
_REASONS = {
    "score": "with more points than the cards' own, what a card is worth is no longer just its value to each player",
    "refund": "bids can come back, and the solver counts on each being spent",
    "win": "only who wins a round counts, not by how much",
    "preview": "the next cards lie face up, and the solver counts on their order being unknown",
}


def obstacle(rules: AuctionRules) -> str | None:
    """Why these rules have no exact answer, if they have none."""
    if rules.players > 2:
        return (
            f"There is no exact answer for {rules.players} players: any two can gang up on another, so no way of "
            "bidding is best. The solver takes two-player auctions."
        )
    reasons = [_REASONS.get(key, f"the solver does not know {quoted(key)}") for key in rules.beyond(KEYS)]
    if "trailing" in rules.tie_break:
        reasons.append("ties are broken by what was taken earlier in the game")
    if (rules.tie, rules.last_pot) == ("carry", "carry") and rules.rounds > 1:
        reasons.append("a pot can be carried into the next round")
    if not reasons:
        return None
    return (
        f"There is no exact answer for {rules.name}: {'; and '.join(reasons)}. "
        "The solver finds the best margin in one round on its own."
    )


def game_obstacle(record: Record) -> str | None:
    """Why no bid of a two-player game can be reviewed, if none can."""
    state = cast(AuctionState, record.state)
    if not state.history:
        return "This game has only its scores, so there are no bids to review."
    if len(state.history) < state.rules.pile_size:
        return "This game stopped in its first round. The review needs a round's whole pile."
    if state.rules.powers and None in state.powers:
        return "A power in this game is unknown, and the review needs both. Correct the game to add it."
    return None


def powers_held(record: Record) -> str:
    """A sentence on who had which power, if there are any."""
    held = zip(record.players, cast(AuctionState, record.state).powers, strict=True)
    said = listed(f"{player.name} had {power}" for player, power in held if power)
    return said and f"{said}."


def reviewable(rules: AuctionRules) -> str:
    """SQL for the ids of the chosen games that have no obstacle."""
    unknown = "SELECT game_id FROM seats WHERE power IS NULL"
    known = f" AND game_id NOT IN ({unknown})" if rules.powers else ""
    return f"SELECT game_id FROM chosen WHERE turns >= {rules.pile_size}{known}"


def seconds_a_game(rules: AuctionRules) -> float:
    """About how long it takes to review each round's last bids."""
    return 0.08 * rules.rounds


def closeness_to_best(source: "Source") -> "Section":
    from engine.games.auction.analysis.views import best_play

    return best_play.closeness_to_best(source)


def rounds_played(record: Record) -> list[int]:
    """The round of each turn."""
    return [turn.round for turn in cast(AuctionState, record.state).history]
