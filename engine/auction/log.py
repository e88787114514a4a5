"""Auction games in the standard log: a row for each bid."""

from collections.abc import Sequence
from typing import cast

from engine.auction import referee
from engine.auction.rules import AuctionRules
from engine.core.errors import Illegal
from engine.core.log import Replay, Row
from engine.core.record import Record
from engine.core.referee import TABLE, Seat, Step

COLUMNS = ("game", "rules", "session", "date", "round", "turn", "card", "player", "power", "bid", "minutes", "note")


def read(rules: AuctionRules, label: str, rows: Sequence[Row]) -> Replay:
    replay = Replay(referee.start(rules), referee.read, label, rows)
    _read_powers(replay, rules)
    turns: dict[tuple[int, int], list[Row]] = {}
    for row in rows:
        turns.setdefault((row.round, row.turn), []).append(row)
    for moment in sorted(turns):
        _read_turn(replay, turns[moment])
    return replay


def _read_powers(replay: Replay, rules: AuctionRules) -> None:
    """Each power is put to the referee on the row that first states it, then kept as one deal."""
    stated: set[tuple[str, str]] = set()
    for row in replay.rows:
        if row.player and row.power not in ("", "?") and (row.player, row.power) not in stated:
            stated.add((row.player, row.power))
            replay.take(Step("power", 0, 0, {replay.seats[row.player]: replay.value("power", row.power, row)}), {}, row)
    if rules.powers:
        replay.steps.clear()
        powers = cast(referee.State, replay.state).powers
        replay.take(Step("power", 0, 0, dict(enumerate(powers))), {}, replay.rows[0])


def _read_turn(replay: Replay, rows: Sequence[Row]) -> None:
    first = rows[0]
    where = replay.where(first)
    need = replay.state.need()
    if need and (need.round, need.turn) != (first.round, first.turn):
        raise Illegal.at(
            first.place,
            f"Game {replay.label} goes on with round {first.round}, turn {first.turn}, but round {need.round}, "
            f"turn {need.turn} comes next. Add the missing rows, or correct the numbers.",
        )
    cards = {replay.value("card", row.card, row): row for row in rows if row.card}
    if not cards:
        raise Illegal.at(first.place, f"No card is turned{where}, turn {first.turn}. Write the card that was bid for.")
    card, *others = cards
    if others:
        raise Illegal.at(
            cards[others[0]].place,
            f"Both {card} and {others[0]} are turned{where}, turn {first.turn}, but a turn has one card. "
            "Write the same card on each of its rows.",
        )
    bidders: dict[Seat, Row] = {}
    for row in rows:
        if row.bid and not row.player:
            raise Illegal.at(row.place, f"A bid{where} has no player. Write who made it.")
        if row.bid and bidders.setdefault(replay.seats[row.player], row) is not row:
            raise Illegal.at(row.place, f"{row.player} bids twice{where}, turn {row.turn}. Remove one of the rows.")
    replay.take(Step("card", first.round, first.turn, {TABLE: card}), {}, first)
    bids = {seat: replay.value("bid", row.bid, row) for seat, row in bidders.items()}
    replay.take(Step("bid", first.round, first.turn, bids), bidders, first)


def write(record: Record) -> list[dict[str, object]]:
    """A game's rows, with the columns that belong to this design."""
    state = cast(referee.State, record.state)
    return [
        {
            "round": turn.round,
            "turn": turn.turn,
            "card": str(turn.pot[-1]),
            "player": record.players[seat].name,
            "power": state.powers[seat],
            "bid": turn.bids[seat],
        }
        for turn in state.history
        for seat in sorted(turn.bids)
    ]
