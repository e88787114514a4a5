"""Correcting a stored game: its rows are edited as a sheet, refereed again, and stored as its next version."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Unreadable
from engine.core.record import Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.intake.checking.refereeing import Verdict, understood
from engine.intake.choices import Choices
from engine.intake.exporting import COLUMNS, game_rows
from engine.rulesets.catalogue import Catalogue
from engine.sheets.export import writing
from engine.sheets.files.cells import read_sheets
from engine.store.ledger.replacing import replace_games
from engine.store.loading import load_games

OF_THE_GAME = ("game", "session", "date", "minutes", "version")


def editable(record: Record) -> pl.DataFrame:
    """The game's rows as text, with the columns that differ from row to row."""
    own = [name for name in game_of(record.rules).sheet.COLUMNS if name not in (*OF_THE_GAME, "rules")]
    names = [*own, *(("score", "winner") if record.stated or record.slip else ())]
    rows = game_rows(record)
    cells = [["" if row.get(name) is None else str(row[name]) for name in names] for row in rows]
    return pl.DataFrame([row for row in cells if any(row)], dict.fromkeys(names, pl.String), orient="row")


def judged(record: Record, rows: pl.DataFrame, about: Mapping[str, str], rules: Rules) -> Verdict:
    """The game with these rows, the first of them on line 2, and these values for `OF_THE_GAME`."""
    bots = {player.name: player.bot for player in record.players}
    details = [{"details": row["details"]} for row in game_rows(record) if "details" in row]
    shared = {**about, "origin": record.origin, "game_id": record.uid}
    log = [{**row, **shared, "bot": bots.get(row.get("player", ""))} for row in (*rows.iter_rows(named=True), *details)]
    sheets = read_sheets("Row", writing.parquet(pl.DataFrame(log, dict.fromkeys(COLUMNS, pl.String))))
    verdicts = list(understood(sheets, Catalogue(), Choices(rules))[1].verdicts())
    if len(verdicts) != 1:
        reason = "These rows hold no game." if not verdicts else "Round 1, turn 1 comes twice in these rows."
        raise Unreadable(f"{reason} Correct them, or reload the page to start again.")
    return verdicts[0]


def save(con: Connection, game_id: int, old: Record, new: Record) -> None:
    """The game keeps its id. The old version can be brought back, like any deleted game."""
    if standing(con, game_id) != old:
        raise FacedownError("This game has been changed in another window. Reload the page.")
    replace_games(con, {game_id: (replace(new, uid=old.uid), None)})


def standing(con: Connection, game_id: int) -> Record:
    if not con.execute("FROM games WHERE game_id = ? AND deleted_at IS NULL", [game_id]).fetchall():
        raise FacedownError("That game is no longer in the record: it was deleted, or corrected already.")
    return load_games(con, [game_id])[game_id]
