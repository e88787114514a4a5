"""Auction games in the standard log: a row for each bid."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from engine.core.errors import FacedownError, Illegal
from engine.core.record import Moment, Record
from engine.core.referee import TABLE, Score, Seat, Step
from engine.core.words import listed
from engine.games.auction.rules import referee
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.sheet import blank as empty_sheet
from engine.games.auction.sheet import gaps, numbering, spelling
from engine.games.auction.sheet.gaps import Written
from engine.table.log import ASIDE, Remark, Replay, Row
from engine.table.spelling import FORGOTTEN, NOTHING, rank

COLUMNS = ("game", "rules", "session", "date", "round", "turn", "card", "player", "power", "bid", "minutes", "note")
TITLES = {"goofspiel": "gops", "goofenspiel": "gops", "game of pure strategy": "gops", "classic gops": "gops"}
"""What people call a built-in rule set besides its name."""

_NO_VALUE = FORGOTTEN | NOTHING
_NO_BID = _NO_VALUE | {"x", "out", "sat out", "sits out", "sit out", "sitting out"}

games_in = numbering.games_in
is_play = spelling.is_play
spelled = spelling.read
blank = empty_sheet.blank


def likeness(rows: Sequence[Row]) -> int:
    """How many cells point to this design."""
    bids = sum(rank(row.bid) is not None for row in rows)
    return 2 * bids + sum(bool(row.power) for row in rows)


def could_score(rules: AuctionRules, scores: Sequence[Score]) -> bool:
    """Whether the deck holds that many points."""
    if not rules.points_are_printed:
        return True
    if rules.win == "rounds":
        return min(scores) >= 0 and sum(scores) <= rules.rounds and all(score % 1 == 0 for score in scores)
    worths = [[0, *(rules.worth([card], power) for power in (None, *rules.powers))] for card in rules.deck]
    bonuses = [bonus.points * (1 if bonus.most else rules.turns) for bonus in rules.score]
    least = sum(map(min, worths)) + sum(points for points in bonuses if points < 0)
    most = sum(map(max, worths)) + sum(points for points in bonuses if points > 0)
    return sum(score for score in scores if score < 0) >= least and sum(s for s in scores if s > 0) <= most


def begin(rules: AuctionRules, label: str, rows: Sequence[Row]) -> Replay:
    return Replay(
        referee.start(rules), spelling.read, label, numbering.numbered(rules, spelling.powers_apart(rules, rows))
    )


def read(replay: Replay) -> None:
    rules = _state(replay).rules
    _read_powers(replay, rules)
    turns = _turns(replay.rows)
    try:
        for index, rows in enumerate(turns):
            turn = _written(replay, rows)
            if not _play(replay, turn, last=index == len(turns) - 1):
                for whole in gaps.filled(replay, [turn, *(_written(replay, later) for later in turns[index + 1 :])]):
                    _play(replay, whole, last=whole.rows is turns[-1])
                return
    finally:
        replay.steps = referee.with_previews(rules, replay.steps)


def _state(replay: Replay) -> referee.AuctionState:
    return cast(referee.AuctionState, replay.state)


def _read_powers(replay: Replay, rules: AuctionRules) -> None:
    """Each power is put to the referee on the row that first states it, then kept as one deal."""
    stated = {(row.player, row.power): row for row in reversed(replay.rows)}
    try:
        for row in sorted(stated.values(), key=lambda row: row.line):
            if row.player and row.power.lower() not in _NO_VALUE:
                power = replay.value("power", row.power, row)
                replay.take(Step("power", 0, 0, {replay.seats[row.player]: power}), {}, row)
    finally:
        if rules.powers:
            replay.steps.clear()
            replay.take(Step("power", 0, 0, dict(enumerate(_state(replay).powers))), {}, replay.rows[0])


def _turns(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each turn, without those at the end that were ruled but never filled in."""
    by_moment: dict[tuple[int, int], list[Row]] = {}
    for row in rows:
        if row.round != ASIDE:
            by_moment.setdefault(row[2:4], []).append(row)
    turns = [by_moment[moment] for moment in sorted(by_moment)]
    while turns and all(row.card.lower() in NOTHING and row.bid.lower() in NOTHING for row in turns[-1]):
        turns.pop()
    return turns


def _written(replay: Replay, rows: list[Row]) -> Written:
    card: Card | None = None
    bids: dict[Seat, int | None] = {}
    bidders: dict[Seat, Row] = {}
    for row in rows:
        if row.card.lower() not in _NO_VALUE:
            turned = replay.value("card", row.card, row)
            if card is not None and turned != card:
                raise Illegal.at(
                    row.place,
                    f"Both {card} and {turned} are turned{replay.where(row)}, turn {row.turn}, but a turn has one "
                    "card. Write the same card on each of its rows.",
                )
            card = turned
        bid = None if row.bid.lower() in _NO_BID else replay.value("bid", row.bid, row)
        if row.player:
            seat = replay.seats[row.player]
            if bids.get(seat) is None:
                bids[seat], bidders[seat] = bid, row
            elif bid is not None:
                reason = f"{row.player} bids twice{replay.where(row)}, turn {row.turn}. Remove one of the rows."
                raise Illegal.at(row.place, reason)
        elif bid is not None:
            raise Illegal.at(row.place, f"A bid{replay.where(row)} has no player. Write who made it.")
    return Written(card, bids, bidders, rows)


