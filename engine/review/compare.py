"""Did my change help? Two sets of games side by side, each difference with its interval and a verdict."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.answers.fairness import powers_of
from engine.answers.findings import FEWEST_CLEAR, Strength, games_for, roughly
from engine.core.rules import Rules
from engine.core.words import count, listed, signed
from engine.games.register import game_of
from engine.review.playtests import ASPECTS
from engine.stats import rates
from engine.stats.differences import difference
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.measures import Measure, tally_measures
from engine.stats.source import Source
from engine.store.selection import Filter, Selection

RISK = 0.05
"""How often two sets of like games may show any clear difference. It is shared among the measures."""
_RATINGS = {name: rates.mean(f"{name.capitalize()}, from 1 to 5", "rating")._replace(better=1) for name in ASPECTS}


class Side(NamedTuple):
    rules: Rules
    games: int
    with_bots: int
    players: frozenset[str]
    tallies: Mapping[Measure, Tally]


class ComparedMeasure(NamedTuple):
    """One measure. `change` is B less A, or None where a side has too few games for a verdict.

    `barred` names a side whose rules never let it happen. There is then nothing to estimate.
    """

    measure: Measure
    a: Tally
    b: Tally
    change: Estimate | None
    strength: Strength
    barred: str = ""

    @property
    def gain(self) -> str:
        """Whether B is better or worse, where a difference shows and any designer would agree."""
        if self.strength == "none" or not self.measure.better:
            return ""
        return "better" if self.measure.better * (self.b.value - self.a.value) > 0 else "worse"

    def shown(self, change: float) -> str:
        """A change in a share is in percentage points."""
        return signed(100 * change, 0 if abs(change) >= 0.01 else 1) if self.measure.share else signed(change)

    @property
    def same(self) -> bool:
        return self.change is not None and abs(self.change.low) + abs(self.change.high) < 1e-9

    @property
    def verdict(self) -> str:
        if self.barred:
            return f"Cannot happen under {self.barred}'s rules"
        if self.change is None:
            return "Too few games for a verdict"
        if self.same:
            return "The same in every game"
        way = "higher" if self.change.value > 0 else "lower"
        return {"clear": f"Clearly {way} in B", "hint": f"Perhaps {way} in B"}.get(self.strength, "No difference shows")

    @property
    def detail(self) -> str:
        if self.barred or self.same:
            return ""
        if self.change is None:
            return f"It takes at least {FEWEST_GAMES} games on each side."
        value, low, high = map(self.shown, self.change)
        return f"{value}{' percentage points' if self.measure.share else ''}; likely {low} to {high}"


class Comparison(NamedTuple):
    """`shared` games passed both filters. They stay with the side that holds nothing else, or else with neither."""

    a: Side
    b: Side
    shared: int
    shared_with: str
    rows: Sequence[ComparedMeasure]


def described(chosen: Filter) -> str:
    """What narrows a filter, apart from its rule set: "playtest Friday and games with Red or Blue"."""
    parts = (
        chosen.playtests and f"playtest {listed(chosen.playtests, 'or')}",
        chosen.players and f"games with {listed(chosen.players, 'or')}",
        chosen.since and f"games from {chosen.since}",
        chosen.until and f"games until {chosen.until}",
        {"people": "games between people", "bots": "games with bots"}.get(chosen.who),
    )
    return listed(filter(None, parts))


def rated(source: Source) -> dict[Measure, Tally]:
    """What the players thought. Those at one table sway each other, so here too the game is the unit."""
    sums = [(f"sum({name})", f"count({name})") for name in _RATINGS]
    found = rates.several(source, "ratings SEMI JOIN chosen USING (game_id)", *sums)
    return dict(zip(_RATINGS.values(), found, strict=True))


def _power_leads(source: Source) -> dict[Measure, Tally]:
    """Margins show a change in a power's strength sooner than wins do."""
    powers = powers_of(source.rules)
    if not powers:
        return {}
    found = source.query(f"SELECT power, {Tally.sql('lead', '1')} FROM chosen_seats GROUP BY power")
    tallies = {row["power"]: Tally.of(row) for row in found.iter_rows(named=True)}
    return {rates.mean(f"Lead with {power}", "game", signed=True): tallies.get(power, Tally()) for power in powers}


def _measures(a: Rules, b: Rules) -> list[Measure]:
    """Of two different games, only what means the same in both."""
    ours, theirs = game_of(a).measures(a), game_of(b).measures(b)
    if a.design == b.design:
        longer, shorter = sorted((ours, theirs), key=len, reverse=True)
        return list(dict.fromkeys([*longer, *shorter]))
    return [measure for measure in ours if measure in theirs and measure.key != "margin"]


def _ids(chosen: Filter) -> tuple[str, list[object]]:
    test, values = chosen.sql()
    return f"SELECT game_id FROM games WHERE left_out IS NULL AND {test}", values


def _side(con: Connection, chosen: Filter, measures: Sequence[Measure], without: Filter | None) -> Side:
    source = Selection(con, chosen)
    if without:
        others, values = _ids(without)
        con.execute(f"DELETE FROM chosen WHERE game_id IN ({others})", values)
    found = tally_measures(source, game_of(source.rules).summary_table, measures)
    [(games, with_bots)] = source.query("SELECT count(*), count(*) FILTER (with_bots) FROM chosen").rows()
    seated = (
        "SELECT name FROM players WHERE player_id IN (SELECT player_id FROM seats SEMI JOIN chosen USING (game_id))"
    )
    tallies = {measure: found[measure.key] for measure in measures} | _power_leads(source) | rated(source)
    return Side(source.rules, games, with_bots, frozenset(source.query(seated)["name"]), tallies)


