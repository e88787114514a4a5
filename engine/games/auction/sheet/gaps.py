"""Working out forgotten bids and cards, by asking the referee which values fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, permutations, product
from math import factorial, prod
from typing import Any, NamedTuple, cast

from engine.core.errors import Illegal
from engine.core.record import Moment
from engine.core.referee import TABLE, Outcome, Seat, Step
from engine.core.words import count, listed
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.table.log import Remark, Replay, Row

MOST_TRIES = 5000
"""Turns put to the referee for one round. Beyond that, too little of the round was written down to keep it."""
MOST_GAMES = 200
"""Whole games played to see whether all that fit end alike. Beyond that, the score counts as unknown."""

Bids = dict[Seat, int]


class Written(NamedTuple):
    """One turn as the sheet has it. None is a cell with no value, which for a player who sits out is no gap."""

    card: Card | None
    bids: dict[Seat, int | None]
    bidders: dict[Seat, Row]
    rows: list[Row]


class _Round:
    """Every way of filling one round's bids. `furthest` is the longest legal start, for when there is none."""

    def __init__(self, state: AuctionState, turns: Sequence[Written]) -> None:
        self.turns, self.tries = turns, 0
        self.furthest: list[Bids] = []
        found = list(self._ways(state, []))
        # A blank is a player sitting out, unless it cannot be.
        fewest = min((sum(map(len, way)) for way, _ in found), default=0)
        self.ways = [way for way, _ in found if sum(map(len, way)) == fewest]
        self.ends = [end for way, end in found if sum(map(len, way)) == fewest]

    def _ways(self, state: AuctionState, made: list[Bids]) -> Iterator[tuple[list[Bids], AuctionState]]:
        if len(made) > len(self.furthest):
            self.furthest = made
        if len(made) == len(self.turns):
            yield made, state
            return
        turn, later = self.turns[len(made)], self.turns[len(made) + 1 :]
        known = {seat: bid for seat, bid in turn.bids.items() if bid is not None and (bid or seat in state.bidders)}
        open_seats = [seat for seat in state.bidders if seat in turn.bids and seat not in known]
        free = [
            Counter[Any](state.hands[seat]) - Counter(other.bids.get(seat) for other in later) for seat in open_seats
        ]
        for guess in product(*(hand or state.hands[seat][:1] for seat, hand in zip(open_seats, free, strict=True))):
            self.tries += 1
            if self.tries > MOST_TRIES:
                return
            bids = dict(sorted((known | dict(zip(open_seats, guess, strict=True))).items()))
            try:
                after = _after(state, turn.card, bids)
            except Illegal:
                continue
            yield from self._ways(after, [*made, bids])


def _after(state: AuctionState, card: Card | None, bids: Bids) -> AuctionState:
    turned = state.apply(Step("card", state.round, state.turn, {TABLE: card}))
    return turned.apply(Step("bid", state.round, state.turn, bids))


def filled(replay: Replay, turns: Sequence[Written]) -> list[Written]:
    """The rest of a game with its gaps filled, which `replay` is told of. It stops where too little is known."""
    start = state = cast(AuctionState, replay.state)
    spare = list((Counter[Any](state.unseen) - Counter(turn.card for turn in turns)).elements()) or [
        state.rules.deck[0]
    ]
    guesses = iter(spare)
    dealt = [turn._replace(card=next(guesses, spare[0])) if turn.card is None else turn for turn in turns]
    rounds: list[_Round] = []
    for _, group in groupby(dealt, key=lambda turn: turn.rows[0].round):
        rounds.append(search := _Round(state, list(group)))
        if search.tries > MOST_TRIES:
            rounds.pop()
            break
        if not search.ways:
            return _up_to_the_fault(dealt, [*(bids for r in rounds[:-1] for bids in r.ways[0]), *search.furthest])
        state = search.ends[0]
    choices = [[way[at] for way in search.ways] for search in rounds for at in range(len(search.turns))]
    cards_open = [at for at, turn in enumerate(turns[: len(choices)]) if turn.card is None and len(set(spare)) > 1]
    leaders = [
        {end.history[at].leaders for end in search.ends} for search in rounds for at in range(-len(search.turns), 0)
    ]
    in_doubt = [at for at in range(len(choices)) if at in cards_open or len(leaders[at]) > 1]
    # With no end to the game there is no result to stand in for, so it stops where the doubt begins.
    kept = len(choices) if state.awaits is None else min(in_doubt, default=len(choices))
    if kept < len(turns):
        _say_cut(replay, turns[kept], played=kept + len(start.history))
    for turn, whole, ways in islice(zip(turns, dealt, choices, strict=False), kept):
        _mark(replay, turn, whole.card, set(spare), ways)
    if in_doubt and kept == len(turns):
        replay.result = _common_result(start, dealt, rounds, cards_open, spare)
        _say_doubt(replay, [turns[at] for at in in_doubt])
    return [whole._replace(bids=dict(ways[0])) for whole, ways in islice(zip(dealt, choices, strict=False), kept)]


