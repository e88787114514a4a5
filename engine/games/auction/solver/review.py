"""Judging each bid of a round against best play.

Each turn moves the expected margin in four steps: the card that is turned, each of the two bids against the other
player's best mix, and the luck of those bids meeting. So the steps of a round add up to its margin.
"""

from collections.abc import Sequence
from typing import cast

from engine.core.judged_bids import LAST_BIDS, LIMITS, Contest, Effort, JudgedBid, Option, Progress, RoundReview
from engine.core.record import Record
from engine.games.auction.rules.referee import AuctionState
from engine.games.auction.rules.scoring import score
from engine.games.auction.rules.settling import Turn
from engine.games.auction.solver import budget, simplex, sweep
from engine.games.auction.solver.position import Position, choices, worth


def _round(state: AuctionState, number: int) -> tuple[Sequence[Turn], Sequence[Position]]:
    """A round's turns as far as it was played, and the position before each."""
    played = slice((number - 1) * state.rules.pile_size, number * state.rules.pile_size)
    turns = state.history[played]
    return turns, [
        Position.of(state.rules, state.powers, hands, [later.pot[-1] for later in turns[at:]], turns[at].pot[:-1])
        for at, hands in enumerate(state.past_hands[played])
    ]


def _margin(state: AuctionState, turns: Sequence[Turn]) -> float:
    first, second = score(state.rules, turns, state.powers)
    return float(first - second)


def whole_effort(record: Record, number: int) -> Effort:
    return budget.estimate(_round(cast(AuctionState, record.state), number)[1][0])


def review_round(record: Record, number: int, whole: bool, progress: Progress) -> RoundReview:
    state = cast(AuctionState, record.state)
    turns, positions = _round(state, number)
    margin = _margin(state, turns)
    if remark := _obstacle(record, number, len(turns) < state.rules.pile_size):
        return RoundReview(number, margin, margin, 0, remark, ())
    skipped = 0 if whole else max(len(turns) - LAST_BIDS, 0)
    line = positions[skipped:]
    if whole:
        budget.estimate(line[0]).check(LIMITS)
    payoffs = sweep.solve(line, progress)
    contests = tuple(_contest(state, *moment) for moment in zip(turns[skipped:], line, payoffs, strict=True))
    deal = ahead = sweep.value(line[0], payoffs[0])
    if skipped:
        hand = state.rules.full_hand[skipped:]
        level = line[0]._replace(hands=(hand, hand), pot=(0, 0))
        deal = sweep.value(level, sweep.solve([level])[0])
    return RoundReview(number, margin, _margin(state, turns[:skipped]) + ahead - deal, deal, None, contests)


def _obstacle(record: Record, number: int, cut_short: bool) -> str | None:
    if cut_short:
        return "it was not played to its end"
    doubts = [moment for moment, mark in record.marks.items() if mark == "uncertain"]
    if any(moment.kind == "power" for moment in doubts):
        return "the record of a power is uncertain"
    if any(moment.round == number for moment in doubts):
        return "the record of a bid or a card in it is uncertain"
    return None


def _contest(state: AuctionState, turn: Turn, position: Position, payoffs: sweep.Payoffs) -> Contest:
    game = payoffs[worth(state.rules, state.powers, turn.pot[-1:])]
    best, made, cell = simplex.equilibrium(game), [], []
    for seat, hand in enumerate(position.hands):
        options = zip(choices(hand), best.mixes[seat].tolist(), best.costs[seat].tolist(), strict=True)
        made.append(JudgedBid(seat, turn.bids[seat], tuple(Option(*option) for option in options)))
        cell.append(choices(hand).index(turn.bids[seat]))
    return Contest(
        turn=turn.turn,
        cards_left=len(position.cards),
        card=str(turn.pot[-1]),
        pot=state.rules.worth(turn.pot, None),
        card_order=best.value - sweep.value(position, payoffs),
        luck=float(game[cell[0], cell[1]]) - best.value + made[0].cost - made[1].cost,
        choices=tuple(made),
    )
