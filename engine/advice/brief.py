"""All that advice needs from the database, and what the designer asks of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.advice.problems import Evidence, misses
from engine.advice.readings import gauges_of
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.games.adjusting import Adjustments
from engine.games.register import game_of
from engine.lab.table_bot import TableCrowd, table_crowd, why_no_table
from engine.review.overview import aimed_measures
from engine.review.overview.ranked_findings import findings
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import wordings
from engine.stats.aims import Aim
from engine.store import rule_sets
from engine.store.selection import Filter, Selection


class Brief(NamedTuple):
    """With `only`, just those aims are pursued. `asides` say why a finding is no reason for a change."""

    rules: Rules
    book: Catalogue
    people: Evidence
    table: TableCrowd | None
    no_table: str
    only: Mapping[str, Aim] | None
    locked: Collection[str]
    seed: int
    asides: Sequence[str]


def adjustments_of(rules: Rules) -> Adjustments[Rules]:
    if (part := game_of(rules).adjustments) is None:
        raise FacedownError(f"Bots test the advice, and they cannot play {rules.name}: it has no referee.")
    return part


def held(rules: Rules, locked: Collection[str]) -> set[str]:
    """The locked keys, all others that spell the same things, and those that are set on the same cards."""
    keys = set(locked).union(*(alike for alike in adjustments_of(rules).ONE_THING if set(alike) & set(locked)))
    return keys | {key for key, wording in wordings(rules).items() if wording.edited_with in keys}


def brief_for(
    con: Connection, rules: Rules, only: Mapping[str, Aim] | None = None, locked: Collection[str] = (), seed: int = 1
) -> Brief:
    adjustments_of(rules)
    for kind, names, known in (
        ("measure", only or (), aimed_measures.measures_of(rules)),
        ("key", locked, rules.whole()),
    ):
        for name in (name for name in names if name not in known):
            hint = did_you_mean(name, known) or f" Choose {listed(known, 'or')}."
            raise FacedownError(f"{rules.name} has no {kind} called {quoted(name)}.{hint}")
    own = {key: (aim.low, aim.high) for key, aim in (only or {}).items()}
    judged_by = rules.noted(rules.notes._replace(aims={**rules.notes.aims, **own}))
    source = Selection(con, Filter(judged_by, who="people"))
    gauges, raised, asides = aimed_measures.from_games(source, every=True), [], []
    played = any(gauge.games for gauge in gauges.values())
    for at, finding in enumerate(
        one for one in (findings(source) if played else ()) if one.searchable and one.strength != "none"
    ):
        if not finding.measure or (at and finding.strength != "clear"):
            continue
        gauges = gauges_of([finding]) | gauges
        raised.append((gauge := gauges[finding.measure.key]).measure.key)
        if gauge.aim and not only and not misses(gauge.aim, gauge, rules.seats):
            asides.append(f"{finding.verdict} At {gauge.shown}, that is too near Facedown's line to change a game for.")
    table = table_crowd(con, rules)
    no_table, locked = "" if table else why_no_table(con, rules), held(rules, (*locked, *rules.notes.keep))
    return Brief(rules, rule_sets.catalogue(con), Evidence(gauges, raised), table, no_table, only, locked, seed, asides)
