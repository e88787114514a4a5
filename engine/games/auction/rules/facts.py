"""The rows that an auction game adds to the database: one for each bid, each turn and the game."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from engine.core.facts import Closeness, Columns, Facts, Standing, closeness
from engine.core.record import Moment, Record
from engine.core.referee import Outcome, Score
from engine.games.auction.rules.referee import AuctionState, judge, points, score

TABLES: dict[str, Columns] = {
    "bids": {
        "round": "SMALLINT",
        "turn": "SMALLINT",
        "seat": "TINYINT",
        "bid": "SMALLINT",
        "pot": "INTEGER",  # the face value of all cards at stake
        "cards": "SMALLINT",
        "own_symbol": "BOOLEAN",  # null where that power is unknown
        "rival_symbol": "BOOLEAN",
        "forced": "BOOLEAN",
        "result": "VARCHAR",  # won, tied or lost
        "best_other": "SMALLINT",
    },
    "turns": {
        "round": "SMALLINT",
        "turn": "SMALLINT",
        "card": "VARCHAR",
        "pot": "INTEGER",
        "cards": "SMALLINT",
        "bidders": "TINYINT",
        "high_bid": "SMALLINT",
        "leaders": "TINYINT",
        "result": "VARCHAR",  # won, carried, discarded or split
        "winner": "TINYINT",
        "chain": "SMALLINT",  # tied turns in a row so far; 0 if this one is not tied
        "chain_ends": "BOOLEAN",
    },
    "auction_seats": {
        "seat": "TINYINT",
        "face_score": "DOUBLE",
        "sat_out": "SMALLINT",
    },
    "auction_games": {
        "tied": "SMALLINT",
        "longest_chain": "SMALLINT",
        "cards_discarded": "SMALLINT",
        "points_turned": "INTEGER",
        "points_carried": "INTEGER",
        "points_discarded": "INTEGER",
        "powers_decided": "BOOLEAN",  # whether face values alone give another result
    },
}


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


def _bid_rows(state: AuctionState, record: Record) -> list[tuple[Any, ...]]:
    rules, powers, rows = state.rules, state.powers, []
    known = bool(rules.powers) and None not in powers
    spent = [0] * rules.players
    last = len(rules.bids) - 1
    for round_, turn, pot, bids, leaders, _ in state.history:
        if turn == 1:
            spent = [0] * rules.players
        cards = len(pot)
        value, symbols = pot[0] if cards == 1 else (rules.worth(pot, None), sum((c.symbols for c in pot), ()))
        *_, second, highest = sorted(bids.values())
        wanting = [powers[seat] in symbols for seat in bids].count(True)
        led = "won" if len(leaders) == 1 else "tied"
        for seat, bid in bids.items():
            forced = spent[seat] == last
            spent[seat] += 1
            if record.marks and record.marks.get(Moment("bid", round_, turn, seat)) == "uncertain":
                continue
            own = None if powers[seat] is None else powers[seat] in symbols
            rival = wanting > bool(own) if known else None
            result, other = (led, second) if bid == highest else ("lost", highest)
            rows.append((round_, turn, seat, bid, value, cards, own, rival, forced, result, other))
    return rows


def _turn_rows(state: AuctionState) -> list[tuple[Any, ...]]:
    rules, history, rows = state.rules, state.history, []
    chain = 0
    for index, (round_, turn, pot, bids, leaders, result) in enumerate(history, 1):
        chain = 0 if result == "won" else 1 if turn == 1 else chain + 1
        ends = chain > 0 and (index == len(history) or turn == rules.pile_size or history[index].result == "won")
        winner = leaders[0] if result == "won" else None
        rows.append((
            round_, turn, str(pot[-1]), rules.worth(pot, None), len(pot), len(bids),
            bids[leaders[0]], len(leaders), result, winner, chain, ends,
        ))  # fmt: skip
    return rows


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
    turns, bids = _turn_rows(state), _bid_rows(state, record)
    if unsure := _left_open(state, record):
        history, outcome = tuple(turn for turn in history if turn[:2] not in unsure), Outcome(False, None)
        turns, bids = ([row for row in rows if row[:2] not in unsure] for rows in (turns, bids))
    whole = outcome.finished and outcome.scores is not None
    faces = score(rules, history, (None,) * rules.players)
    ties = [turn for turn in history if turn.result != "won"]
    lost = [card for turn in ties if turn.result == "discarded" for card in turn.pot]
    summary = (
        len(ties),
        max((chain for *_, chain, _ in turns), default=0),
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
                (seat, float(face) if outcome.finished else None, sat_out[seat]) for seat, face in enumerate(faces)
            ],
            "auction_games": [summary],
        },
    )
