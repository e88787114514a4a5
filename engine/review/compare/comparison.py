"""Did my change help? Two sets of games side by side, each difference with its interval and a verdict."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.answers.fairness import powers_in
from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.core.words import count, signed
from engine.review.compare import visitors
from engine.review.overview import aimed_measures
from engine.review.players.opinions import RATINGS
from engine.stats import rates
from engine.stats.aims import Gauge
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import REGISTER, Gap, Measure
from engine.stats.movement import LIKELY, WATCHED, Move, Person, did_it_move, did_it_move_for
from engine.stats.source import Source
from engine.store.selection import Filter, Selection

Sureness = Literal["certain", "clear", "hint", "none"]


class Side(NamedTuple):
    """Where only `visitors` are counted, `people` has each one's figure for each measure."""

    rules: Rules
    games: int
    with_bots: int
    players: frozenset[str]
    gauges: Mapping[str, Gauge]
    narrowed: bool = False
    """Whether the rule set has games that are not on this side."""
    visitors: int = 0
    people: Mapping[str, Mapping[int, Person]] = {}

    @property
    def size(self) -> str:
        return count(self.visitors, "visitor") if self.visitors else count(self.games, "game")


class ComparedMeasure(NamedTuple):
    """One measure. `change` is B less A, or None where a side has too few games, or the rules settle it.

    It is `watched` if B's change was meant to move it.
    """

    a: Gauge
    b: Gauge
    change: Estimate | None
    strength: Sureness
    watched: bool = False
    forecast: Forecast | None = None

    @property
    def measure(self) -> Measure:
        return self.b.measure

    @property
    def moved(self) -> float:
        if self.change:
            return self.change.value
        return 0 if self.a.value is None or self.b.value is None else self.b.value - self.a.value

    @property
    def gain(self) -> str:
        """Whether B is better or worse: nearer to the aim, or else as any designer or the forecast would have it."""
        if self.strength == "none" or self.a.value is None or self.b.value is None:
            return ""
        aim, wanted = self.b.aim, self.measure.better
        nearer = abs(aim.off(self.a.value)) - abs(aim.off(self.b.value)) if aim else 0
        intended = self.forecast.after - self.forecast.before if self.watched and self.forecast else 0
        way = nearer or (wanted or intended) * self.moved
        return "better" if way > 0 else "worse" if way < 0 else ""

    @property
    def main(self) -> bool:
        """Whether it is shown unasked."""
        aimed = self.b.aim is not None and not (self.a.certain and self.b.certain)
        return self.watched or aimed or self.strength != "none" or self.measure.key == "fun"

    def shown(self, change: float) -> str:
        """A change in a share is in percentage points."""
        return signed(100 * change, 0 if abs(change) >= 0.01 else 1) if self.measure.share else signed(change)

    @property
    def same(self) -> bool:
        return self.change is not None and abs(self.change.low) + abs(self.change.high) < 1e-9

    @property
    def verdict(self) -> str:
        way = "higher" if self.moved > 0 else "lower"
        if self.strength == "certain":
            return f"{way.capitalize()}, by the rules" if self.moved else "Settled by the rules"
        if self.a.certain and self.b.certain:
            return "The same, by the rules"
        if self.a.certain:
            return "No longer settled by the rules"
        if self.change is None:
            return "Too few games"
        if self.same:
            return "The same in every game"
        return {"clear": f"Clearly {way}", "hint": f"Perhaps {way}"}.get(self.strength, "No difference shows")

    @property
    def detail(self) -> str:
        if self.change is None or self.same:
            return ""
        value, low, high = map(self.shown, self.change)
        return f"{value}{' points' if self.measure.share else ''}; likely {low} to {high}"


class Comparison(NamedTuple):
    """`shared` games passed both filters. They stay with the side that holds nothing else, or else with neither."""

    a: Side
    b: Side
    shared: int
    shared_with: str
    rows: Sequence[ComparedMeasure]
    paired: bool = False


def lead_with(power: str) -> Measure:
    return rates.mean(f"Lead with {power}", "game", signed=True)


def _power_leads(source: Source) -> dict[Measure, Tally]:
    """Margins show a change in a power's strength sooner than wins do."""
    powers = powers_in(source)
    if not powers:
        return {}
    found = source.query(f"SELECT power, {Tally.sql('lead', '1')} FROM chosen_seats GROUP BY power")
    tallies = {row["power"]: Tally.of(row) for row in found.iter_rows(named=True)}
    return {lead_with(power): tallies.get(power, Tally()) for power in powers}


def _keys(a: Rules, b: Rules) -> set[str] | None:
    """Of two different games, the few measures that mean the same in both."""
    if a.design == b.design:
        return None
    return {"draws", "turns", "minutes", "lead_changes", "comebacks", *RATINGS}