def _play(replay: Replay, turn: Written, last: bool) -> bool:
    """Put a turn before the referee. Returns False, with nothing done, if it has a gap."""
    state, (card, bids, bidders, (first, *_)) = _state(replay), turn
    if state.awaits and (state.round != first.round or state.turn != first.turn):
        raise Illegal.at(
            first.place,
            f"Game {replay.label} goes on with round {first.round}, turn {first.turn}, but round {state.round}, "
            f"turn {state.turn} comes next. Add the missing rows, or correct the numbers.",
        )
    if len(bids) > len(state.bidders) and 0 not in state.rules.bids:
        # A 0 is no bid card here, so it can only mark a player who sits out.
        bids = {seat: bid for seat, bid in bids.items() if bid != 0 or seat in state.bidders}
    made = cast(dict[Seat, int], bids)
    if None in bids.values():
        made = {seat: bid for seat, bid in bids.items() if bid is not None}
        unplayed = last and not made and all(row.bid.lower() in NOTHING for row in turn.rows)
        if not unplayed and any(seat in bids and seat not in made for seat in state.bidders):
            return False
    if card is None:
        if state.awaits:
            return False
        card = state.rules.deck[0]
    replay.take(Step("card", first.round, first.turn, {TABLE: card}), {}, first)
    if last and made.keys() < set(state.bidders):
        if made:
            text = f"The rows of game {replay.label} stop in the middle of a turn, which is left out."
            replay.remarks.append(Remark(first.place, f"{text} Add the other bids if they were made.", True))
        return True
    replay.take(Step("bid", first.round, first.turn, made), bidders, first)
    gaps.check_settled(replay, _state(replay), first)
    return True


def faults(replay: Replay, first: FacedownError) -> list[FacedownError]:
    """The refusal that stopped a game, and those that can be seen beyond it, each with its likely fix."""
    rules, stopped_in = _state(replay).rules, _state(replay).round
    cells = [
        (kind, text, row)
        for row in replay.rows
        for kind, text in (("card", row.card), ("bid", row.bid), ("power", row.power))
        if text.lower() not in _NO_BID
    ]
    if unreadable := replay.unreadable(cells):
        return [first, *(fault for fault in unreadable if str(fault) != str(first))]
    found = [_with_hint(replay, first)]
    if isinstance(first, Illegal) and first.earlier and not gaps.is_entangled(rules):
        # All bids come back for each round, so a later one can be tried without this one.
        for round_ in range(stopped_in + 1, rules.rounds + 1):
            replay.state = referee.start(rules)._replace(awaits="card", round=round_)
            try:
                for rows in _turns([row for row in replay.rows if row.round == round_]):
                    if not _play(replay, _written(replay, rows), last=False):
                        break
            except FacedownError as error:
                found.append(_with_hint(replay, error))
    return found


def _with_hint(replay: Replay, error: FacedownError) -> FacedownError:
    """A mistyped value is most likely the one that the sheet lacks."""
    state = _state(replay)
    if not isinstance(error, Illegal) or not error.place:
        return error
    if error.seat in state.bidders and state.awaits in ("preview", "bid") and state.rules.bids_are_spent:
        assert error.seat is not None
        name = replay.names[error.seat]
        own = [row for row in replay.rows if (row.round, row.player) == (state.round, name)]
        made = Counter(replay.value("bid", row.bid, row) for row in own if row.bid.lower() not in _NO_BID)
        if len(lacking := list(Counter(state.rules.bids) - made)) == 1:
            error.message += f" {name} never bids {lacking[0]} in this round, so that is the likely fix."
    elif state.awaits == "card" and _lacks_card(replay):
        turned = {
            row[2:4]: replay.value("card", row.card, row) for row in replay.rows if row.card.lower() not in _NO_BID
        }
        if 0 < len(unturned := list(Counter(state.rules.deck) - Counter(turned.values()))) <= 2:
            error.message += f" The sheet lacks {listed(unturned)}, so that is the likely fix."
    return error


def _lacks_card(replay: Replay) -> bool:
    """Whether the card on the turn that comes next is one that the deck no longer has."""
    state = _state(replay)
    rows = [row for row in replay.rows if row[2:4] == (state.round, state.turn) and row.card.lower() not in _NO_BID]
    cards = {replay.value("card", row.card, row) for row in rows}
    return len(cards) == 1 and cards.pop() not in state.unseen


def write(record: Record) -> list[dict[str, object]]:
    """A game's rows, with the columns that belong to this design. A value that is only a guess is a "?"."""
    state = cast(referee.AuctionState, record.state)

    def known(value: object, *moment: object) -> object:
        return "?" if record.marks and record.marks.get(Moment._make(moment)) == "uncertain" else value

    rows: list[dict[str, object]] = [
        {
            "round": turn.round,
            "turn": turn.turn,
            "card": known(str(turn.pot[-1]), "card", turn.round, turn.turn, TABLE),
            "player": record.players[seat].name,
            "power": state.powers[seat],
            "bid": known(turn.bids[seat], "bid", turn.round, turn.turn, seat),
        }
        for turn in state.history
        for seat in sorted(turn.bids)
    ]
    if not rows:
        rows = [{"player": p.name, "power": power} for p, power in zip(record.players, state.powers, strict=True)]
    if state.awaits in ("preview", "bid", "seen"):
        rows.append({"round": state.round, "turn": state.turn, "card": str(state.pot[-1])})
    return rows
