"""The quick way in for a large, tidy standard log, such as a program writes.

It stores just what the ordinary way would, and leaves to that every game with anything to remark on or refuse.
"""

import codecs
import datetime as dt
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import NamedTuple

import polars as pl

from engine.core.errors import Place, RulesError
from engine.core.facts import Judged
from engine.core.record import Player, Record
from engine.core.rules import Rules
from engine.core.spelling import FORGOTTEN
from engine.games import game_of
from engine.intake.choices import Choices
from engine.intake.records import NOT_BOTS
from engine.intake.refereeing import named_rules
from engine.rulebook import Rulebook, built_in
from engine.sheets import limits
from engine.sheets.cells import Line, Sheet
from engine.sheets.vocabulary import DITTOS
from engine.store.fingerprints import fingerprint
from engine.store.remarks import LONGEST_NAME

LEAST_BYTES = 300_000
BATCH = 10_000

_KEY = ("game", "session", "date")
_TEXTS = (*_KEY, "player", "bot")
_SPOTLESS = r"^[\p{L}\p{N}]( ?[\p{L}\p{N}_.#-])*$"


class Batch(NamedTuple):
    """`heads` are the accepted games without their steps, which are in `judged`. `lines` are where they begin."""

    heads: list[Record]
    lines: list[int]
    fingerprints: list[str]
    judged: Judged
    rest: Sheet
    """The rows of the other games."""


def header(content: bytes) -> list[str]:
    return content[:200].removeprefix(codecs.BOM_UTF8).partition(b"\n")[0].rstrip(b"\r").decode("latin-1").split(",")


def batches(file: str, content: bytes, book: Rulebook, choices: Choices) -> tuple[list[Batch], bool] | None:
    """The whole file, and whether its rule set is only the first that fits; None if it has to go the ordinary way."""
    plain = not (choices.encoding or choices.meanings or choices.fixes) and b'"' not in content
    log = _log(content) if plain and LEAST_BYTES <= len(content) <= limits.MOST_BYTES else None
    if log is None:
        return None
    name = log["rules"][0]
    try:
        given = named_rules(name, book, choices) if name else choices.rules
    except RulesError:
        return None
    for rules in [given] if given else built_in().values():
        if find_spec(f"{game_of(rules).package}.bulk") and (found := _judged(Place(file), log, rules)):
            return found, not given
    return None


def _log(content: bytes) -> pl.DataFrame | None:
    """The rows with their game and seat counted from 0, if no text in them would be read as anything but itself."""
    names = header(content)
    if not {"game", "turn", "player"} <= set(names) or len(set(names)) < len(names):
        return None
    try:
        log = pl.read_csv(content, infer_schema=False, quote_char=None)
    except pl.exceptions.PolarsError:
        return None
    log = log.select(name for name in log.columns if log[name].null_count() < log.height)
    log = log.with_columns(
        pl.lit(None, pl.String).alias(name) for name in (*_TEXTS, "rules", "minutes", "note") if name not in log
    )
    if not 0 < log.height <= limits.MOST_ROWS or not all(_is_spotless(log[name].unique()) for name in _TEXTS):
        return None
    row = pl.int_range(pl.len())
    log = log.with_columns(label="game", game=pl.struct(*_KEY, "rules").rle_id().cast(pl.Int32), line=row + 2)
    log = log.with_columns(seat=pl.col("line").min().over("game", "player"))
    log = log.with_columns(seat=pl.col("seat").rank("dense").over("game") - 1)
    games = log["game"][-1] + 1
    if 0 < log["rules"].null_count() < log.height:
        return None
    one_bot_each = log.select("game", "seat", "bot").n_unique() == log.select("game", "seat").n_unique()
    return log if one_bot_each and log.select("label", "session", "date").n_unique() == games else None


def _is_spotless(texts: pl.Series) -> bool:
    written = texts.drop_nulls()
    if written.is_empty():
        return texts.name not in ("game", "player")
    if texts.name == "date":
        days = written.str.extract(r"^(20[0-9]{2}-[0-9]{2}-[0-9]{2})$").str.to_date("%Y-%m-%d", strict=False)
        return days.null_count() == texts.null_count() == 0
    folded = {text.casefold() for text in written}
    odd = (
        ~written.str.contains(_SPOTLESS)
        | written.str.contains(r"^[0-9]+\.0+$")
        | (written.str.len_chars() > LONGEST_NAME)
    )
    signs = DITTOS | FORGOTTEN | (NOT_BOTS if texts.name != "game" else set())
    whole = texts.name == "bot" or not texts.null_count()
    return whole and not odd.any() and len(folded) == len(written) and folded.isdisjoint(signs)


def _judged(place: Place, log: pl.DataFrame, rules: Rules) -> list[Batch]:
    """No batches, unless each has games that are accepted."""
    tuned = game_of(rules).part("bulk")
    if not set(log.columns) <= {*_TEXTS, "rules", "minutes", "note", "label", "seat", "line", *tuned.COLUMNS}:
        return []
    missing = {name: pl.lit("1" if name == "round" else None, pl.String) for name in tuned.COLUMNS if name not in log}
    minutes = pl.col("minutes")
    one_length = minutes.drop_nulls().n_unique().le(1) & minutes.str.contains(r"^[0-9]{1,4}(\.[0-9]{1,3})?$").all()
    usual = pl.col("rules").eq_missing(log["rules"][0]).all() & pl.col("note").is_null().all() & one_length
    found = []
    for start in range(0, log["game"][-1] + 1, BATCH):
        rows = log.filter(pl.col("game").is_between(start, start + BATCH - 1)).with_columns(pl.col("game") - start)
        shown = rows.filter(usual.over("game")).with_columns(**missing)
        judged: Judged | None = tuned.judge(rules, shown) if shown.height else None
        if judged is None:
            return []
        accepted = pl.col("game").is_in(list(judged.games))
        heads, lines = _heads(rows.filter(accepted), rules)
        marks = [fingerprint(head, plays) for head, plays in zip(heads, judged.plays, strict=True)]
        tables = {name: table.cast({pl.Int64: pl.Int32}) for name, table in judged.tables.items()}
        found.append(
            Batch(heads, lines, marks, judged._replace(plays=[], tables=tables), _sheet(place, rows.filter(~accepted)))
        )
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

    return Sheet(place, lines, ",")


def renumbered(judged: Judged, places: Sequence[int | None]) -> Judged:
    """The games at new places, without those that have none."""
    kept = [at for at, place in enumerate(places) if place is not None]
    tables = judged.tables
    if len(kept) < len(places):
        closed_up = pl.col("game_id").rank("dense").cast(pl.Int32) - 1
        tables = {name: t.filter(pl.col("game_id").is_in(kept)).with_columns(closed_up) for name, t in tables.items()}
    return Judged([place for place in places if place is not None], [judged.results[at] for at in kept], [], tables)