def watched(a: Rules, b: Rules) -> str:
    """The measure that B's rules were meant to move, if A's differ from them."""
    return b.notes.watch if a.design == b.design and a.signature != b.signature else ""


def _ids(chosen: Filter) -> tuple[str, list[object]]:
    test, values = chosen.sql()
    return f"SELECT game_id FROM games WHERE left_out IS NULL AND {test}", values


def side_of(source: Source, other: Rules, guests: frozenset[int] = frozenset()) -> Side:
    """A gap between powers or seats is too coarse to compare, unless it is watched or the rules settle it."""
    rules, keys, theirs = source.rules, _keys(source.rules, other), aimed_measures.measures_of(other)

    def wanted(key: str, gauge: Gauge) -> bool:
        settled = gauge.certain or (key in theirs and theirs[key].certain)
        return (
            bool(settled) or not isinstance(gauge.measure, Gap) or key in (watched(rules, other), watched(other, rules))
        )

    gauges = aimed_measures.from_games(source, every=True)
    gauges |= {one.key: Gauge.of(one, tally) for one, tally in _power_leads(source).items()}
    gauges |= {key: Gauge.of(one, one.tally(source)) for key, one in RATINGS.items()}
    gauges = {key: gauge for key, gauge in gauges.items() if wanted(key, gauge) and (keys is None or key in keys)}
    [(games, with_bots)] = source.query("SELECT count(*), count(*) FILTER (with_bots) FROM chosen").rows()
    seated = (
        "SELECT name FROM players WHERE player_id IN (SELECT player_id FROM seats SEMI JOIN chosen USING (game_id))"
    )
    stored = "SELECT count(*) FROM games JOIN rule_sets USING (rule_set_id) WHERE name = ? AND deleted_at IS NULL"
    narrowed = source.query(stored, rules.name).item() > games
    side = Side(rules, games, with_bots, frozenset(source.query(seated)["name"]), gauges, narrowed)
    if not (guests := guests or visitors.everybody(source)):
        return side
    counted = {key: one for key, one in gauges.items() if one.measure.table and one.measure.x}
    people = {key: visitors.each(source, one.measure, guests) for key, one in counted.items()}
    gauges = {key: visitors.gauge(one, people[key]) for key, one in counted.items()} | {
        key: one for key, one in gauges.items() if one.certain
    }
    return side._replace(gauges=gauges, visitors=len(guests), people=people)


def judged(a: Side, b: Side, paired: bool = False) -> list[ComparedMeasure]:
    """Each measure that both sides have: the watched one, then what is certain, clear or a hint."""
    watch = watched(a.rules, b.rules)
    pairs = {
        key: (a.gauges[key], after)
        for key, after in b.gauges.items()
        if key in a.gauges and (None not in (a.gauges[key].value, after.value) or key == watch)
    }
    tested = sum(not (before.certain or after.certain) for before, after in pairs.values())
    tail = (LIKELY - WATCHED * (watch in pairs)) / max(tested, 1)
    # A forecast is of the change from the parent, and says nothing of any other.
    forecast = b.rules.notes.forecast if b.rules.notes.parent == a.rules.name else {}

    def move(key: str, before: Gauge, after: Gauge) -> Move:
        risk = WATCHED if key == watch else tail
        if not paired or before.certain or after.certain:
            return did_it_move(before, after, risk)
        both = [(person, b.people[key][who]) for who, person in a.people[key].items() if who in b.people[key]]
        return did_it_move_for(after.measure, both, risk)

    rows = [ComparedMeasure(*pair, *move(key, *pair), key == watch, forecast.get(key)) for key, pair in pairs.items()]
    order = ("certain", "clear", "hint", "none")
    return sorted(rows, key=lambda row: (not row.watched, order.index(row.strength), row.measure.key not in REGISTER))


def compare(con: Connection, a: Filter, b: Filter) -> Comparison:
    if a.rules is None or b.rules is None:
        raise ValueError("Each side needs its rule set.")
    (ours, our_values), (theirs, their_values) = _ids(a), _ids(b)
    [(in_a, in_b, shared)] = con.execute(
        f"SELECT count(a.game_id), count(b.game_id), count(a.game_id + b.game_id) FROM ({ours}) a "
        f"FULL JOIN ({theirs}) b ON a.game_id = b.game_id",
        [*our_values, *their_values],
    ).fetchall()
    shared_with = "" if in_a == in_b else "A" if shared == in_a else "B" if shared == in_b else ""
    guests = visitors.on_both_sides(con, a, b)
    side_a = side_of(Selection(con, a, b if shared and shared_with != "A" else None), b.rules, guests)
    side_b = side_of(Selection(con, b, a if shared and shared_with != "B" else None), a.rules, guests)
    rows = judged(side_a, side_b, bool(guests)) if side_a.games and side_b.games else []
    return Comparison(side_a, side_b, shared, shared_with, rows, bool(guests))
