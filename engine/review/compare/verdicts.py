"""Did a change work? A comparison in words, and beforehand, what a playtest could show."""

from duckdb import DuckDBPyConnection as Connection

from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.core.words import count, listed, number, sentence
from engine.review.compare.comparison import ComparedMeasure, Comparison, compare, watched
from engine.review.compare.visitors import ByVisitor
from engine.review.overview import aimed_measures
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import REGISTER, Measure
from engine.stats.movement import LIKELY, games_to_show, roughly
from engine.store.selection import Filter

_MOST_NAMED = 2
_BOTS = ("bots", "learner")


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


def games_for_forecast(measure: Measure, forecast: Forecast) -> int:
    """On each side. It goes by the rules alone, so that the kit, advice and Compare give one number."""
    return roughly(games_to_show(measure, forecast.before, forecast.after))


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
    takes = ""
    if (
        forecast
        and not isinstance(measure, ByVisitor)
        and measure.shown(forecast.before) != measure.shown(forecast.after)
    ):
        needed = games_for_forecast(measure, forecast)
        takes = f" The forecast change takes about {needed:,} games of each version to show"
        takes += ", four times in five." if needed <= min(row.a.games, row.b.games) else "."
    return f"It is too early to tell: {moved}, which luck could give.{takes}"


def _about_the_rest(comparison: Comparison) -> str:
    rows = [row for row in comparison.rows if not row.watched]
    certain, clear, hints = ([row for row in rows if row.strength == sure] for sure in ("certain", "clear", "hint"))
    certain = [row for row in certain if row.measure.key in REGISTER] or certain
    first, said = len(rows) == len(comparison.rows), []
    if certain and (first or certain[0].measure.key in REGISTER):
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
    sizes = f"{comparison.a.size} in A and {comparison.b.size} in B"
    if comparison.paired:
        sizes = f"{comparison.b.size} who played both"
    if not any(row.change for row in rows):
        return f"With {sizes} there are counts, but no verdict. That takes at least {FEWEST_GAMES} on each side."
    if hints:
        top = hints[0]
        needed = games_to_show(top.measure, top.a.value or 0, top.b.value or 0, top.a.tallies[0], LIKELY / len(rows))
        enough = f"about {roughly(max(needed, 1.5 * min(top.a.games, top.b.games))):,} games on each side"
        enough = "more visitors" if comparison.paired else enough
        moves = listed(map(_moved, hints[:_MOST_NAMED]))
        return f"Nothing has clearly changed. {moves}, which could be luck: {enough} would tell."
    return f"No difference shows, with {sizes}. Any change is too small for these games to reveal."


def answer(comparison: Comparison) -> str:
    """The watched measure first, then what follows from the rules, then what the games show."""
    a, b, shared, _, rows, _ = comparison
    if not (a.games and b.games):
        if shared:
            return "Both sides hold the very same games. Choose another rule set, version or playtest for one of them."
        name, side = ("B", b) if a.games else ("A", a)
        if side.narrowed:
            return f"No games pass the filters of {name}. Widen them under “Narrow {name}”."
        return f"It is too early to tell. {name}, {side.rules.name}, has no games yet: import or play some."
    first = _about_the_watched(rows[0]) if rows and rows[0].watched else ""
    if (measure := REGISTER.get(watched(a.rules, b.rules))) and measure.given_by in _BOTS:
        first = f"People's games cannot show {_name(measure)}: only the Lab's bots can."
    return f"{first} {_about_the_rest(comparison)}".strip()


def cautions(comparison: Comparison) -> list[str]:
    """What else could explain a difference, and which games were left out."""
    a, b, shared, shared_with, _, paired = comparison
    notes = []
    if not (a.games and b.games):
        return []
    if shared:
        where = f"count in {shared_with} only" if shared_with else "are left out of both"
        notes.append(f"Games that fit both sides {where}: there {'is' if shared == 1 else 'are'} {shared:,}.")
    if paired:
        notes.append(
            f"Only the {b.size} who played both are counted, each against themselves and each with the same weight. "
            "To compare the games at your own table, narrow both sides to people only."
        )
    if paired and b.with_bots:
        notes.append("They played a bot, so results and ties partly describe the bot.")
    elif a.with_bots or b.with_bots:
        notes.append(
            f"Bots played in {a.with_bots:,} of {count(a.games, 'game')} in A and {b.with_bots:,} of {b.games:,} in "
            "B, so the figures partly describe the bots."
        )
    if a.rules.signature != b.rules.signature and any(row.strength in ("clear", "hint") for row in comparison.rows):
        same_people = "Practice" if paired or a.players == b.players else "The players differ too, and that or practice"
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


def _can_show(measure: Measure, forecast: Forecast, games: int) -> str:
    before, after = map(measure.shown, forecast[:2])
    if before == after:
        return f"{_name(measure)} is forecast to stay at {after}, so expect no change."
    change, needed = f"{_name(measure)} going from {before} to {after}", games_for_forecast(measure, forecast)
    if needed <= games:
        return f"{count(games, 'game')} of each version can show {change}, as forecast."
    return f"{count(games, 'game')} cannot prove {change}: that takes about {needed:,} games of each version."


def before_playtest(rules: Rules, parent: Rules | None, games: int = 6) -> list[str]:
    """What so many games can and cannot show, and what to watch for."""
    measures, notes, earlier = (
        aimed_measures.measures_of(rules),
        rules.notes,
        aimed_measures.measures_of(parent or rules),
    )
    unsure = {key: one for key, one in measures.items() if not one.certain and one.given_by not in _BOTS}
    said = [
        f"{_name(one)} will be {one.shown(one.certain.value)}, as {one.certain.why}. That needs no playtest."
        for key, one in sorted(measures.items(), key=lambda pair: pair[0] != notes.watch)
        if one.certain and (key == notes.watch or key not in earlier or earlier[key].certain != one.certain)
    ]
    if measure := unsure.get(notes.watch):
        if forecast := notes.forecast.get(notes.watch):
            said.append(_can_show(measure, forecast, games))
        said.append(f"Watch {_name(measure)}: {measure.meaning}.")
    elif (measure := measures.get(notes.watch)) and not measure.certain:
        said.append(f"No playtest can show {_name(measure)}: only the Lab's bots can.")
    others = [
        f"{_name(measure)} ({measure.shown(forecast.before)} to {measure.shown(forecast.after)})"
        for key, forecast in notes.forecast.items()
        if (measure := unsure.get(key)) and key != notes.watch
        if abs(forecast.after - forecast.before) >= (0.05 if measure.share else forecast.before / 10)
    ]
    if others:
        said.append(f"Look out for {listed(others[:3])}, also forecast to move.")
    slow = {"power_gap": "a favoured power", "seat_gap": "a favoured seat", "draws": "a modest change in draws"}
    if games < 30 and (hidden := [text for key, text in slow.items() if key in unsure and key != notes.watch]):
        said.append(f"{sentence(number(games))} games are too few to show {listed(hidden, 'or')}.")
    return [
        *said,
        "Any playtest shows whether the rules are understood and enjoyed: note minutes, ratings and questions.",
    ]
