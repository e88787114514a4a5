"""Stored games as the standard log, with the columns that let it be imported as the same games."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from engine.core import progress
from engine.core.errors import FacedownError, Place
from engine.core.record import Moment, Note, Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.intake.checking.details import Details
from engine.intake.examining import BATCH
from engine.rulesets.catalogue import built_in, is_built_in
from engine.sheets.export import writing
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.loading import load_games
from engine.store.selection import Filter

_LOG = logging.getLogger("facedown")
_TEXT = pl.String()
COLUMNS: dict[str, pl.DataType] = {
    "game": _TEXT, "rules": _TEXT, "session": _TEXT, "date": pl.Date(), "round": pl.Int32(), "turn": pl.Int32(),
    "card": _TEXT, "player": _TEXT, "power": _TEXT, "bid": pl.Int32(), "choice": _TEXT, "first": _TEXT, "hand": _TEXT,
    "status": _TEXT, "score": _TEXT, "winner": _TEXT, "minutes": pl.Float64(), "note": _TEXT, "bot": _TEXT,
    "origin": _TEXT, "game_id": _TEXT, "details": _TEXT, "version": _TEXT,
}  # fmt: skip

Rows = list[dict[str, Any]]


def game_rows(record: Record, playtest: Sequence[str | None] = (None,) * 3, lineage: Sequence[Rules] = ()) -> Rows:
    """One game's rows. `playtest` is its goal, notes and next steps."""
    rows: Rows = game_of(record.rules).sheet.write(record)
    names = [player.name for player in record.players]
    if record.stated:
        _add_result(rows, record)
    rules = record.rules
    details = _details(record, [note for note in record.notes if not _placed(note, rows, names)])
    details.goal, details.playtest_notes, details.next_steps = playtest
    details.lineage = [
        (one.design, one.name, one.settings(), {key: said for key, said in one.notes._asdict().items() if said})
        for one in reversed(lineage)
        if not is_built_in(one) or one.notes != built_in()[one.name].notes
    ]
    if not is_built_in(rules):
        details.design, details.rules = rules.design, rules.settings()
    for at, cell in enumerate(details.cells()):
        if at == len(rows):
            rows.append({})
        rows[at]["details"] = cell
    bots = {player.name: player.bot for player in record.players}
    shared = {
        "game": record.label, "rules": rules.name, "session": record.session, "date": record.date,
        "minutes": record.minutes, "origin": record.origin, "game_id": record.uid, "version": record.version,
    }  # fmt: skip
    return [{**shared, **row, "bot": bots.get(row.get("player", ""))} for row in rows]


def _details(record: Record, notes: Sequence[Note]) -> Details:
    worked_out = [
        (*step[:3], seat, str(value))
        for step in (record.steps if record.marks else ())
        for seat, value in step.values.items()
        if record.marks.get(Moment(*step[:3], seat)) == "worked out"
    ]
    return Details.model_construct(
        slip=record.slip,
        left_out=record.left_out,
        notes=[(*note,) for note in notes],
        ratings=[(*rating,) for rating in record.ratings],
        worked_out=worked_out,
        seconds=[(*at, took) for at, took in record.seconds.items()],
    )


def _add_result(rows: Rows, record: Record) -> None:
    """The table's word goes on a row for each player, with no round or turn."""
    assert record.stated
    scores, winners = record.stated.scores, record.stated.winners
    drawn_on_scores = (
        scores and record.stated.drawn and game_of(record.rules).judge(record.rules, scores).winners == winners
    )
    said = scores or winners or record.stated.together or not record.stated.finished
    for seat, player in enumerate(record.players if said else ()):
        row = next((row for row in rows if row.get("player") == player.name and "round" not in row), None)
        if row is None:
            rows.append(row := {"player": player.name})
        score = scores[seat] if scores else None
        row["score"] = None if score is None else str(score if score.denominator == 1 else round(float(score), 6))
        row["winner"] = player.name if seat in winners and not drawn_on_scores else None
        if record.stated.together:
            row["winner"] = "won together" if seat in winners else "lost"
        if not record.stated.finished:
            row["status"] = "unfinished"


def _placed(note: Note, rows: Rows, names: Sequence[str]) -> bool:
    """Put a note in the `note` column, if a row is free for it and a sheet would give it back unchanged."""
    text, player = note.text, None if note.seat is None else names[note.seat]
    if not (text[:1].isprintable() and text[-1:].isprintable()) or text != text.strip() or {"\r", "\0"} & set(text):
        return False
    if text.count("\n") > 20 or ("\n" in text and text.count(",") > 8):
        return False
    for row in rows:
        if (row.get("round", 0), row.get("turn", 0), row.get("player")) == (*note[:2], player) and "note" not in row:
            row["note"] = text
            return True
    return False


def as_frame(rows: Rows) -> pl.DataFrame:
    """A bid that is only a guess is left empty, which reads back as the same gap."""
    columns = {name: [row.get(name) for row in rows] for name in COLUMNS}
    columns["bid"] = [None if bid == "?" else bid for bid in columns["bid"]]
    columns["choice"] = [choice and str(choice) for choice in columns["choice"]]
    whole = all(bid is None or (isinstance(bid, int) and abs(bid) < 2**31) for bid in columns["bid"])
    return pl.DataFrame(columns, COLUMNS if whole else {**COLUMNS, "bid": pl.Float64()}, strict=False)


def log(store: Store, chosen: Filter) -> pl.DataFrame:
    """The games that pass a filter, in import order, with those that are left out of the statistics."""
    test, values = chosen.sql()
    with store.read() as con:
        # What is written about a playtest goes with its first game.
        found = con.execute(
            "SELECT game_id, goal, notes, next_steps FROM (SELECT game_id, if(game_id = min(game_id) "
            f"OVER (PARTITION BY playtest_id), playtest_id, NULL) AS playtest_id FROM games WHERE {test}) "
            "LEFT JOIN playtests USING (playtest_id) ORDER BY game_id",
            values,
        )
        about, book = {game_id: texts for game_id, *texts in found.fetchall()}, rule_sets.catalogue(con)
    ids, frames, met = list(about), [pl.DataFrame(schema=COLUMNS)], set[str]()
    with progress.bar.get()("Exporting") as report:
        for start in range(0, len(ids), BATCH):
            games, rows = store.ask(load_games, ids[start : start + BATCH]), Rows()
            for at, game in games.items():
                rows += game_rows(game, about[at], () if game.rules.name in met else book.lineage(game.rules))
                met.add(game.rules.name)
            frames.append(as_frame(rows))
            report(min((start + BATCH) / len(ids), 1))
    return pl.concat(frames, how="vertical_relaxed")


def export_file(store: Store, chosen: Filter, path: Path, tell: Callable[[str], object] = _LOG.warning) -> int:
    """Returns how many games it wrote."""
    ending = path.suffix.lower().lstrip(".")
    if ending not in writing.FORMATS:
        raise FacedownError("End the file's name in .csv, .xlsx or .parquet, to say what to write.", Place(str(path)))
    frame = log(store, chosen)
    writing.save(path, writing.csv(frame) if ending == "csv" else writing.FORMATS[ending].write(frame), tell)
    return frame["game_id"].n_unique()
