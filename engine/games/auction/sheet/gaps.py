"""Working out forgotten bids and cards, by asking the referee which values fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, permutations, product
from math import perm, prod
from typing import Any, NamedTuple, cast

from engine.core.errors import Illegal
from engine.core.record import Moment
from engine.core.referee import TABLE, Outcome, Seat, Step
from engine.core.words import count, listed
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.auction.rules.settling import Turn
from engine.table.log import Remark, Replay, Row
from engine.table.spelling import is_forgotten

MOST_TRIES = 5000
"""Turns put to the referee for one stretch. Beyond that, too little of it was written down to keep it."""
MOST_GAMES = 200
"""Whole games played to see whether all that fit end alike. Beyond that, the score counts as unknown."""
MOST_TOLD = 3
"""More gaps of one kind than this, in one game, share a remark."""

Bids = dict[Seat, int]
Way = Sequence[Turn]


class Written(NamedTuple):
    """One turn as the sheet has it. None is a cell with no value, which for a player who sits out is no gap."""

    card: Card | None
    bids: dict[Seat, int | None]
    bidders: dict[Seat, Row]
    rows: list[Row]


class _Stretch:
    """Every way of filling some turns. `furthest` is the longest legal start, for when there is none."""

    def __init__(self, replay: Replay, state: AuctionState, turns: Sequence[Written]) -> None:
        self.replay, self.turns, self.tries = replay, turns, _fewest_tries(state, turns)
        self.furthest: Way = ()
        ends: list[AuctionState] = []
        if self.tries <= MOST_TRIES:
            self.tries = 0
            ends = list(self._ends(state, 0))
        # A blank is a player sitting out, unless it cannot be.
        sizes = [sum(len(turn.bids) for turn in end.history) for end in ends]
        fewest = min(sizes, default=0)
        ends = [end for end, size in zip(ends, sizes, strict=True) if size == fewest]
        self.ways, self.end = [end.history[-len(turns) :] for end in ends], ends[0] if ends else state

    def _ends(self, state: AuctionState, done: int) -> Iterator[AuctionState]:
        if done > len(self.furthest):
            self.furthest = state.history[-done:]
        if done == len(self.turns):
            yield state
            return
        turn, later = self.turns[done], self.turns[done + 1 :]
        known = {seat: bid for seat, bid in turn.bids.items() if bid is not None and (bid or seat in state.bidders)}
        open_seats = [seat for seat in state.bidders if seat in turn.bids and seat not in known]
        same_hand = [t for t in later if t.rows[0].round == turn.rows[0].round and state.rules.bids_are_spent]
        free = [
            Counter[Any](state.hands[seat]) - Counter(t.bids.get(seat) for t in same_hand) or state.hands[seat][:1]
            for seat in open_seats
        ]
        cards = [turn.card] if turn.card else _spare(state, later)
        for card, *guess in product(dict.fromkeys(cards), *free):
            self.tries += 1
            if self.tries > MOST_TRIES:
                return
            try:
                after = _after(state, card, dict(sorted((known | dict(zip(open_seats, guess, strict=True))).items())))
            except Illegal:
                continue
            check_settled(self.replay, after, turn.rows[0])
            yield from self._ends(after, done + 1)


def _fewest_tries(state: AuctionState, turns: Sequence[Written]) -> int:
    """The orders that the bids which are surely missing could have, so that a hopeless search is not begun."""
    missing = Counter(
        (turn.rows[0].round, seat)
        for turn in turns
        for seat, bid in turn.bids.items()
        if bid is None and (state.rules.players == 2 or is_forgotten(turn.bidders[seat].bid))
    )
    repeats = len(state.rules.bids) - len(set(state.rules.bids))
    return prod(perm(max(gaps - repeats, 0)) for gaps in missing.values())


def _spare(state: AuctionState, turns: Sequence[Written]) -> list[Card]:
    """The cards that no turn names. With none, any card will do for the referee to name the fault."""
    unnamed = Counter[Any](state.unseen) - Counter(turn.card for turn in turns)
    return list(unnamed.elements()) or [state.rules.deck[0]]


def _after(state: AuctionState, card: Card, bids: Bids) -> AuctionState:
    turned = state.apply(Step("card", state.round, state.turn, {TABLE: card}))
    return turned.apply(Step("bid", state.round, state.turn, bids))


def filled(replay: Replay, turns: Sequence[Written]) -> list[Written]:
    """The rest of a game with its gaps filled, which `replay` is told of. It stops where too little is known.

    Where the rules allow, each round is searched on its own, and with any of the spare cards in the gaps.
    """
    start = state = cast(AuctionState, replay.state)
    spare, together = _spare(state, turns), is_entangled(state.rules)
    guesses = iter(spare)
    dealt = [turn if turn.card or together else turn._replace(card=next(guesses, spare[0])) for turn in turns]
    stretches: list[_Stretch] = []
    for _, group in groupby(dealt, key=lambda turn: together or turn.rows[0].round):
        search = _Stretch(replay, state, list(group))
        if search.tries > MOST_TRIES:
            break
        if not search.ways:
            legal = [*(turn for stretch in stretches for turn in stretch.ways[0]), *search.furthest]
            return _up_to_the_fault(dealt, legal, spare[0])
        stretches.append(search)
        state = search.end
    choices = [ways for stretch in stretches for ways in zip(*stretch.ways, strict=True)]
    cards = [
        {way.pot[-1] for way in ways} if turn.card or together else set(spare)
        for turn, ways in zip(turns, choices, strict=False)
    ]
    ends = [{way.leaders if start.rules.points_are_printed else repr(way) for way in ways} for ways in choices]
    in_doubt = [at for at in range(len(choices)) if len(cards[at]) > 1 or len(ends[at]) > 1]
    # With no end to the game there is no result to stand in for, so it stops where the doubt begins.
    kept = len(choices) if state.awaits is None else min(in_doubt, default=len(choices))
    if kept < len(turns):
        _say_cut(replay, turns[kept], played=kept + len(start.history))
    _mark(replay, [gap for at in range(kept) for gap in _gaps(turns[at], cards[at], choices[at])])
    if in_doubt and kept == len(turns):
        guessed = [] if together else [at for at in in_doubt if len(cards[at]) > 1]
        replay.result = _common_result(start, stretches, guessed, spare)
        _say_doubt(replay, [turns[at] for at in in_doubt])
    return [_as_written(turn, ways[0]) for turn, ways in zip(turns, choices[:kept], strict=False)]


def _as_written(written: Written, turn: Turn) -> Written:
    return written._replace(card=turn.pot[-1], bids=dict(turn.bids))


def _up_to_the_fault(turns: Sequence[Written], legal: Way, any_card: Card) -> list[Written]:
    """No filling is legal, so the referee is left to name the fault."""
    fault = turns[len(legal)]
    known: dict[Seat, int | None] = {seat: bid for seat, bid in fault.bids.items() if bid is not None}
    return [*map(_as_written, turns, legal), fault._replace(card=fault.card or any_card, bids=known)]


class _Gap(NamedTuple):
    moment: Moment
    row: Row
    values: Sequence[object]


def _gaps(turn: Written, cards: set[Card], ways: Sequence[Turn]) -> Iterator[_Gap]:
    first = turn.rows[0]
    if turn.card is None:
        yield _Gap(Moment("card", first.round, first.turn, TABLE), first, sorted(cards))
    for seat in ways[0].bids:
        if turn.bids[seat] is None:
            values = sorted({way.bids[seat] for way in ways if seat in way.bids})
            yield _Gap(Moment("bid", first.round, first.turn, seat), turn.bidders[seat], values)


def _mark(replay: Replay, gaps: Sequence[_Gap]) -> None:
    kinds = Counter((gap.moment.kind, len(gap.values) == 1) for gap in gaps)
    for (kind, *_), row, values in gaps:
        sure, where = len(values) == 1, f"{replay.where(row)}, turn {row.turn}"
        alike = kinds[kind, sure]
        if alike > MOST_TOLD:
            fate = "are worked out: one value fits each" if sure else "are left out: several values fit each"
            text, kinds[kind, sure] = f"{alike} missing {kind}s in game {replay.label}, from here on, {fate}.", 0
        elif kind == "card":
            fate = f"is worked out: only {values[0]} is left" if sure else f"could be any of {len(values)}"
            text = f"The card{where} {fate}{'' if sure else ', so it is left out'}."
        else:
            fate = f"is worked out: only {values[0]} fits" if sure else f"could be {listed(values, 'or')}"
            text = f"{row.player}'s bid{where} {fate}{'' if sure else ', so it is left out of the statistics'}."
        if alike:
            replay.remarks.append(Remark(row.place, text, not sure))
    replay.marks |= {gap.moment: "worked out" if len(gap.values) == 1 else "uncertain" for gap in gaps}


def _common_result(
    start: AuctionState, stretches: Sequence[_Stretch], guessed: Sequence[int], spare: Sequence[Card]
) -> Outcome:
    """As much of the result as every game that fits has in common. `guessed` are the turns given any spare card."""
    if perm(len(spare), len(guessed)) * prod(len(search.ways) for search in stretches) > MOST_GAMES:
        return Outcome(True, None)
    results = set()
    for order, ways in product(permutations(spare, len(guessed)), product(*(search.ways for search in stretches))):
        state, cards = start, dict(zip(guessed, order, strict=True))
        for at, turn in enumerate(turn for way in ways for turn in way):
            state = _after(state, cards.get(at, turn.pot[-1]), dict(turn.bids))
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
    plain_turns = rules.highest_bid_wins and rules.ties_stand and rules.scores_have_no_say
    return not (plain_turns and rules.bids_are_spent and rules.rounds_stand_alone)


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
