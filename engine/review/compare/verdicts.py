"""Did a change work? A comparison in words, and beforehand, what a playtest could show."""

import math
from collections.abc import Mapping

from duckdb import DuckDBPyConnection as Connection

from engine.answers.finding import FEWEST_CLEAR, games_for, roughly
from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.core.words import count, listed, number, sentence
from engine.review.compare.comparison import RISK, WATCHED_TAIL, ComparedMeasure, Comparison, compare, watched
from engine.review.overview import aimed_measures
from engine.stats.aims import SKILL, Gap, Gauge
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import Measure
from engine.store.selection import Filter

_MOST_NAMED = 2


def _name(measure: Measure) -> str:
    return f"“{measure.label.partition(', from')[0]}”"


def _moved(row: ComparedMeasure) -> str:
    if row.a.value is None:
        return f"{_name(row.measure)} is {row.b.shown}"
    if row.a.shown == row.b.shown:
        return f"{_name(row.measure)} stayed at {row.b.shown}"
    return f"{_name(row.measure)} {'rose' if row.moved > 0 else 'fell'} from {row.a.shown} to {row.b.shown}"


def _by_the_rules(row: ComparedMeasure) -> str:
    if row.b.certain:
        return f"{_moved(row)}, as {row.b.certain.why}"
    return f"{_moved(row)}, which the old rules did not allow"


def _enough(row: ComparedMeasure, size: float, tail: float) -> str:
    """The games on each side that would make a true change of this size clear."""
    assert row.change is not None
    error, games = (row.change.high - row.change.low) / 4, 2 / (1 / row.a.games + 1 / row.b.games)
    return f"about {roughly(max(games * max(games_for(size, error, tail), 1.5), FEWEST_CLEAR)):,} games on each side"


def _about_the_watched(row: ComparedMeasure) -> str:
    measure, forecast = row.measure, row.forecast
    foretold = f" (forecast: {measure.shown(forecast.after)})" if forecast else ""
    if row.strength == "certain" or row.b.certain:
        word = {"better": "Yes", "worse": "No"}.get(row.gain, "No" if row.strength == "none" else "It is settled")
        return f"{word}, by the rules: {_by_the_rules(row)}."
    if row.b.value is None or row.a.value is None:
        return f"It cannot be told: {'B' if row.b.value is None else 'A'}'s games do not record {_name(measure)}."
    moved = f"{_moved(row)}{foretold}"
    if row.change is None:
        return f"It is too early to tell: {moved}, in very few games."
    if row.strength == "clear":
        word = {"better": "Yes", "worse": "No"}.get(row.gain, "It clearly moved")
        missed = f" That is not enough yet: {row.b.aim.said(measure)}." if row.b.aim and row.b.off else ""
        return f"{word}: {moved}.{missed if row.gain == 'better' else ''}"
    if row.strength == "hint":
        word = {"better": "Perhaps", "worse": "Perhaps not"}.get(row.gain, "Perhaps it moved")
        return f"{word}: {moved}, but that could still be luck."
    expected = forecast.after - forecast.before if forecast else 0
    if row.same or (expected and not row.change.low <= expected <= row.change.high):
        return f"{'Not as forecast' if expected else 'No'}: {moved}."
    takes = f" The forecast change takes {_enough(row, expected, WATCHED_TAIL)} to show." if expected else ""
    return f"It is too early to tell: {moved}, which luck could give.{takes}"


def _about_the_rest(comparison: Comparison) -> str:
    rows = [row for row in comparison.rows if not row.watched]
    certain, clear, hints = ([row for row in rows if row.strength == sure] for sure in ("certain", "clear", "hint"))
    certain = [row for row in certain if row.measure.key in aimed_measures.KEYS] or certain
    first, said = len(rows) == len(comparison.rows), []
    if certain and (first or certain[0].measure.key in aimed_measures.KEYS):
        lead = "By the rules" if first else "Also by the rules"
        said.append(f"{lead}, {'; '.join(map(_by_the_rules, certain[:_MOST_NAMED]))}.")
    if clear:
        gains = listed(f"for the {gain}" for gain in sorted({row.gain for row in clear} - {""}))
        more = [f"{len(clear) - _MOST_NAMED} more below"] if clear[_MOST_NAMED:] else []
        what = "Something" if first and not said else "Something else"
        moves = listed([*map(_moved, clear[:_MOST_NAMED]), *more])
        said.append(f"{what} clearly changed{f', {gains}' if gains else ''}: {moves}.")
    if said or not first:
        return " ".join(said)
    sizes = f"{count(comparison.a.games, 'game')} in A and {comparison.b.games:,} in B"
    if not any(row.change for row in rows):
        return f"With {sizes} there are counts, but no verdict. That takes at least {FEWEST_GAMES} on each side."
    if hints:
        enough = _enough(hints[0], hints[0].moved, RISK / 2 / len(rows))
        moves = listed(map(_moved, hints[:_MOST_NAMED]))
        return f"Nothing has clearly changed. {moves}, which could be luck: {enough} would tell."
    return f"No difference shows, with {sizes}. Any change is too small for these games to reveal."