def _up_to_the_fault(turns: Sequence[Written], legal: Sequence[Bids]) -> list[Written]:
    """No filling is legal, so the referee is left to name the fault."""
    fault = turns[len(legal)]
    known = {seat: bid for seat, bid in fault.bids.items() if bid is not None}
    return [turn._replace(bids=dict(bids)) for turn, bids in zip(turns, [*legal, known], strict=False)]


def _mark(replay: Replay, turn: Written, card: Card | None, spare: set[Card], ways: Sequence[Bids]) -> None:
    first = turn.rows[0]
    where = f"{replay.where(first)}, turn {first.turn}"
    if turn.card is None:
        sure = len(spare) == 1
        replay.marks[Moment("card", first.round, first.turn, TABLE)] = "worked out" if sure else "uncertain"
        text = f"is worked out: only {card} is left" if sure else f"could be any of {len(spare)}, so it is left out"
        replay.remarks.append(Remark(first.place, f"The card{where} {text}.", not sure))
    for seat in ways[0]:
        if turn.bids[seat] is None:
            values = sorted({bids[seat] for bids in ways if seat in bids})
            sure = len(values) == 1
            replay.marks[Moment("bid", first.round, first.turn, seat)] = "worked out" if sure else "uncertain"
            text = f"is worked out: only {values[0]} fits" if sure else f"could be {listed(values, 'or')}"
            rest = "" if sure else ", so it is left out of the statistics"
            row = turn.bidders[seat]
            replay.remarks.append(Remark(row.place, f"{row.player}'s bid{where} {text}{rest}.", not sure))


def _common_result(
    start: AuctionState,
    turns: Sequence[Written],
    rounds: Sequence[_Round],
    cards_open: Sequence[int],
    spare: Sequence[Card],
) -> Outcome:
    """As much of the result as every game that fits has in common."""
    orders = factorial(len(cards_open))
    if orders * prod(len(search.ways) for search in rounds) > MOST_GAMES:
        return Outcome(True, None)
    results = set()
    for order, ways in product(permutations(spare[: len(cards_open)]), product(*(search.ways for search in rounds))):
        state, cards = start, dict(zip(cards_open, order, strict=True))
        for at, bids in enumerate(bids for way in ways for bids in way):
            state = _after(state, cards.get(at, turns[at].card), bids)
        results.add(state.outcome())
    winners = {result.winners for result in results}
    return results.pop() if len(results) == 1 else Outcome(True, None, winners.pop() if len(winners) == 1 else ())


def _say_doubt(replay: Replay, turns: Sequence[Written]) -> None:
    assert replay.result
    result = replay.result
    score = "The score is the same either way" if result.scores else "The game has no score"
    winner = ", though the winner is certain" if result.winners and not result.scores else ""
    replay.doubt = (
        f"Gaps in game {replay.label} leave {count(len(turns), 'turn')} open, so the statistics leave out the turns "
        f"that they touch. {score}{winner}."
    )
    replay.remarks.append(Remark(turns[0].rows[0].place, f"{replay.doubt} Fill in what you remember.", True))


def _say_cut(replay: Replay, turn: Written, played: int) -> None:
    first = turn.rows[0]
    reason = f"Too much is missing{replay.where(first)}, from turn {first.turn} on, to be worked out."
    if not played:
        raise Illegal.at(first.place, f"{reason} Fill in the cards and bids, or check what each column means.")
    text = f"{reason} The game is kept up to there, as unfinished. Fill in what you remember."
    replay.remarks.append(Remark(first.place, text, True))


def is_entangled(rules: AuctionRules) -> bool:
    """Whether a card, or an earlier round, can change who takes a pot or which bids are held."""
    return bool(rules.has_losses or rules.tie_break or rules.refund or rules.last_pot == "carry")


def check_settled(replay: Replay, state: AuctionState, row: Row) -> None:
    if state.doubts:
        one, *others = (doubt.turn for doubt in state.doubts)
        what = "who takes the pot" if any(turn.leaders != one.leaders for turn in others) else "whose bid comes back"
        unknown = listed(name for name, power in zip(replay.names, state.powers, strict=True) if power is None)
        raise Illegal.at(
            row.place,
            f"Turn {row.turn}{replay.where(row)} cannot be settled without the powers: in {state.rules.name} they "
            f"decide {what}. Write the power of {unknown} on any of their rows.",
        )
