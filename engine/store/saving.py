"""Writing games: their events, and the facts derived from them."""

import json
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import blake2b
from itertools import count

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.facts import Judged
from engine.core.record import Moment, Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.store import rule_sets
from engine.store.fact_rows import Rows, add_facts
from engine.store.names import Names
from engine.store.tables import column, insert, insert_frame, next_id, now


def add_games(
    con: Connection,
    records: Sequence[Record],
    import_id: int | None = None,
    fingerprints: Sequence[str] = (),
    judged: Judged | None = None,
) -> list[int]:
    """Store games, and return their ids. It does not look for ones that are already there.

    The steps and facts of the records that `judged.games` points to are taken from `judged`.
    """
    fingerprints = fingerprints or [fingerprint(record) for record in records]
    first_id, names = next_id(con, "games", "game_id"), Names(con)
    kept = {rules: rule_sets.keep(con, rules)[0] for rules in dict.fromkeys(record.rules for record in records)}
    with ThreadPoolExecutor(1) as beside:
        # DuckDB takes the large tables while Python makes the rows of the small ones, which needs no connection.
        large = beside.submit(_add_judged, con, judged, first_id) if judged else None
        rows = _rows(records, first_id, import_id, fingerprints, kept, names, judged)
    if large:
        large.result()
    names.save(con)
    for table, table_rows in rows.items():
        insert(con, table, table_rows)
    return list(range(first_id, first_id + len(records)))


def _add_judged(con: Connection, judged: Judged, first_id: int) -> None:
    ids = pl.Series("game_id", judged.games, pl.Int32) + first_id
    for table, frame in judged.tables.items():
        insert_frame(con, table, frame.with_columns(ids.gather(frame["game_id"])))


def _rows(
    records: Sequence[Record],
    first_id: int,
    import_id: int | None,
    fingerprints: Sequence[str],
    kept: Mapping[Rules, int],
    names: Names,
    judged: Judged | None,
) -> Rows:
    rows: Rows = defaultdict(list)
    results = dict(zip(judged.games, judged.results, strict=True)) if judged else {}
    for game_id, record in enumerate(records, first_id):
        _add_events(rows, game_id, record)
        result = results.get(game_id - first_id) or (record.outcome(), game_of(record.rules).facts(record))
        derived, seats = add_facts(rows, game_id, record.rules, *result)
        rows["games"].append((
            game_id, record.uid or uuid.uuid4().hex, fingerprints[game_id - first_id], record.label, kept[record.rules],
            names.playtest(record.session, record.date), import_id, record.origin, record.date, record.minutes,
            any(player.bot for player in record.players), record.stated is not None, record.slip, now(),
            record.left_out, None, None, *derived[:-1], record.version, derived.together,
        ))  # fmt: skip
        stated = record.stated.scores if record.stated else None
        for seat, player_id in enumerate(names.players([player.name for player in record.players])):
            stated_score = str(stated[seat]) if stated else None
            rows["seats"].append((game_id, seat, player_id, record.players[seat].bot, stated_score, *seats[seat]))
        rows["notes"] += [(game_id, *note) for note in record.notes]
        rows["ratings"] += [(game_id, *rating) for rating in record.ratings]
    return rows


def _add_events(rows: Rows, game_id: int, record: Record) -> None:
    events, marks, seconds = rows["events"], record.marks, record.seconds
    for index, (kind, round_, turn, values) in enumerate(record.steps):
        for seat, value in values.items():
            mark = took = None
            if marks or seconds:
                moment = Moment(kind, round_, turn, seat)
                mark, took = marks.get(moment), seconds.get(moment)
            events.append((game_id, index, kind, round_, turn, seat, None if value is None else str(value), mark, took))


def add_played(con: Connection, record: Record) -> int:
    """Store a game that no sheet has labelled, under a number that no other game of its playtest has."""
    playtest = Names(con).known_playtest(record.session, record.date)
    taken = set(column(con, "SELECT label FROM games WHERE playtest_id = ?", playtest))
    label = next(label for label in map(str, count(next_id(con, "games", "game_id"))) if label not in taken)
    return add_games(con, [replace(record, label=label)])[0]


def delete_games(con: Connection, game_ids: Sequence[int]) -> None:
    """Deleting only marks."""
    con.execute(
        "UPDATE games SET deleted_at = ? WHERE deleted_at IS NULL AND game_id IN (SELECT unnest(?))",
        [now(), list(game_ids)],
    )


def fingerprint(record: Record) -> str:
    """The mark that a game is stored with. The ledger knows earlier releases' games by it, so it never changes."""
    rules, stated = record.rules, record.stated
    names = [player.name.casefold() for player in record.players]
    game = json.dumps([record.label, record.session, str(record.date), rules.first_name, sorted(names)])
    plays = [str(values[seat]) for _, _, _, values in record.steps for seat in sorted(values)]
    result = stated and [[str(score) for score in stated.scores or ()], stated.winners]
    return blake2b(json.dumps([game, rules.signature, names, plays, result]).encode(), digest_size=16).hexdigest()
