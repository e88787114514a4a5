"""A rule set's versions: what changed, why, the forecast, and what people's games then showed."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.review.compare.verdicts import did_it_work
from engine.review.overview.aimed_measures import from_games, measures_of
from engine.rulesets.catalogue import Catalogue, is_built_in
from engine.rulesets.differences import differences
from engine.stats.aims import Gauge
from engine.stats.measures import Measure
from engine.store import listing
from engine.store.selection import Filter, Selection

_MOST_MEASURES = 4


class Shift(NamedTuple):
    """One measure. `before` and `after` are from people's games, and None where those give nothing."""

    measure: Measure
    forecast: Forecast | None
    before: Gauge | None
    after: Gauge | None

    @property
    def foretold(self) -> str:
        return " → ".join(map(self.measure.shown, self.forecast[:2])) if self.forecast else ""

    @property
    def foretold_how(self) -> str:
        return "; ".join(filter(None, ("simulated", likely(self.measure, self.forecast)))) if self.forecast else ""


def likely(measure: Measure, forecast: Forecast) -> str:
    low, high = measure.shown(forecast.low), measure.shown(forecast.high)
    return f"likely {low} to {high}" if low != high else ""


class Revision(NamedTuple):
    """`games` counts those between people. `verdict` says whether the change worked, once there are some."""

    rules: Rules
    parent: Rules | None
    changes: list[str]
    games: int
    shifts: list[Shift]
    verdict: str


def changed_from(book: Catalogue, rules: Rules) -> Rules | None:
    """A built-in rule set is a game of its own, not a change to try."""
    return None if is_built_in(rules) else book.parent(rules)


def family(book: Catalogue, rules: Rules) -> list[Rules]:
    """Those that it came from and those made from it, the newest first."""

    def line(one: Rules) -> list[Rules]:
        found = book.lineage(one)
        return found[: next((at for at, old in enumerate(found) if is_built_in(old)), len(found)) + 1]

    later = [one for one in book.rule_sets.values() if rules in line(one)[1:]]
    return [*reversed(later), *line(rules)]


def _played(con: Connection, rules: Rules) -> tuple[int, dict[str, Gauge]]:
    chosen = Filter(rules, who="people")
    games = listing.census(con, chosen).games
    gauges = from_games(Selection(con, chosen)) if games else {}
    return games, {key: gauge for key, gauge in gauges.items() if gauge.value is not None}


def _telling(rules: Rules) -> list[str]:
    """The measures in the order in which a designer wants them: watched, foretold to move, aimed at, the rest."""
    notes, measures = rules.notes, measures_of(rules)
    moved = [
        key
        for key, (before, after, low, high) in notes.forecast.items()
        if key in measures
        and abs(after - before) > high - low
        and len({*map(measures[key].shown, (before, after))}) > 1
    ]
    return [key for key in dict.fromkeys((notes.watch, *moved, *notes.aims)) if key in measures] or list(measures)


def revision(con: Connection, book: Catalogue, rules: Rules) -> Revision:
    parent, (games, after) = changed_from(book, rules), _played(con, rules)
    if parent is None:
        return Revision(rules, None, [], games, [], "")
    before, measures = _played(con, parent)[1], measures_of(rules)
    shifts = (
        Shift(measures[key], rules.notes.forecast.get(key), before.get(key), after.get(key)) for key in _telling(rules)
    )
    return Revision(
        rules,
        parent,
        [one.text for one in differences(parent, rules)],
        games,
        [shift for shift in shifts if any(shift[1:])][:_MOST_MEASURES],
        did_it_work(con, parent, rules) if games else "",
    )