def judged(
    a: Mapping[Measure, Tally], b: Mapping[Measure, Tally], rules: Sequence[Rules] = ()
) -> list[ComparedMeasure]:
    """Each measure that both sides have: what is clear first, then the hints. `rules` are A's and B's."""
    measures = [measure for measure in a if a[measure].games and b.get(measure, Tally()).games]
    own = [game_of(one).measures(one) for one in rules]
    rows = [
        ComparedMeasure(measure, a[measure], b[measure], None, "none", "B" if measure in own[0] else "A")
        for measure in measures
        if own and (measure in own[0]) != (measure in own[1])
    ]
    measures = [measure for measure in measures if all(row.measure != measure for row in rows)]
    for measure in measures:
        ours, theirs = a[measure], b[measure]
        change = difference(measure, ours, theirs)
        strength: Strength = "hint" if _apart(change) else "none"
        strict = difference(measure, ours, theirs, RISK / 2 / len(measures))
        if _apart(strict) and min(ours.games, theirs.games) >= FEWEST_CLEAR:
            strength = "clear"
        rows.append(ComparedMeasure(measure, ours, theirs, change, strength))
    return sorted(rows, key=lambda row: ("clear", "hint", "none").index(row.strength))


def _apart(change: Estimate | None) -> bool:
    return change is not None and (change.low > 1e-9 or change.high < -1e-9)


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
    measures = _measures(a.rules, b.rules)
    side_a = _side(con, a, measures, b if shared and shared_with != "A" else None)
    side_b = _side(con, b, measures, a if shared and shared_with != "B" else None)
    return Comparison(side_a, side_b, shared, shared_with, judged(side_a.tallies, side_b.tallies, (a.rules, b.rules)))


def _moved(row: ComparedMeasure) -> str:
    label, shown = row.measure.label, row.measure.shown
    way = "rose" if row.b.value > row.a.value else "fell"
    return f"“{label.partition(', from')[0]}” {way} from {shown(row.a.value)} to {shown(row.b.value)}"


def answer(comparison: Comparison) -> str:
    a, b, shared, _, rows = comparison
    if not (a.games and b.games):
        if shared:
            return "Both sides hold the very same games. Choose another rule set, playtest or player for one of them."
        return f"{'B' if a.games else 'A'} has no games. Choose others for it, or import or play some first."
    sizes = f"{count(a.games, 'game')} in A and {b.games:,} in B"
    if not any(row.change for row in rows):
        return f"With {sizes} there are counts, but no verdict. That takes at least {FEWEST_GAMES} on each side."
    clear, hints = ([row for row in rows if row.strength == strength] for strength in ("clear", "hint"))
    if clear:
        more = f", with {count(len(clear) - 3, 'more clear change')} below" if len(clear) > 3 else ""
        gains = listed(f"for the {gain}" for gain in sorted({row.gain for row in clear} - {""}))
        changed = f"Something clearly changed, {gains}" if gains else "Something clearly changed"
        return f"{changed}. From A to B, {listed(map(_moved, clear[:3]))}{more}."
    if hints:
        return (
            f"Nothing has clearly changed. From A to B, {listed(map(_moved, hints[:3]))}, but among so many "
            f"measures that could be luck. If it is real, about {_enough(hints[0], len(rows)):,} games on each side "
            "should show it."
        )
    return f"No difference shows, with {sizes}. Any change is too small for these games to reveal."


def _enough(row: ComparedMeasure, measures: int) -> int:
    assert row.change is not None
    error, games = (row.change.high - row.change.low) / 4, 2 / (1 / row.a.games + 1 / row.b.games)
    growth = max(games_for(row.change.value, error, RISK / 2 / measures), 1.5)
    return roughly(max(games * growth, FEWEST_CLEAR))


def cautions(comparison: Comparison) -> list[str]:
    """What else could explain a difference, and which games were left out."""
    a, b, shared, shared_with, _ = comparison
    notes = []
    if not (a.games and b.games):
        return []
    if shared:
        where = f"count in {shared_with} only" if shared_with else "are left out of both"
        notes.append(f"Games that fit both sides {where}: there {'is' if shared == 1 else 'are'} {shared:,}.")
    if a.with_bots or b.with_bots:
        notes.append(
            f"Bots played in {a.with_bots:,} of {count(a.games, 'game')} in A and {b.with_bots:,} of {b.games:,} in "
            "B, so the figures partly describe the bots."
        )
    if a.rules.signature != b.rules.signature:
        same_people = "Practice" if a.players == b.players else "The players differ too, and that or practice"
        notes.append(f"{same_people} may explain a difference as well as the rules do.")
    if a.rules.design != b.rules.design:
        notes.append("These are two different games, so only the measures that both have are shown.")
    return notes


def changed_keys(a: Rules, b: Rules) -> list[tuple[str, str, str]]:
    """Each key that differs, with its value on each side as a rule-set file spells it."""
    if a.design != b.design:
        return [("game", game_of(a).title, game_of(b).title)]
    ours, theirs = a.settings(), b.settings()

    def spelled(value: object) -> str:
        return "not set" if value is None else json.dumps(value, ensure_ascii=False)

    keys = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
    return [(key, spelled(ours.get(key)), spelled(theirs.get(key))) for key in keys]


def only_in(rules: Rules, other: Rules) -> list[str]:
    """The rules, in plain words, that the other rule set of the same game lacks."""
    if rules.design != other.design:
        return []
    theirs = {clause.text for clause in game_of(other).explain(other)}
    return [clause.text for clause in game_of(rules).explain(rules) if clause.text not in theirs]
