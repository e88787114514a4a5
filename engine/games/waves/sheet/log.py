"""Waves in the standard log: a row for each card, stop and wave."""

from collections.abc import Sequence
from typing import cast

from engine.core.errors import FacedownError, Illegal, Unreadable
from engine.core.record import Record
from engine.core.referee import TABLE, Score, Seat, Step
from engine.core.words import count, listed, quoted
from engine.games.waves.rules import referee
from engine.games.waves.rules.cards import STOP
from engine.games.waves.rules.history import Resolved, Scored, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.sheet import blank as empty_sheet
from engine.games.waves.sheet import gaps, numbering, spelling
from engine.table.log import ASIDE, Remark, Replay, Row
from engine.table.spelling import folded, is_forgotten, is_nothing

COLUMNS = (
    "game", "rules", "session", "date", "round", "turn", "player", "card", "choice", "first", "hand", "status",
    "minutes", "note",
)  # fmt: skip
TITLES = {"the waves of fight": "waves", "waves of fight": "waves"}
"""What people call a built-in rule set besides its name."""

_CUT_SHORT = {"unfinished", "incomplete", "abandoned", "cut short", "not finished", "dnf"}

is_play = spelling.is_play
spelled = spelling.read
blank = empty_sheet.blank


def likeness(rows: Sequence[Row]) -> int:
    """How many cells point to this design."""
    waves = [text for row in rows if (text := row.wave or row.card) and not text.isdigit() and spelling.wave(text)]
    plays = sum(spelling.is_play(row.bid or row.card) for row in rows if not row.power)
    markers = all(row.score in ("0", "1", "2", "3") and not row.power for row in rows)
    return 4 * len(waves) + (plays if waves or not any(row.bid and row.card for row in rows) else 0) + markers


def games_in(rules: WavesRules, rows: Sequence[Row]) -> list[list[Row]]:
    """A game's length is not fixed, so only its label or its rounds show where the next begins."""
    return [list(rows)]


def could_score(rules: WavesRules, scores: Sequence[Score]) -> bool:
    fit = all(score >= 0 and score == int(score) for score in scores) and sum(scores) <= rules.rounds * rules.top_prize
    return fit or not rules.markers_are_printed


def begin(rules: WavesRules, label: str, rows: Sequence[Row]) -> Replay:
    def round_is_over(so_far: Sequence[Row]) -> bool:
        try:
            _read_rounds(trial := Replay(referee.start(rules), spelling.read, label, rows), so_far)
        except FacedownError:
            return False
        return _state(trial).awaits != "wave"

    return Replay(referee.start(rules), spelling.read, label, numbering.numbered(rows, round_is_over) or rows)


def read(replay: Replay) -> None:
    rows = gaps.filled(replay, _read_rounds)
    _read_rounds(replay, rows)
    if not any(row.first for row in rows) and _order_mattered(replay, rows):
        text = f"Game {replay.label} does not say who went first, and it mattered. {replay.names[0]} is taken to have."
        replay.remarks.append(Remark(rows[0].place, f'{text} If not, name the player in a "first" column.', True))


def faults(replay: Replay, first: FacedownError) -> list[FacedownError]:
    """The refusal that stopped a game, and every other cell that cannot be read."""
    cells = [
        (kind, text, row)
        for row in replay.rows
        for kind, text in (("play" if row.player else "wave", row.card), ("hand", row.hand))
        if not is_nothing(text) and not is_forgotten(text)
    ]
    return [first, *(fault for fault in replay.unreadable(cells) if str(fault) != str(first))]


def _state(game: Replay | Record) -> referee.WavesState:
    return cast(referee.WavesState, game.state)


