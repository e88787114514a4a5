"""Importing a log: every game goes through the referee, and the good ones are stored."""

import csv
import datetime as dt
import io
from dataclasses import dataclass, field

from engine.core.errors import FacedownError, Place
from engine.core.log import Row
from engine.core.record import Note, Player, Record
from engine.core.rules import Rules
from engine.games import game_of
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.saving import add_games, fingerprint
from engine.store.tables import next_id, now


@dataclass
class Imported:
    imported: int = 0
    skipped: int = 0
    refused: int = 0
    problems: list[FacedownError] = field(default_factory=list)


def import_bytes(store: Store, file: str, content: bytes, rules: Rules | None = None) -> Imported:
    with store.read() as con:
        book = rule_sets.rulebook(con)
    reader = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), restval="")
    games: dict[tuple[str, ...], list[Row]] = {}
    minutes = {}
    for cells in reader:
        key = tuple(cells.get(name, "") for name in ("game", "session", "date", "rules"))
        texts = [cells.get(name, "") for name in Row._fields[3:]]
        row = Row(Place(file, reader.line_num), int(cells.get("round") or 1), int(cells["turn"]), *texts)
        games.setdefault(key, []).append(row)
        if cells.get("minutes"):
            minutes[key] = float(cells["minutes"])
    result, records = Imported(), []
    for key, rows in games.items():
        label, session, date, name = key
        try:
            played = rules if rules and name in ("", rules.name) else book.named(name)
            replay = game_of(played).part("log").read(played, label, rows)
        except FacedownError as error:
            result.refused += 1
            result.problems.append(error)
            continue
        bots = {row.player: row.bot for row in rows if row.bot}
        players = tuple(Player(name, bots.get(name)) for name in replay.names)
        notes = [Note(row.round, row.turn, replay.seats.get(row.player), row.note) for row in rows if row.note]
        day = dt.date.fromisoformat(date) if date else None
        records.append(
            Record(label, players, replay.steps, replay.state, session or None, day, minutes.get(key), notes=notes)
        )
    with store.write() as con:
        known = {text for (text,) in con.execute("SELECT fingerprint FROM games WHERE deleted_at IS NULL").fetchall()}
        new = [record for record in records if fingerprint(record) not in known]
        result.imported, result.skipped = len(new), len(records) - len(new)
        import_id = next_id(con, "imports", "import_id")
        row_values = [import_id, file, now(), result.imported, result.skipped, result.refused]
        con.execute(
            "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", [*row_values, list(map(str, result.problems))]
        )
        add_games(con, new, import_id)
    return result
