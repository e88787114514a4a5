"""Freeform games in the standard log: a row for each reveal, if there are any."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, cast

from engine.core.errors import FacedownError, Illegal, Unreadable
from engine.core.record import Record
from engine.core.referee import TABLE, Score, Seat, Step
from engine.core.words import listed, quoted
from engine.games.freeform.rules.keys import PLAYERS, FreeformRules
from engine.games.freeform.rules.transcript import Transcript, plain
from engine.table.blank import Blank
from engine.table.log import ASIDE, UNWRITTEN, Replay, Row
from engine.table.spelling import FORGOTTEN, NOTHING, folded, rank

COLUMNS = (
    "game", "rules", "session", "date", "round", "turn", "card", "player", "power", "bid", "score", "winner",
    "minutes", "note",
)  # fmt: skip
TITLES: dict[str, str] = {}

_NO_VALUE = FORGOTTEN | NOTHING
_NO_BID = _NO_VALUE | {"x", "out", "pass", "passed", "sat out", "sits out", "sit out", "sitting out"}
_LONGEST = 100


def _number(text: str) -> float | None:
    """A comma before three digits parts thousands, and any other is a decimal point."""
    written = re.sub(r"(?<=[1-9]),(?=[0-9]{3}\b)|(?<=[0-9]0),(?=[0-9]{3}\b)", "", folded(text))
    written = written.replace("−", "-").replace(",", ".").strip("$€£ ")
    return plain(float(written)) if re.fullmatch(r"[-+]?(?:[0-9]{1,12}|(?=\.))(?:\.[0-9]{1,20})?", written) else None


def spelled(rules: FreeformRules, kind: str, text: str) -> str | float:
    if kind != "bid":
        if len(text) > _LONGEST:
            raise Unreadable(f"{quoted(text)} is too long for a name: {_LONGEST} characters is the most. Shorten it.")
        return " ".join(text.split())
    if (bid := _number(text)) is None and (bid := rank(text)) is None:
        raise Unreadable(f'{quoted(text)} is not a bid. Write a number, or put a card that was played under "card".')
    return bid


def is_play(text: str) -> bool:
    """Any text could be one, so none points to this design."""
    return False


def likeness(rows: Sequence[Row]) -> int:
    return 0


def games_in(rules: FreeformRules, rows: Sequence[Row]) -> list[list[Row]]:
    return [list(rows)]


def could_score(rules: FreeformRules, scores: Sequence[Score]) -> bool:
    return True


class _AnyTable(Replay):
    def check_players(self) -> None:
        if len(self.names) not in PLAYERS:
            who = f"the players {listed(self.names[:9])}" if self.names[1:] else "fewer than two players"
            reason = f"Game {self.label} has {who}, but a game has {PLAYERS[0]} to {PLAYERS[-1]}."
            raise Illegal.at(self.rows[0].place, f"{reason} Check the names, and the game's number.")


def begin(rules: FreeformRules, label: str, rows: Sequence[Row]) -> Replay:
    return _AnyTable(Transcript(rules), spelled, label, list(_numbered(rows)))


def _numbered(rows: Sequence[Row]) -> Iterator[Row]:
    """Without its number, a turn ends when a player comes again. Without rounds, there is one."""
    round_, turn, seen = 1, 1, set[str]()
    for row in rows:
        if row.round != ASIDE:
            if row.round not in (UNWRITTEN, round_):
                round_, turn, seen = row.round, 1, set()
            if row.turn not in (UNWRITTEN, turn):
                turn, seen = row.turn, set()
            elif row.turn == UNWRITTEN and (row.player in seen or (not row.player and any(seen))):
                turn, seen = turn + 1, set()
            seen.add(row.player)
            row = row._replace(round=round_, turn=turn)
        yield row


def _has(text: str) -> bool:
    return text.casefold() not in _NO_VALUE


def read(replay: Replay) -> None:
    replay.take(Step("power", 0, 0, _powers(replay)), {}, replay.rows[0])
    rows = sorted((row for row in replay.rows if row.round != ASIDE), key=lambda row: (row.round, row.turn))
    bids = [row.bid for row in rows if row.bid.casefold() not in _NO_BID]
    if bids and all(_number(bid) is None for bid in bids):
        # A column for each player holds the cards that they played.
        rows = [row._replace(wave=row.wave or row.card, card=row.bid, bid="") if row.player else row for row in rows]
    for moment, of_turn in groupby(rows, lambda row: (row.round, row.turn)):
        for kind, values in _reveals(replay, list(of_turn)):
            replay.take(Step(kind, *moment, dict(sorted(values.items()))), {}, rows[0])


def _powers(replay: Replay) -> dict[Seat, str | None]:
    powers: dict[Seat, str | None] = dict.fromkeys(replay.seats.values())
    for row in replay.rows:
        if row.player in replay.seats and _has(row.power):
            seat, power = replay.seats[row.player], replay.value("power", row.power, row)
            if (held := powers[seat] or power).casefold() != power.casefold():
                reason = f"{row.player} has both {quoted(held)} and {quoted(power)} in game {replay.label}."
                raise Illegal.at(row.place, f"{reason} A power holds for the whole game: correct one of the two.")
            powers[seat] = held
    return powers


def _reveals(replay: Replay, rows: Sequence[Row]) -> Iterator[tuple[str, dict[Seat, Any]]]:
    """One turn's prizes with their bids, then its cards. A prize that is written once holds for the rows below it."""
    lots: dict[str | None, dict[Seat, float]] = {}
    unbid = []
    prize: str | None = None
    for row in rows:
        bids = bool(row.player) and row.bid.casefold() not in _NO_BID
        if _has(turned := row.wave or (row.card if bids or row.bid or not row.player else "")):
            prize = replay.value("card", turned, row)
            lots.setdefault(prize, lots.pop(None, {}))
        if bids:
            lot, seat = lots.setdefault(prize, {}), replay.seats[row.player]
            if seat in lot:
                reason = f"{row.player} bids twice for one prize{replay.where(row)}, turn {row.turn}."
                raise Illegal.at(row.place, f"{reason} Correct the turn or the name, or remove one of the rows.")
            lot[seat] = replay.value("bid", row.bid, row)
        elif row.player and not row.bid and _has(row.card):
            unbid.append(row)
    for prize, lot in lots.items():
        if prize is not None:
            yield "card", {TABLE: prize}
        if lot:
            yield "bid", lot
    plays: list[dict[Seat, str]] = []
    for row in unbid:
        seat, card = replay.seats[row.player], replay.value("play", row.card, row)
        # A row with the prize and no bid is that of a player who sat out.
        if not lots.get(card):
            if all(seat in play for play in plays):
                plays.append({})
            next(play for play in plays if seat not in play)[seat] = card
    yield from (("play", play) for play in plays)


