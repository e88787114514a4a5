"""The quick way in for a large, regular sheet.

It stores just what the ordinary way would, and leaves to that every game with anything to remark on or refuse. The
first games go both ways, and must come out the same.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.facts import Judged
from engine.core.record import Player, Record
from engine.core.rules import Rules
from engine.core.text import decoded
from engine.games.register import game_of
from engine.intake import tidy
from engine.intake.checking.refereeing import Verdict
from engine.intake.opening import Opened, Reading
from engine.intake.repeats.remembering import Recalled, opening
from engine.sheets.columns import dates
from engine.sheets.layouts.drafts import Draft
from engine.store import imports
from engine.store.fingerprints import digest, fingerprint

LEAST_BYTES = 300_000
BATCH = 10_000


class Batch(NamedTuple):
    """`heads` are the accepted games without their steps, which are in `judged`. `lines` are where they begin."""

    heads: list[Record]
    lines: list[int]
    fingerprints: list[str]
    digests: list[str]
    judged: Judged
    rest: list[Draft]
    """The other games."""


class Judgement(NamedTuple):
    """A whole file. `reading` is of its first rows."""

    batches: list[Batch]
    reading: Reading
    order: dates.Order | None
    fitted: bool
    """Whether its rule set is only the first that fits."""


def judge(source: Opened, content: bytes) -> Judgement | None:
    """None if the file has to go the ordinary way."""
    choices, sheet = source.recalled.choices, source.sheets[0]
    if len(content) < LEAST_BYTES or not sheet.separator or choices.fixes or choices.keep:
        return None
    reading = replace(source, sheets=[opening(sheet)]).read()
    tables, verdicts = reading.contents.tables, list(reading.referee.verdicts())
    whole = [v for v in verdicts if v.record and v.record.state.outcome().finished and not v.remarks]
    if len(tables) != 1 or not whole or not (rules := whole[0].rules) or not game_of(rules).bulk:
        return None
    if not content.isascii():
        content = (content.decode(choices.encoding) if choices.encoding else decoded(content)).encode()
    if (found := tidy.tidied(sheet, tables[0], verdicts[0].draft.key, content)) is None:
        return None
    days = found.log["date"].unique().to_list()
    order = choices.dates or dates.settled_order(filter(None, days))
    readings = {day: dates.readings(day) for day in days if day}
    if not all(any(read) and (order or not read.ambiguous) for read in readings.values()):
        return None
    taken = {day: read.taken(order) for day, read in readings.items()}
    log = _usual(found.log, rules, whole[0], bool(choices.versions))
    log = log.with_columns(pl.col("date").replace_strict(taken, default=None, return_dtype=pl.Date))
    settled, batches = replace(choices, meanings={tables[0].signature: tables[0].columns}), []
    for start in range(0, found.cells["game"][-1] + 1, BATCH):
        these = pl.col("game").is_between(start, start + BATCH - 1)
        if (batch := _judged(log.filter(these).with_columns(pl.col("game") - start), rules)) is None:
            return None
        rest = found.sheet(these & ~(pl.col("game") - start).is_in(list(batch.judged.games)))
        batches.append(batch._replace(rest=replace(source, sheets=[rest]).read(settled).contents.drafts))
    quick, ordinary = dict(zip(batches[0].lines, batches[0].fingerprints, strict=True)), whole[:-1] or whole
    marks = {v.place.line: fingerprint(v.record) for v in ordinary if v.record}
    doubted = {v.place.line for v in verdicts[:-1]} - {v.place.line for v in whole}
    both = marks.keys() & quick.keys()
    agreed = both and all(marks[line] == quick[line] for line in both) and doubted.isdisjoint(quick)
    return Judgement(batches, reading, order, whole[0].fitted) if agreed else None


def _usual(log: pl.DataFrame, rules: Rules, model: Verdict, by_version: bool) -> pl.DataFrame:
    """The games that are written like the `model`, with their moments and values as the standard log has them."""
    sheet, key, minutes = game_of(rules).sheet, model.draft.key, pl.col("minutes")
    odd = pl.col("note").is_not_null() | pl.col("rules").ne_missing(key.rules or None)
    odd |= ~minutes.str.contains(r"^[0-9]{1,4}(\.[0-9]{1,3})?$") | (minutes != minutes.max().over("game"))
    if by_version:
        odd |= pl.col("version").ne_missing(model.record and model.record.version)
    if log["bot"].null_count() < log.height:
        odd |= pl.col("bot").n_unique().over("game", "seat") > 1
    log = log.filter(~pl.col("game").is_in(log.filter(odd)["game"].unique().implode()))
    written = [name for name in ("round", "turn") if log[name].null_count() < log.height]
    log = log.with_columns(pl.col(name).forward_fill().over("game") for name in written if log[name].null_count())
    if "turn" not in written:
        log = log.with_columns(turn=pl.int_range(pl.len()).over("game", "seat", "round").cast(pl.String))
    rows = sheet.begin(rules, model.label, model.draft.rows).rows
    numbers = pl.DataFrame(
        [(row.line, str(row.round), str(row.turn)) for row in rows], ["line", "r", "t"], orient="row"
    )
    moments = (
        log.join(numbers.cast({"line": pl.Int32}), on="line")
        .unique(["round", "turn"])
        .select("round", "turn", "r", "t")
    )
    if moments.select(pl.col("round").ne_missing(pl.col("r")).or_(pl.col("turn").ne_missing(pl.col("t"))).any()).item():
        log = log.join(moments, on=["round", "turn"], how="left", nulls_equal=True, maintain_order="left")
        log = log.with_columns(round="r", turn="t")
    if log["card"].null_count():
        log = log.with_columns(pl.col("card").forward_fill().over("game", "round", "turn"))
    for kind in ("card", "power", "bid"):
        spelt = dict.fromkeys(log[kind].unique().drop_nulls(), "?")
        for text in spelt:
            with suppress(FacedownError):
                spelt[text] = str(sheet.spelled(rules, kind, text.strip()))
        if any(text != value for text, value in spelt.items()):
            log = log.with_columns(pl.col(kind).replace(spelt))
    return log


def _judged(rows: pl.DataFrame, rules: Rules) -> Batch | None:
    tuned = game_of(rules).bulk
    judged = tuned.judge(rules, rows) if tuned and rows.height else None
    if judged is None:
        return None
    seated = rows.filter(pl.struct("game", "seat").is_first_distinct() & pl.col("game").is_in(list(judged.games)))
    shared = pl.col("label", "session", "date", "version", "line").first()
    games = seated.group_by("game", maintain_order=True).agg(shared, "player", "bot")
    lengths = dict(rows.select("game", pl.col("minutes").cast(pl.Float64)).drop_nulls().unique().rows())
    start = game_of(rules).start(rules)
    heads = [
        Record(label, tuple(map(Player, names, bots)), (), start, session, day, lengths.get(game), version=version)
        for game, label, session, day, version, _, names, bots in games.iter_rows()
    ]
    marks = [fingerprint(head, plays) for head, plays in zip(heads, judged.plays, strict=True)]
    return Batch(heads, games["line"].to_list(), marks, list(map(digest, judged.plays)), judged._replace(plays=[]), [])


def corrects_nothing(con: Connection, found: Judgement, recalled: Recalled) -> bool:
    """Whether each game is either new or stored just as it is."""
    heads = [head for batch in found.batches for head in batch.heads]
    marks = dict(zip((mark for batch in found.batches for mark in batch.fingerprints), heads, strict=True))
    if any(home.signature != heads[0].rules.signature for home in recalled.homes):
        return False
    for game in imports.akin(con, list(marks), []):
        if not (game.live and game.fingerprint in marks and game.version in (None, marks[game.fingerprint].version)):
            return False
    stored = imports.with_plays(con, [head.label for head in heads], [])
    digests = (one for batch in found.batches for one in batch.digests)
    alike = (
        game
        for head, one in zip(heads, digests, strict=True)
        for game in stored.get(one, ())
        if game.label == head.label
    )
    return all(game.fingerprint in marks for game in alike)


def renumbered(judged: Judged, places: Sequence[int | None]) -> Judged:
    """The games at new places, without those that have none."""
    kept = [at for at, place in enumerate(places) if place is not None]
    tables = judged.tables
    if len(kept) < len(places):
        closed_up = pl.col("game_id").rank("dense").cast(pl.Int32) - 1
        tables = {name: t.filter(pl.col("game_id").is_in(kept)).with_columns(closed_up) for name, t in tables.items()}
    return Judged([place for place in places if place is not None], [judged.results[at] for at in kept], [], tables)
