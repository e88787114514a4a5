"""The quick way in for a large, tidy standard log, such as a program writes.

It stores just what the ordinary way would, and leaves to that every game with anything to remark on or refuse.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from engine.core.errors import Place, RulesError
from engine.core.facts import Judged
from engine.core.record import Player, Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.games.rulebook import Rulebook, built_in
from engine.intake import tidy
from engine.intake.choices import Choices
from engine.intake.refereeing import named_rules
from engine.sheets import limits
from engine.sheets.cells import Line, Sheet
from engine.store.fingerprints import fingerprint

LEAST_BYTES = 300_000
BATCH = 10_000


class Batch(NamedTuple):
    """`heads` are the accepted games without their steps, which are in `judged`. `lines` are where they begin."""

    heads: list[Record]
    lines: list[int]
    fingerprints: list[str]
    judged: Judged
    rest: Sheet
    """The rows of the other games."""


def batches(file: str, content: bytes, book: Rulebook, choices: Choices) -> tuple[list[Batch], bool] | None:
    """The whole file, and whether its rule set is only the first that fits; None if it has to go the ordinary way."""
    plain = not (choices.encoding or choices.meanings or choices.fixes)
    log = tidy.log(content) if plain and LEAST_BYTES <= len(content) <= limits.MOST_BYTES else None
    if log is None:
        return None
    name = log["rules"][0]
    try:
        given = named_rules(name, book, choices) if name else choices.rules
    except RulesError:
        return None
    for rules in [given] if given else built_in().values():
        if found := _judged(Place(file), log, rules):
            return found, not given
    return None


def _judged(place: Place, log: pl.DataFrame, rules: Rules) -> list[Batch]:
    """No batches, unless each has games that are accepted."""
    tuned = game_of(rules).bulk
    if tuned is None:
        return []
    if not set(log.columns) <= {*tidy.TEXTS, "rules", "minutes", "note", "label", "seat", "line", *tuned.COLUMNS}:
        return []
    missing = {name: pl.lit("1" if name == "round" else None, pl.String) for name in tuned.COLUMNS if name not in log}
    minutes = pl.col("minutes")
    one_length = minutes.drop_nulls().n_unique().le(1) & minutes.str.contains(r"^[0-9]{1,4}(\.[0-9]{1,3})?$").all()
    usual = pl.col("rules").eq_missing(log["rules"][0]).all() & pl.col("note").is_null().all() & one_length
    found = []
    for start in range(0, log["game"][-1] + 1, BATCH):
        rows = log.filter(pl.col("game").is_between(start, start + BATCH - 1)).with_columns(pl.col("game") - start)
        shown = rows.filter(usual.over("game")).with_columns(**missing)
        judged = tuned.judge(rules, shown) if shown.height else None
        if judged is None:
            return []
        accepted = pl.col("game").is_in(list(judged.games))
        heads, lines = _heads(rows.filter(accepted), rules)
        marks = [fingerprint(head, plays) for head, plays in zip(heads, judged.plays, strict=True)]
        tables = {name: table.cast({pl.Int64: pl.Int32}) for name, table in judged.tables.items()}
        rest = _sheet(place, rows.filter(~accepted))
        found.append(Batch(heads, lines, marks, judged._replace(plays=[], tables=tables), rest))
    return found


def _heads(rows: pl.DataFrame, rules: Rules) -> tuple[list[Record], list[int]]:
    seated = rows.with_columns(pl.col("minutes").cast(pl.Float64).max().over("game"))
    seated = seated.unique(["game", "seat"], keep="first", maintain_order=True)
    shared = pl.col("label", "session", "date", "minutes", "line").first()
    games, start = (
        seated.group_by("game", maintain_order=True).agg(shared, "player", "bot"),
        game_of(rules).start(rules),
    )
    return [
        Record(label, tuple(map(Player, names, bots)), (), start, session, day and dt.date.fromisoformat(day), minutes)
        for _, label, session, day, minutes, _, names, bots in games.iter_rows()
    ], games["line"].to_list()


def _sheet(place: Place, rows: pl.DataFrame) -> Sheet:
    cells = rows.drop("game", "seat", "line").rename({"label": "game"}).fill_null("")

    def lines() -> Iterator[Line]:
        yield 1, cells.columns
        yield from zip(rows["line"], map(list, cells.iter_rows()), strict=True)

    return Sheet(place, lines)


def renumbered(judged: Judged, places: Sequence[int | None]) -> Judged:
    """The games at new places, without those that have none."""
    kept = [at for at, place in enumerate(places) if place is not None]
    tables = judged.tables
    if len(kept) < len(places):
        closed_up = pl.col("game_id").rank("dense").cast(pl.Int32) - 1
        tables = {name: t.filter(pl.col("game_id").is_in(kept)).with_columns(closed_up) for name, t in tables.items()}
    return Judged([place for place in places if place is not None], [judged.results[at] for at in kept], [], tables)