def faults(replay: Replay, first: FacedownError) -> list[FacedownError]:
    return [first]


def write(record: Record) -> list[dict[str, object]]:
    """Each player has a row before the turns, so that the seats keep their order."""
    state, names = cast(Transcript, record.state), [player.name for player in record.players]
    powers = state.powers or (None,) * len(names)
    rows: list[dict[str, object]] = [{"player": n, "power": power} for n, power in zip(names, powers, strict=True)]
    for round_, turn, prize, bids, cards in state.reveals:
        moment: dict[str, object] = {"round": round_, "turn": turn}
        rows += [{**moment, "card": prize, "player": names[seat], "bid": bid} for seat, bid in bids.items()]
        rows += [{**moment, "card": card, "player": names[seat]} for seat, card in cards.items()]
        if not (bids or cards):
            rows.append({**moment, "card": prize})
    return rows


def blank(rules: FreeformRules) -> Blank:
    players = [f"Player {seat}" for seat in range(1, 5)]
    return Blank(
        columns=["Round", "Turn", "Card", *(f"{player} bid" for player in players)],
        ruled=[{"Round": 1, "Turn": turn} for turn in range(1, 21)],
        lists={},
        once=[f"{player} {what}" for player in players for what in ("name", "power", "score")],
        how="Write each player's name and final score. If there are bids, write the prize and the bids of each turn.",
    )
