"""The quick way in for a large, regular sheet.

It stores just what the ordinary way would, and leaves to that every game with anything to remark on or refuse. The
first games go both ways, and must come out the same.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl

from engine.core.errors import FacedownError
from engine.core.facts import Judged
from engine.core.record import Player, Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.intake.bulk import tidy
from engine.intake.checking.refereeing import Batch, Checked, Quick, Verdict
from engine.intake.opening import Opened
from engine.sheets.columns import dates
from engine.store.ledger.entries import Entry, entry

LEAST_BYTES = 300_000
BATCH = 10_000


def judge(source: Opened, content: bytes) -> Checked | None:
    """None if the file has to go the ordinary way."""
    choices, sheet = source.choices, source.sheets[0]
    if len(content) < LEAST_BYTES or not sheet.separator or choices.fixes or choices.keep:
        return None
    reading, verdicts = source.first_games(choices)
    tables = reading.tables
    whole = [v for v in verdicts if v.record and v.record.state.outcome().finished and not v.remarks]
    if len(tables) != 1 or not whole or whole[0].also or not (rules := whole[0].rules) or not game_of(rules).bulk:
        return None
    if not content.isascii():
        content = content.decode(sheet.encoding, "replace").encode()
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
    settled, batches = replace(choices, meanings={tables[0].signature: tables[0].columns}, dates=order), []
    for start in range(0, found.cells["game"][-1] + 1, BATCH):
        these = pl.col("game").is_between(start, start + BATCH - 1)
        rows, tuned = log.filter(these).with_columns(pl.col("game") - start), game_of(rules).bulk
        if not (tuned and rows.height and (judged := tuned.judge(rules, rows))):
            return None
        games = _verdicts(rows, judged, rules, whole[0])
        rest = found.sheet(these & ~(pl.col("game") - start).is_in(list(judged.games)))
        more, referee = source.read([rest], settled)
        reading.doubts += more.doubts
        batches.append(Batch(sorted([*games, *referee.verdicts()], key=lambda game: game.place.line), judged))
    quick = {game.place: game for game in batches[0].verdicts[: len(verdicts)] if game.quick}
    both = [(game, quick[game.place]) for game in verdicts[:-1] or verdicts if game.place in quick]
    agreed = both and all(not game.remarks and _entry(game) == _entry(twin) for game, twin in both)
    return Checked(reading, order, batches) if agreed else None


def _entry(game: Verdict) -> Entry | None:
    return entry(game.record, game.label, parts=game.quick.parts if game.quick else None) if game.record else None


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


def _verdicts(rows: pl.DataFrame, judged: Judged, rules: Rules, model: Verdict) -> list[Verdict]:
    """Their records have no steps, which are in `judged`."""
    seated = rows.filter(pl.struct("game", "seat").is_first_distinct() & pl.col("game").is_in(list(judged.games)))
    shared = pl.col("label", "session", "date", "version", "line").first()
    games = seated.group_by("game", maintain_order=True).agg(shared, "player", "bot")
    lengths = dict(rows.select("game", pl.col("minutes").cast(pl.Float64)).drop_nulls().unique().rows())
    parts: list[dict[tuple[int, bool], str]] = [{} for _ in judged.games]
    values = judged.tables["events"].group_by("game_id", "seat", pl.col("turn") > 0).agg(pl.col("value").str.join("|"))
    for at, seat, of_turns, text in values.iter_rows():
        parts[at][seat, of_turns] = text
    start, verdicts = game_of(rules).start(rules), []
    for row, own, (outcome, _) in zip(games.iter_rows(), parts, judged.results, strict=True):
        game, label, session, day, version, line, names, bots = row
        head = Record(
            label, tuple(map(Player, names, bots)), (), start, session, day, lengths.get(game), version=version
        )
        place = model.place._replace(line=line)
        verdicts.append(Verdict(label, place, model.draft, rules, model.why, head, quick=Quick(own, outcome)))
    return verdicts


def renumbered(judged: Judged, places: Sequence[int | None]) -> Judged:
    """The games at new places, without those that have none."""
    kept = [at for at, place in enumerate(places) if place is not None]
    tables = judged.tables
    if len(kept) < len(places):
        closed_up = pl.col("game_id").rank("dense").cast(pl.Int32) - 1
        tables = {name: t.filter(pl.col("game_id").is_in(kept)).with_columns(closed_up) for name, t in tables.items()}
    games = [place for place in places if place is not None]
    return judged._replace(games=games, results=[judged.results[at] for at in kept], tables=tables)
