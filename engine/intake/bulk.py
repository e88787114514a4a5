"""The quick way in for a large, spotless standard log, such as a program writes.

It stores just what the ordinary way would. A file with anything to remark on, skip over or refuse goes that way.
"""

import codecs
import datetime as dt
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import NamedTuple

import polars as pl

from engine.core.errors import RulesError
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
from engine.sheets.vocabulary import DITTOS
from engine.store.fingerprints import fingerprint
from engine.store.remarks import LONGEST_NAME

LEAST_BYTES = 300_000
BATCH = 10_000

_KEY = ("game", "session", "date")
_TEXTS = (*_KEY, "player", "bot")
_SPOTLESS = r"^[\p{L}\p{N}]( ?[\p{L}\p{N}_.#-])*$"


class Batch(NamedTuple):
    """`heads` are the games without their steps, which are in `judged`."""

    heads: list[Record]
    fingerprints: list[str]
    judged: Judged


def header(content: bytes) -> list[str]:
    return content[:200].removeprefix(codecs.BOM_UTF8).partition(b"\n")[0].rstrip(b"\r").decode("latin-1").split(",")


def batches(content: bytes, book: Rulebook, choices: Choices) -> tuple[list[Batch], bool] | None:
    """The whole file judged, and whether its rule set is only the first that fits; None if it is not spotless."""
    plain = not (choices.encoding or choices.meanings or choices.fixes) and b'"' not in content
    log = _log(content) if plain and LEAST_BYTES <= len(content) <= limits.MOST_BYTES else None
    if log is None:
        return None
    names = log["rules"].unique().to_list()
    try:
        given = named_rules(names[0], book, choices) if names[0] else choices.rules
    except RulesError:
        return None
    for rules in ([given] if given else built_in().values()) if len(names) == 1 else ():
        if find_spec(f"{game_of(rules).package}.bulk") and (found := list(_judged(log, rules))) and found[-1]:
            return [batch for batch in found if batch], not given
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
    log = log.with_columns(pl.lit(None, pl.String).alias(name) for name in (*_TEXTS, "rules") if name not in log)
    if not 0 < log.height <= limits.MOST_ROWS or not all(_is_spotless(log[name].unique()) for name in _TEXTS):
        return None
    row = pl.int_range(pl.len())
    log = log.with_columns(label="game", game=pl.struct(_KEY).rle_id().cast(pl.Int64), row=row)
    log = log.with_columns(seat=pl.col("row").min().over("game", "player"))
    log = log.with_columns(seat=pl.col("seat").rank("dense").over("game") - 1).drop("row")
    games = log["game"][-1] + 1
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


def _judged(log: pl.DataFrame, rules: Rules) -> Iterator[Batch | None]:
    """Ends with None at the first batch that is not accepted."""
    game = game_of(rules)
    tuned = game.part("bulk")
    if not set(log.columns) <= {*_TEXTS, "rules", "label", "seat", *tuned.COLUMNS}:
        return
    missing = {name: pl.lit("1" if name == "round" else None, pl.String) for name in tuned.COLUMNS if name not in log}
    for start in range(0, log["game"][-1] + 1, BATCH):
        rows = log.filter(pl.col("game").is_between(start, start + BATCH - 1))
        rows = rows.with_columns(pl.col("game") - start, **missing)
        judged: Judged | None = tuned.judge(rules, rows)
        if judged is None:
            yield None
            return
        heads = _heads(rows, rules)
        tables = {name: table.cast({pl.Int64: pl.Int32}) for name, table in judged.tables.items()}
        yield Batch(
            heads,
            [fingerprint(*both) for both in zip(heads, judged.plays, strict=True)],
            Judged(judged.results, [], tables),
        )


def _heads(rows: pl.DataFrame, rules: Rules) -> list[Record]:
    seated = rows.unique(["game", "seat"], keep="first", maintain_order=True)
    games = seated.group_by("game", maintain_order=True).agg(
        pl.col("label", "session", "date").first(), "player", "bot"
    )
    start = game_of(rules).start(rules)
    return [
        Record(label, tuple(map(Player, names, bots)), (), start, session, day and dt.date.fromisoformat(day))
        for _, label, session, day, names, bots in games.iter_rows()
    ]


def without(batch: Batch, known: Sequence[bool]) -> Batch:
    """The batch less the games that are stored already, with the others counted from 0 again."""
    kept = [at for at, is_known in enumerate(known) if not is_known]
    if len(kept) == len(known):
        return batch
    renumbered = pl.col("game_id").rank("dense").cast(pl.Int64) - 1
    tables = {
        name: table.filter(pl.col("game_id").is_in(kept)).with_columns(renumbered)
        for name, table in batch.judged.tables.items()
    }
    judged = Judged([batch.judged.results[at] for at in kept], [], tables)
    return Batch([batch.heads[at] for at in kept], [batch.fingerprints[at] for at in kept], judged)
