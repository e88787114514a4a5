"""Waves in the standard log: a row for each card, stop and wave."""

from collections.abc import Sequence
from typing import cast

from engine.core.errors import Illegal, Unreadable
from engine.core.log import Replay, Row
from engine.core.record import Record
from engine.core.referee import TABLE, Seat, Step
from engine.core.words import listed, quoted
from engine.waves import referee
from engine.waves.cards import STOP
from engine.waves.rules import WavesRules

COLUMNS = (
    "game", "rules", "session", "date", "round", "turn", "player", "card", "choice", "first", "hand", "status",
    "minutes", "note",
)  # fmt: skip


def read(rules: WavesRules, label: str, rows: Sequence[Row]) -> Replay:
    replay = Replay(referee.start(rules), referee.read, label, rows)
    named = next((row for row in rows if row.first), None)
    if named and named.first not in replay.seats:
        raise Unreadable(
            f"{quoted(named.first)} is the first player of game {label}, but does not play in it. "
            f"Write {listed(replay.names, 'or')}.",
            named.place,
        )
    replay.take(Step("first", 0, 0, {TABLE: replay.seats[named.first] if named else 0}), {}, rows[0])
    rounds: dict[int, list[Row]] = {}
    for row in rows:
        rounds.setdefault(row.round, []).append(row)
    cut_short = any(row.status.lower() == "unfinished" for row in rows)
    for number in sorted(rounds):
        _read_round(replay, rounds[number], ends=not (cut_short and number == max(rounds)))
    return replay


def _state(replay: Replay) -> referee.State:
    return cast(referee.State, replay.state)


def _read_round(replay: Replay, rows: Sequence[Row], ends: bool) -> None:
    round_, state = rows[0].round, _state(replay)
    if state.awaits == "wave":
        raise _wave_missing(replay, rows[0])
    if round_ != state.round + 1:
        reason = f"Game {replay.label} goes on with round {round_}, but round {state.round + 1} comes next."
        raise Illegal.at(rows[0].place, f"{reason} Add the missing rows, or correct the number.")
    dealt = {replay.seats[row.player]: row for row in reversed(rows) if row.hand and row.player}
    hands = {seat: replay.value("hand", dealt[seat].hand, dealt[seat]) if seat in dealt else None for seat in (0, 1)}
    replay.take(Step("hand", round_, 0, hands), dealt, rows[0])
    turns: dict[int, list[Row]] = {}
    for row in rows:
        if row.card:
            turns.setdefault(row.turn, []).append(row)
    for turn in sorted(turns):
        _read_turn(replay, turns[turn])
    if ends and not _state(replay).must_play:
        _all_stop(replay, rows[-1])


def _all_stop(replay: Replay, row: Row) -> None:
    need = replay.state.need()
    if need and need.kind == "play":
        replay.take(need.met(dict.fromkeys(need.seats, STOP)), {}, row)


def _read_turn(replay: Replay, rows: Sequence[Row]) -> None:
    plays: dict[Seat, Row] = {}
    for row in rows:
        if row.player and plays.setdefault(replay.seats[row.player], row) is not row:
            reason = f"{row.player} plays twice{replay.where(row)}, turn {row.turn}. Remove one of the rows."
            raise Illegal.at(row.place, reason)
    if plays:
        _reveal(replay, plays)
    for row in rows:
        if not row.player:
            _choose(replay, plays)
            if _state(replay).awaits == "play" and not _state(replay).must_play:
                _all_stop(replay, row)
            if _state(replay).awaits != "wave":
                reason = f"A wave is turned{replay.where(row)}, but no redraw or tie calls for one."
                raise Illegal.at(row.place, f"{reason} Remove it, or correct the turn before.")
            step = Step("wave", row.round, _state(replay).turn, {TABLE: replay.value("wave", row.card, row)})
            replay.take(step, {}, row)
    _choose(replay, plays)


def _reveal(replay: Replay, plays: dict[Seat, Row]) -> None:
    state, first = _state(replay), next(iter(plays.values()))
    cards = {seat: replay.value("play", row.card, row) for seat, row in plays.items()}
    if state.awaits == "wave":
        raise _wave_missing(replay, first)
    # Writing "stop" again for a player who is already out says nothing new.
    cards = {
        seat: card
        for seat, card in cards.items()
        if card != STOP or (state.awaits == "play" and seat in state.still_in)
    }
    if not cards:
        return
    if state.awaits != "play":
        row = plays[next(iter(cards))]
        reason = f"{row.player} plays {row.card}{replay.where(row)}, but the round is over."
        raise Illegal.at(row.place, f"{reason} Remove this card, or correct an earlier row.")
    cards = dict.fromkeys(state.still_in, STOP) | cards
    replay.take(Step("play", state.round, state.turn + 1, cards), plays, first)


def _choose(replay: Replay, plays: dict[Seat, Row]) -> None:
    while (need := replay.state.need()) and need.kind == "choice":
        row = plays[need.seats[0]]
        choice = replay.value("choice", row.choice, row) if row.choice else None
        replay.take(need.met({need.seats[0]: choice}), plays, row)


def _wave_missing(replay: Replay, row: Row) -> Illegal:
    state = _state(replay)
    why = {"opening": "the round opens with one", "redraw": "the redraw turns one", "replay": "the replay needs one"}
    return Illegal.at(
        row.place,
        f"A wave is missing in game {replay.label}, round {state.round}: {why[state.wave_reason]}. "
        f"Add a row with turn {state.turn}, no player, and the wave as its card.",
    )


def write(record: Record) -> list[dict[str, object]]:
    """A game's rows, with the columns that belong to this design."""
    state = _state_of(record)
    shared = {
        "first": record.players[state.opener].name,
        "status": None if state.awaits in (None, "hand") else "unfinished",
    }
    rows: list[dict[str, object]] = []
    latest: dict[Seat, dict[str, object]] = {}
    hands: dict[Seat, object] = {}
    for kind, round_, turn, values in record.steps:
        moment = {"round": round_, "turn": turn, **shared}
        for seat in sorted(values):
            if kind == "hand":
                hands[seat] = values[seat] and str(values[seat])
            elif kind == "wave":
                rows.append({**moment, "card": str(values[seat])})
            elif kind == "play":
                name = record.players[seat].name
                latest[seat] = {**moment, "player": name, "card": values[seat], "hand": hands.pop(seat, None)}
                rows.append(latest[seat])
            elif kind == "choice":
                latest[seat]["choice"] = values[seat]
    return rows


def _state_of(record: Record) -> referee.State:
    return cast(referee.State, record.state)