def answer(comparison: Comparison) -> str:
    """The watched measure first, then what follows from the rules, then what the games show."""
    a, b, shared, _, rows = comparison
    if not (a.games and b.games):
        if shared:
            return "Both sides hold the very same games. Choose another rule set, version or playtest for one of them."
        if a.games and a.rules.signature != b.rules.signature:
            return f"It is too early to tell. B, {b.rules.name}, has no games yet: import or play some."
        return f"{'B' if a.games else 'A'} has no games. Choose others for it, or import or play some first."
    first = _about_the_watched(rows[0]) if rows and rows[0].watched else ""
    if watched(a.rules, b.rules) == SKILL.key:
        first = f"People's games cannot show {_name(SKILL)}: only the Lab's bots can."
    return f"{first} {_about_the_rest(comparison)}".strip()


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
    if a.rules.signature != b.rules.signature and any(row.strength in ("clear", "hint") for row in comparison.rows):
        same_people = "Practice" if a.players == b.players else "The players differ too, and that or practice"
        notes.append(f"{same_people} may explain a difference as well as the rules do.")
    if a.rules.design != b.rules.design:
        notes.append("These are two different games, so only the measures that both have are shown.")
    return notes


def did_it_work(con: Connection, parent: Rules, rules: Rules) -> str:
    """From people's games alone."""
    comparison = compare(con, Filter(parent, who="people"), Filter(rules, who="people"))
    for side in (comparison.b, comparison.a):
        if not side.games:
            return f"People have not played {side.rules.name} yet."
    return answer(comparison)


def _swing(rules: Rules, measure: Measure, value: float, seen: Gauge | None) -> float:
    """The variance of one game's figure. Without games to go by, a game's turns are taken to count as half as many."""
    tally = seen.tallies[0] if seen and seen.games >= FEWEST_GAMES else None
    if isinstance(measure, Gap):
        return 1.5
    if not measure.share:
        return tally.variance * tally.games if tally else (value / 4) ** 2
    turns = aimed_measures.certainties(rules).get("turns")
    guess = 1 if measure.unit == "game" else turns.value / 2 if turns else 2
    return max(value * (1 - value), 0.01) / (tally.effective_n / tally.games if tally and tally.x else guess)


def _can_show(rules: Rules, measure: Measure, forecast: Forecast, seen: Gauge | None, games: int) -> str:
    change = f"{_name(measure)} going from {measure.shown(forecast.before)} to {measure.shown(forecast.after)}"
    if measure.shown(forecast.before) == measure.shown(forecast.after):
        return f"{_name(measure)} is forecast to stay at {measure.shown(forecast.after)}, so expect no change."
    before, after = (_swing(rules, measure, value, seen) for value in forecast[:2])
    size, played = forecast.after - forecast.before, seen.games if seen and seen.games else games
    error = math.sqrt(before / played + after / games)
    if games_for(size, error, WATCHED_TAIL) <= 1 and min(games, played) >= FEWEST_CLEAR:
        return f"{count(games, 'game')} can show {change}, as forecast."
    needed = roughly(max(games_for(size, math.sqrt(before + after), WATCHED_TAIL), FEWEST_CLEAR, games + 1))
    return f"{count(games, 'game')} cannot prove {change}: that takes about {needed:,} of each version."


def before_playtest(
    rules: Rules, parent: Rules | None, games: int = 6, seen: Mapping[str, Gauge] | None = None
) -> list[str]:
    """What so many games can and cannot show, and what to watch for. `seen` is what the parent's games gave."""
    measures, notes, certain = aimed_measures.measures_of(rules), rules.notes, aimed_measures.certainties(rules)
    settled = aimed_measures.certainties(parent) if parent else certain
    said = [
        f"{_name(one.measure)} will be {one.measure.shown(one.value)}, as {one.why}. That needs no playtest."
        for key, one in certain.items()
        if key in measures and (key == notes.watch or key not in settled or settled[key].value != one.value)
    ]
    if notes.watch == SKILL.key:
        said.append(f"No playtest can show {_name(SKILL)}: only the Lab's bots can.")
    elif (measure := measures.get(notes.watch)) and notes.watch not in certain:
        if forecast := notes.forecast.get(notes.watch):
            said.append(_can_show(rules, measure, forecast, (seen or {}).get(notes.watch), games))
        said.append(f"Watch {_name(measure)}: {measure.meaning}.")
    others = [
        f"{_name(measure)} ({measure.shown(forecast.before)} to {measure.shown(forecast.after)})"
        for key, forecast in notes.forecast.items()
        if (measure := measures.get(key)) and key not in (notes.watch, SKILL.key, *certain)
        if abs(forecast.after - forecast.before) >= (0.05 if measure.share else forecast.before / 10)
    ]
    if others:
        said.append(f"Look out for {listed(others[:3])}, also forecast to move.")
    slow = {"power_gap": "a favoured power", "seat_gap": "a favoured seat", "draws": "a modest change in draws"}
    if games < 30 and (hidden := [text for key, text in slow.items() if key in measures and key not in certain]):
        said.append(f"{sentence(number(games))} games are too few to show {listed(hidden, 'or')}.")
    return [
        *said,
        "Any playtest shows whether the rules are understood and enjoyed: note minutes, ratings and questions.",
    ]
