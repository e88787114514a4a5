"""The rows that an auction game adds to the database: one for each bid, each turn and the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, cast

from engine.core.facts import Closeness, Facts, Small, Standing, Tiny, closeness, columns
from engine.core.record import Moment, Record
from engine.core.referee import Outcome
from engine.games.auction.rules.cards import face_value
from engine.games.auction.rules.deciding import decided_turn, is_runaway
from engine.games.auction.rules.referee import AuctionState
from engine.games.auction.rules.scoring import Scoreboard, judge, points, running, score


class BidRow(NamedTuple):
    round: Small
    turn: Small
    seat: Tiny
    bid: Small
    pot: int  # the face value of all cards at stake
    cards: Small
    own_symbol: bool | None  # None where that power is unknown
    rival_symbol: bool | None
    forced: bool
    result: str  # won, tied or lost
    best_other: Small | None
    won_by: Small | None
    paid: float | None
    lowest: bool  # whether the lowest bid takes this pot
    cancelled: bool
    refunded: bool
    tie_break: str | None


class TurnRow(NamedTuple):
    round: Small
    turn: Small
    card: str
    pot: int
    cards: Small
    bidders: Tiny
    high_bid: Small | None
    leaders: Tiny
    result: str  # won, carried, discarded or split
    winner: Tiny | None
    chain: Small  # tied turns in a row so far; 0 if this one is not tied
    chain_ends: bool
    lowest: bool
    cancelled: Tiny
    tie_break: str | None


class SeatRow(NamedTuple):
    seat: Tiny
    face_score: float | None
    sat_out: Small


class GameRow(NamedTuple):
    tied: Small
    longest_chain: Small
    cards_discarded: Small
    points_turned: int  # in all points here, a card of -2 counts as 2
    points_carried: int
    points_discarded: int
    powers_decided: bool | None  # whether face values alone give another result
    runaway: bool | None
    carried_taken: int  # those of the points carried that somebody then took


_ROWS = {"bids": BidRow, "turns": TurnRow, "auction_seats": SeatRow, "auction_games": GameRow}
TABLES = {name: columns(row) for name, row in _ROWS.items()}


def standings(state: AuctionState) -> list[Standing]:
    """The scores after each turn; at face value for a seat whose power is unknown."""
    return _standings(state, list(running(state.rules, state.history, state.powers)))


def _standings(state: AuctionState, boards: Sequence[Scoreboard]) -> list[Standing]:
    return [Standing(t.round, t.turn, board.scores) for t, board in zip(state.history, boards[1:], strict=True)]


def bid_rows(state: AuctionState) -> Iterator[BidRow]:
    rules, powers = state.rules, state.powers
    known = bool(rules.powers) and None not in powers
    for turn, hands in zip(state.history, state.past_hands, strict=True):
        value, symbols = face_value(turn.pot), {symbol for card in turn.pot for symbol in card.symbols}
        wanting = [powers[seat] in symbols for seat in turn.bids].count(True)
        for seat, bid in turn.bids.items():
            own, other = None if powers[seat] is None else powers[seat] in symbols, turn.best_other(seat)
            result = "lost" if seat not in turn.leaders else "won" if turn.result == "won" else "tied"
            paid = float(points(rules, turn, powers[seat])) if seat in turn.takers else 0.0
            won_by = abs(bid - other) if result == "won" and other is not None else None
            yield BidRow(
                turn.round, turn.turn, seat, bid, value, len(turn.pot), own, wanting > bool(own) if known else None,
                len(hands[seat]) == 1, result, other, won_by,
                None if rules.powers and own is None else paid, turn.ranking.lowest, seat in turn.ranking.cancelled,
                seat in turn.refunded,
                turn.tie_break.entry if turn.tie_break and seat in turn.ranking.leaders else None,
            )  # fmt: skip


def _turn_rows(state: AuctionState) -> Iterator[TurnRow]:
    history, chain = state.history, 0
    for turn, after in zip_longest(history, history[1:]):
        chain = 0 if turn.result == "won" else 1 if turn.turn == 1 else chain + 1
        yield TurnRow(
            turn.round, turn.turn, str(turn.pot[-1]), face_value(turn.pot), len(turn.pot), len(turn.bids),
            next(iter(turn.ranking.standing), None), len(turn.leaders), turn.result,
            None if chain else turn.leaders[0], chain,
            chain > 0 and (after is None or after.turn == 1 or after.result == "won"),
            turn.ranking.lowest, len(turn.ranking.cancelled), turn.tie_break.entry if turn.tie_break else None,
        )  # fmt: skip


def _left_open(state: AuctionState, record: Record) -> set[tuple[int, int]]:
    """Where gaps leave the result to a guess: the turns with a gap, and those that a tie there could reach."""
    if not (record.stated and record.marks):
        return set()
    gaps = {moment[1:3] for moment, mark in record.marks.items() if mark == "uncertain"}
    rules, found, reaches = state.rules, set[tuple[int, int]](), False
    for turn in state.history:
        hangs_on_scores = found and not rules.scores_have_no_say and (turn.ranking.leaders[1:] or not rules.tie_break)
        if turn[:2] in gaps or hangs_on_scores or (reaches and (turn.turn > 1 or not rules.rounds_stand_alone)):
            found.add(turn[:2])
        may_carry = turn[:2] in gaps or hangs_on_scores or turn.result == "carried"
        reaches = turn[:2] in found and rules.tie == "carry" and bool(may_carry)
    return found


def facts(record: Record) -> Facts:
    state = cast(AuctionState, record.state)
    rules, history, outcome = state.rules, state.history, state.outcome()
    turns, bids = list(_turn_rows(state)), list(bid_rows(state))
    if record.marks:
        bids = [row for row in bids if record.marks.get(Moment("bid", *row[:3])) != "uncertain"]
    if unsure := _left_open(state, record):
        history, outcome = tuple(turn for turn in history if turn[:2] not in unsure), Outcome(False, None)
        turns, bids = [row for row in turns if row[:2] not in unsure], [row for row in bids if row[:2] not in unsure]
    whole = outcome.finished and outcome.scores is not None
    faces = score(rules, history, (None,) * rules.players)
    ties = [turn for turn in history if turn.result != "won"]
    lost = [card for turn in ties if turn.result == "discarded" for card in turn.pot]
    course = Closeness()
    if whole:
        boards = list(running(rules, history, state.powers))
        course = closeness(_standings(state, boards), outcome, decided_turn(state, boards, outcome.winner))
    summary = GameRow(
        len(ties),
        max((row.chain for row in turns), default=0),
        len(lost),
        sum(abs(turn.pot[-1].value) for turn in history),
        sum(abs(turn.pot[-1].value) for turn in ties if turn.result == "carried"),
        sum(abs(card.value) for card in lost),
        judge(rules, faces).winners != outcome.winners if whole and rules.powers else None,
        is_runaway(len(history), course.decided_turn),
        sum(abs(card.value) for turn in history if turn.takers for card in turn.pot[:-1]),
    )
    sat_out = Counter(
        seat for turn in history if len(turn.bids) < rules.players for seat in range(rules.players)
        if seat not in turn.bids
    )  # fmt: skip
    narrowed = sum(len(t.pot) > 1 and t.result == "carried" and len(t.leaders) < len(t.bids) for t in ties)
    return Facts(
        turns=len(history),
        powers=state.powers,
        first=None,
        closeness=course,
        rulings={
            "narrowed_tie": narrowed if rules.tie_bidders == "tied" else 0,
            "draw": int((record.stated or outcome).drawn),
        },
        rows={
            "bids": bids,
            "turns": turns,
            "auction_seats": [
                SeatRow(seat, float(face) if outcome.finished else None, sat_out[seat])
                for seat, face in enumerate(faces)
            ],
            "auction_games": [summary],
        },
    )
