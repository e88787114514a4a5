"""From what the referee made of a game's rows to the record that is stored."""

import datetime as dt
import re
from collections.abc import Sequence

from engine.core.errors import Unreadable
from engine.core.record import Mark, Moment, Note, Player, Rating, Record
from engine.core.referee import TABLE
from engine.core.words import quoted
from engine.intake.checking.details import Details
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column, placed
from engine.sheets.columns.vocabulary import RATINGS
from engine.sheets.reading import Draft, Table
from engine.store.editing.remarks import LONGEST_NAME
from engine.table.log import UNCOUNTED, Remark, Replay, Row
from engine.table.spelling import NOTHING, is_forgotten, is_nothing, marks_out_of

_ORIGINS = ("play", "scorekeeper", "sample", "invitation")
NOT_BOTS = NOTHING | {"no", "n", "false", "0", "human", "person"}
_UID = re.compile(r"[0-9a-f]{32}")


def build(draft: Draft, replay: Replay, details: Details, date: dt.date | None, session: str | None) -> Record:
    """A length that cannot be read is added to the replay's remarks."""
    rows, seats = replay.rows, replay.seats
    version = draft.key.version if draft.table.exported or not is_nothing(draft.key.version) else ""
    for text in (replay.label, session or "", version, *replay.names):
        if len(text) > LONGEST_NAME:
            reason = f"{quoted(text)} is too long for a name or a label: {LONGEST_NAME} characters is the most."
            raise Unreadable(f"{reason} Shorten it.", rows[0].place)
    with_extras = [row for row in rows if row.note or row.bot or row.minutes]
    bots = {row.player: row.bot[:LONGEST_NAME] for row in with_extras if row.bot.lower() not in NOT_BOTS}
    # Where a line holds several players, its note is no one player's.
    personal = draft.table.layout == "long" or any(c.meaning == "note" and c.owner for c in draft.table.columns)
    notes = [
        Note(max(row.round, 0), row.turn if row.round > 0 else 0, seats.get(row.player) if personal else None, row.note)
        for row in with_extras
        if row.note
    ]
    known = (None, *range(len(seats)))
    exported = [Rating(*rating) for rating in details.ratings if rating[0] in (TABLE, *known)]
    ratings = {rating.seat: rating for rating in (*exported, *_ratings(draft.table, replay, notes))}
    uncounted = "The sheet keeps it out of its statistics." if rows[0].status == UNCOUNTED else None
    return Record(
        label=replay.label,
        players=tuple(Player(name, bots.get(name)) for name in replay.names),
        steps=replay.steps[:],
        state=replay.state,
        session=session,
        date=date,
        minutes=_minutes(replay, [row for row in with_extras if row.minutes]),
        origin=rows[0].origin if rows[0].origin in _ORIGINS else "import",
        notes=notes + [Note(*note) for note in details.notes if note[2] in known],
        ratings=list(ratings.values()),
        left_out=details.left_out or uncounted,
        version=version or None,
        marks=_still_worked_out(replay, details) | replay.marks,
        seconds={Moment(*timed[:4]): timed[4] for timed in details.seconds},
        uid=draft.key.game_id if _UID.fullmatch(draft.key.game_id) else None,
    )


def _ratings(table: Table, replay: Replay, notes: list[Note]) -> list[Rating]:
    """One under a column for the whole table is no one player's. What is no rating is added to `notes`."""
    given: dict[int, dict[str, int]] = {}
    rated = [row for row in replay.rows if row.fun or row.clarity or row.fairness]
    row_each = Column("player") in table.columns and len({row.line for row in replay.rows}) > 1
    for row, aspect in ((row, aspect) for row in rated for aspect in RATINGS):
        text, columns = getattr(row, aspect), placed(table.columns, aspect)
        own = row_each or not columns or any(table.columns[at].owner for at in columns)
        marks, top = marks_out_of(text) or (0, None)
        top = top or 5
        if 0 < marks <= top:
            seat = replay.seats.get(row.player, TABLE) if own else TABLE
            given.setdefault(seat, {})[aspect] = max(int(5 * marks / top + 0.5), 1)
            if top != 5:
                told = f"Ratings of {aspect} are read as out of {top}, and are kept as 1 to 5."
                replay.remarks.append(Remark(row.place, told, of_column=True))
        elif text != "0" and not (is_nothing(text) or is_forgotten(text)):
            notes.append(Note(0, 0, None, f"{aspect.title()}: {text}"))
            told = f"{quoted(text)} is not a rating from 1 to {top}, so it is kept as a note."
            replay.remarks.append(Remark(row.place, told, True, kind="ratings that are kept as notes"))
    return [Rating(seat, said.get("fun"), said.get("clarity"), said.get("fairness")) for seat, said in given.items()]


def _minutes(replay: Replay, rows: Sequence[Row]) -> float | None:
    """Lengths that differ from row to row are those of rounds, which add up, or of turns, which are not kept."""
    lengths: dict[int, set[float]] = {}
    for text, round_, row in {(row.minutes, row.round): (row.minutes, row.round, row) for row in rows}.values():
        if (length := dates.minutes(text)) == 0:
            continue
        if length is not None:
            lengths.setdefault(round_, set()).add(length)
        elif not (is_nothing(text) or is_forgotten(text)):
            told = f'{quoted(text)} is not a length, so game {replay.label} has none. Write it like "12" or "12:30".'
            replay.remarks.append(Remark(row.place, told, True))
            return None
    different = set[float]().union(*lengths.values())
    if len(different) == 1:
        return different.pop()
    return sum(map(sum, lengths.values())) if different and all(len(one) == 1 for one in lengths.values()) else None


def _still_worked_out(replay: Replay, details: Details) -> dict[Moment, Mark]:
    if not details.worked_out:
        return {}
    values = {(*step[:3], seat, str(value)) for step in replay.steps for seat, value in step.values.items()}
    return {Moment(*mark[:4]): "worked out" for mark in details.worked_out if mark in values}