def _order_mattered(replay: Replay, rows: Sequence[Row]) -> bool:
    def course(state: referee.WavesState) -> list[object]:
        effects = {(*past[:3], past.effect) for past in state.history if isinstance(past, Resolved)}
        ends = [past for past in state.history if isinstance(past, Scored)]
        return [effects, *((end.round, end.turn, end.board.wave, end.verdict, end.winner) for end in ends)]

    other = Replay(referee.start(_state(replay).rules), spelling.read, replay.label, replay.rows)
    try:
        _read_rounds(other, [rows[0]._replace(first=replay.names[1]), *rows[1:]])
    except FacedownError:
        return True
    return course(_state(other)) != course(_state(replay))


def _first_seat(replay: Replay, row: Row) -> Seat:
    meant = [seat for name, seat in replay.seats.items() if name.casefold() == row.first.casefold()]
    meant = meant or [seat for name, seat in replay.seats.items() if folded(name).startswith(folded(row.first))]
    if len(meant) != 1:
        raise Unreadable(
            f"{quoted(row.first)} is the first player of game {replay.label}, but does not play in it. "
            f"Write {listed(replay.names, 'or')}.",
            row.place,
        )
    return meant[0]


def _read_rounds(replay: Replay, rows: Sequence[Row]) -> None:
    rounds: dict[int, list[Row]] = {}
    for row in rows:
        if row.round != ASIDE:
            rounds.setdefault(row.round, []).append(row)
    while rounds and not any(row.card or row.wave for row in rounds[max(rounds)]):
        del rounds[max(rounds)]
    firsts = [
        row for row in rows if row.first in replay.seats or not (is_nothing(row.first) or is_forgotten(row.first))
    ]
    if named := min(firsts, key=lambda row: row.round, default=None):
        replay.take(Step("first", 0, 0, {TABLE: _first_seat(replay, named)}), {}, named)
    elif rounds:
        replay.take(Step("first", 0, 0, {TABLE: 0}), {}, rows[0])
    cut_short = any(row.status and folded(row.status) in _CUT_SHORT for row in rows)
    for number in sorted(rounds):
        _read_round(replay, rounds[number], ends=not (cut_short and number == max(rounds)))


def _read_round(replay: Replay, rows: Sequence[Row], ends: bool) -> None:
    round_, state = rows[0].round, _state(replay)
    if state.awaits == "wave":
        raise _wave_missing(replay, rows[0])
    if round_ != state.round + 1:
        reason = f"Game {replay.label} goes on with round {round_}, but round {state.round + 1} comes next."
        raise Illegal.at(rows[0].place, f"{reason} Add the missing rows, or correct the number.")
    holding = [row for row in rows if row.player and not is_nothing(row.hand) and not is_forgotten(row.hand)]
    dealt = {replay.seats[row.player]: row for row in sorted(holding, key=lambda row: -row.turn)}
    hands = {seat: replay.value("hand", dealt[seat].hand, dealt[seat]) if seat in dealt else None for seat in (0, 1)}
    replay.take(Step("hand", round_, 0, hands), dealt, rows[0])
    turns: dict[int, list[Row]] = {}
    for row in rows:
        if row.card or row.wave:
            turns.setdefault(row.turn, []).append(row)
    for turn in sorted(turns):
        _read_turn(replay, turns[turn], unfinished=not ends and turn == max(turns))
    if ends and not _state(replay).must_play:
        _all_stop(replay, rows[-1])


def _all_stop(replay: Replay, row: Row) -> None:
    need = replay.state.need()
    if need and need.kind == "play":
        replay.take(need.met(dict.fromkeys(need.seats, STOP)), {}, row)


