"""The rows that an auction game adds to the database: one for each bid, each turn and the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, cast

from engine.core.facts import Closeness, Facts, Small, Standing, Tiny, closeness, columns
from engine.core.record import Moment, Record
from engine.core.referee import Outcome, Score
from engine.games.auction.rules.cards import face_value
from engine.games.auction.rules.referee import AuctionState, judge, points, score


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


class SeatRow(NamedTuple):
    seat: Tiny
    face_score: float | None
    sat_out: Small


class GameRow(NamedTuple):
    tied: Small
    longest_chain: Small
    cards_discarded: Small
    points_turned: int
    points_carried: int
    points_discarded: int
    powers_decided: bool | None  # whether face values alone give another result


_ROWS = {"bids": BidRow, "turns": TurnRow, "auction_seats": SeatRow, "auction_games": GameRow}
TABLES = {name: columns(row) for name, row in _ROWS.items()}


def standings(state: AuctionState) -> list[Standing]:
    """The scores after each turn; at face value for a seat whose power is unknown."""
    totals: list[Score] = [0] * state.rules.players
    after = []
    for turn in state.history:
        for seat in turn.takers:
            totals[seat] += points(state.rules, turn, state.powers[seat])
        after.append(Standing(turn.round, turn.turn, tuple(totals)))
    return after


def _decided_turn(state: AuctionState, after: Sequence[Standing], outcome: Outcome) -> int:
    """The first turn after which no rival could catch the winner, even by taking every card left."""
    rules, history, winner = state.rules, state.history, outcome.winner
    if winner is None:
        return len(history)
    rivals = [seat for seat in range(rules.players) if seat != winner]
    unturned = dict.fromkeys(rivals, 0)
    for index in range(len(history) - 1, -1, -1):
        turn, scores = history[index], after[index].scores
        carried = turn.pot if turn.result == "carried" else ()
        for seat in rivals:
            if scores[seat] + unturned[seat] + rules.worth(carried, state.powers[seat]) >= scores[winner]:
                return index + 2
            unturned[seat] += rules.worth(turn.pot[-1:], state.powers[seat])
    return 1


def bid_rows(state: AuctionState) -> Iterator[BidRow]:
    rules, powers = state.rules, state.powers
    known = bool(rules.powers) and None not in powers
    for turn in state.history:
        if turn.turn == 1:
            held = [len(rules.bids)] * rules.players
        value, symbols = face_value(turn.pot), {symbol for card in turn.pot for symbol in card.symbols}
        wanting = [powers[seat] in symbols for seat in turn.bids].count(True)
        for seat, bid in turn.bids.items():
            own, other = None if powers[seat] is None else powers[seat] in symbols, turn.best_other(seat)
            result = "lost" if seat not in turn.leaders else "won" if turn.result == "won" else "tied"
            paid = float(points(rules, turn, powers[seat])) if seat in turn.takers else 0.0
            yield BidRow(
                turn.round, turn.turn, seat, bid, value, len(turn.pot), own, wanting > bool(own) if known else None,
                held[seat] == 1, result, other, abs(bid - other) if result == "won" else None,
                None if rules.powers and own is None else paid,
            )  # fmt: skip
            held[seat] -= 1


def _turn_rows(state: AuctionState) -> Iterator[TurnRow]:
    history, chain = state.history, 0
    for turn, after in zip_longest(history, history[1:]):
        chain = 0 if turn.result == "won" else 1 if turn.turn == 1 else chain + 1
        yield TurnRow(
            turn.round, turn.turn, str(turn.pot[-1]), face_value(turn.pot), len(turn.pot), len(turn.bids),
            turn.standing[0], len(turn.leaders), turn.result, None if chain else turn.leaders[0], chain,
            chain > 0 and (after is None or after.turn == 1 or after.result == "won"),
        )  # fmt: skip


def _left_open(state: AuctionState, record: Record) -> set[tuple[int, int]]:
    """Where gaps leave the result to a guess: the turns with a gap, and those that a tie there could reach."""
    if not (record.stated and record.marks):
        return set()
    gaps = {moment[1:3] for moment, mark in record.marks.items() if mark == "uncertain"}
    found, reaches = set(), False
    for turn in state.history:
        if turn[:2] in gaps or (reaches and turn.turn > 1):
            found.add(turn[:2])
        reaches = turn[:2] in found and state.rules.tie == "carry" and (turn[:2] in gaps or turn.result == "carried")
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
    summary = GameRow(
        len(ties),
        max((row.chain for row in turns), default=0),
        len(lost),
        sum(turn.pot[-1].value for turn in history),
        sum(turn.pot[-1].value for turn in ties if turn.result == "carried"),
        rules.worth(lost, None),
        judge(rules, faces).winners != outcome.winners if whole and rules.powers else None,
    )
    sat_out = Counter(
        seat for turn in history if len(turn.bids) < rules.players for seat in range(rules.players)
        if seat not in turn.bids
    )  # fmt: skip
    narrowed = sum(len(t.pot) > 1 and t.result == "carried" and len(t.leaders) < len(t.bids) for t in ties)
    course = Closeness()
    if whole:
        after = standings(state)
        course = closeness(after, outcome, _decided_turn(state, after, outcome))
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