def _read_turn(replay: Replay, rows: Sequence[Row], unfinished: bool) -> None:
    plays: dict[Seat, Row] = {}
    for row in rows:
        if row.player and row.card and plays.setdefault(replay.seats[row.player], row) is not row:
            reason = f"{row.player} plays twice{replay.where(row)}, turn {row.turn}. Remove one of the rows."
            raise Illegal.at(row.place, reason)
    waves = [row for row in rows if not row.player and row.card]
    beside = next((row._replace(card=row.wave) for row in rows if row.wave), None)
    if plays and _state(replay).awaits == "wave" and waves[:1] == [rows[0]] and rows[0].turn > _state(replay).turn:
        # A wave numbered with the turn that it comes before.
        _turn_wave(replay, waves.pop(0))
    if beside and _is_new(replay, beside) and not any(_redraws(replay, row) for row in plays.values()):
        beside = _turn_wave(replay, beside, quietly=True)
    elif beside and _state(replay).awaits == "wave":
        beside = _turn_wave(replay, beside)
    new = beside if beside and not waves and _is_new(replay, beside) else None
    if plays:
        _reveal(replay, plays)
    for row in waves:
        _choose(replay, plays)
        _turn_wave(replay, row)
    _choose(replay, plays, unfinished)
    if new and _is_new(replay, new):
        _turn_wave(replay, new)
        _choose(replay, plays, unfinished)


def _redraws(replay: Replay, row: Row) -> bool:
    state = _state(replay)
    kind = state.rules.kinds.get(replay.value("play", row.card, row))
    return kind is not None and "redraw" in kind.does and not (state.board and kind.blocked(state.board))


def _is_new(replay: Replay, row: Row) -> bool:
    """A wave beside the plays may only repeat one of this round's, as it was turned or as it was changed."""
    state = _state(replay)
    if state.awaits == "wave" or state.board is None:
        return True
    turned = [past.board.card for past in state.history if isinstance(past, Turned) and past.round == state.round]
    return replay.value("wave", row.card, row) not in (*turned, state.board.wave)


def _turn_wave(replay: Replay, row: Row, quietly: bool = False) -> Row | None:
    """Returns None once the wave is turned. `quietly`, it returns the row if this is not yet the moment."""
    steps, state = len(replay.steps), _state(replay)
    if state.awaits == "play" and not state.must_play:
        _all_stop(replay, row)
    if _state(replay).awaits != "wave":
        if quietly:
            replay.state, replay.steps[steps:] = state, []
            return row
        reason = f"A wave is turned{replay.where(row)}, but no redraw or tie calls for one."
        raise Illegal.at(row.place, f"{reason} Remove it, or correct the turn before.")
    replay.take(Step("wave", row.round, _state(replay).turn, {TABLE: replay.value("wave", row.card, row)}), {}, row)
    return None


def _reveal(replay: Replay, plays: dict[Seat, Row]) -> None:
    state, first = _state(replay), next(iter(plays.values()))
    cards = {seat: replay.value("play", row.card, row) for seat, row in plays.items()}
    capped = state.rules.max_plays and state.wave_reason == "replay" and set(cards.values()) == {STOP}
    if state.awaits == "wave" and not capped:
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
        if (played := state.played[next(iter(cards))]) == state.rules.max_plays:
            reason += f" Each may play {count(played, 'card')}."
        raise Illegal.at(row.place, f"{reason} Remove this card, or correct an earlier row.")
    cards = dict.fromkeys(state.still_in, STOP) | cards
    replay.take(Step("play", state.round, state.turn + 1, cards), plays, first)


def _choose(replay: Replay, plays: dict[Seat, Row], unfinished: bool = False) -> None:
    while (need := replay.state.need()) and need.kind == "choice":
        row = plays[need.seats[0]]
        text = spelling.choice_in(_state(replay).rules, row.card) if is_nothing(row.choice) else row.choice
        if unfinished and not text:
            return
        replay.take(need.met({need.seats[0]: replay.value("choice", text, row) if text else None}), plays, row)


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
    state = _state(record)
    shared: dict[str, object] = {
        "first": None if state.awaits == "first" else record.players[state.opener].name,
        "status": None if state.awaits in (None, "hand", "first") else "unfinished",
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
    if not latest:
        rows = [*({"player": player.name, **shared} for player in record.players), *rows]
    return rows
