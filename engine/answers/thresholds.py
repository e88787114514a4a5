"""Findings that set a measure against its aim, such as "more than one game in ten is drawn".

What is said follows from what is drawn: a likely range outside the aim is a hint at least, and one within it is fine.
"""

from collections.abc import Mapping
from dataclasses import astuple, replace
from typing import NamedTuple

from engine.answers.finding import Finding, Strength, examples
from engine.core.words import count, number
from engine.stats import rates
from engine.stats.aims import Aim, Gauge, aim_for
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import Measure
from engine.stats.movement import LIKELY, fewest_games, games_to_pass, passes, roughly
from engine.stats.rates import Rows
from engine.stats.source import Source

CLEAR = LIKELY / 14
"""How often a figure that is just on the line may be called clearly beyond it.

An overview has about 14 such findings. They share half of its 5% risk, and powers and seats have the rest.
"""
_FAR_OFF = 2000


class Concern(NamedTuple):
    """A measure that has `words`, and its aim. `rows` is SQL, with its `values`, for each game's `x` and `n`.

    `subject` is the one of `among` like things that it is about. `flattery` is how far the figure leans upwards merely
    because it was fitted to these games.
    """

    measure: Measure
    aim: Aim
    rows: str = ""
    values: tuple[object, ...] = ()
    subject: str = ""
    among: int = 1
    flattery: float = 0

    def line(self, tally: Tally) -> tuple[float, bool]:
        """The end of the aim that is nearest to the figure, and whether it is the upper one."""
        ends = self.aim.ends(self.measure) or [(self.aim.high, True)]
        line, above = min(ends, key=lambda end: abs(tally.value - end[0])) if tally.games else ends[-1]
        return line + self.flattery, above

    @property
    def _tail(self) -> float:
        return CLEAR / self.among / max(len(self.aim.ends(self.measure)), 1)

    def strength(self, tally: Tally) -> Strength:
        if not passes(self.measure, tally, *self.line(tally), LIKELY):
            return "none"
        return "clear" if passes(self.measure, tally, *self.line(tally), self._tail) else "hint"

    def ruled_out(self, tally: Tally) -> bool:
        return Gauge.of(self.measure, tally, aim=self.aim).standing == "met"

    def more_games(self, tally: Tally, truth: float) -> str:
        """About how many more it takes until a true figure is clear."""
        needed = games_to_pass(self.measure, self.line(tally)[0], truth, tally, self._tail)
        return count(roughly(max(needed - tally.games, tally.games / 2)), "more game")

    def _undecided(self, tally: Tally, claim: str) -> tuple[str, str, float]:
        """The verdict, what it would take to know more, and the share of its weight that the finding keeps."""
        measure, early = self.measure, f"It is too early to tell whether {claim}"
        if not tally.games:
            return early, "", 0.5
        if tally.games >= FEWEST_GAMES and not self.aim.off(tally.value):
            games, *sums = astuple(tally)
            needed = fewest_games(lambda n: self.ruled_out(Tally(n, *(part * n / games for part in sums))))
            if needed < _FAR_OFF:
                more = count(roughly(needed - games), "more such game")
                return f"There is no sign yet that {claim}", f"About {more} would rule it out.", 0.5
        if self.flattery > 0:
            return early, "", 1
        line, above = self.line(tally)
        step = (0.15 if line >= 0.1 else 0.07) if measure.share else max(abs(line) / 5, 1)
        plain = line + step if above else max(line - step, line / 2)
        plain = min(plain, (1 + line) / 2) if measure.share else plain
        if passes(measure, tally, plain, not above, LIKELY):
            return f"It is too close to call whether {claim}", "", 1
        takes = self.more_games(tally, plain)
        return early, f"A true figure of {measure.shown(plain)} would take about {takes} to show.", 1

    def _counts(self, tally: Tally, counted: str) -> str:
        measure = self.measure
        figure = out_of(tally, measure.unit) if measure.share else measure.shown(tally.value)
        said = counted.format(figure, games=count(tally.games, "game"), it=self.subject)
        if tally.games >= FEWEST_GAMES and (estimate := measure.estimate(tally)) and estimate.low < estimate.high:
            said += f" ({f'{measure.shown(tally.value)}, ' if measure.share else ''}likely {measure.ends(estimate)})"
        if measure.signed:
            return said
        allowed = f", but in so few games luck alone can give {measure.shown(self.line(tally)[0])}"
        return f"{said}; {self.aim.said(measure)}" + allowed * (self.flattery > 0 and self.aim.off(tally.value) > 0)

    def finding(self, source: Source, tally: Tally, *asides: str) -> Finding:
        """`asides` are whole sentences for its detail."""
        measure, words, certain = self.measure, self.measure.words, self.measure.certain
        assert words is not None
        line, above = self.line(Tally.counted(certain.value, 1) if certain else tally)
        claim, calm = (
            text.format(it=self.subject) for text in (words.too_high if above else words.too_low, words.calm)
        )
        strength = self.strength(tally)
        weight = words.weight / (1 if above or self.aim.own or not words.too_high else 2)
        base = Finding(
            words.topic, words.page, words.anchor, weight, measure.keys,
            certain=bool(certain), measure=measure, tally=tally, concern=self,
        )  # fmt: skip
        counts, asides = self._counts(tally, words.counted) if tally.games else words.lacking, (words.aside, *asides)
        if certain:
            counts = f"the rules make it {measure.shown(certain.value)}, as {certain.why}; {self.aim.said(measure)}"
            missed = self.aim.off(certain.value)
            return base.told("clear" if missed else "none", claim if missed else calm, counts, *asides)
        if strength == "none" and self.ruled_out(tally):
            return base.told("none", calm, counts, *asides)
        if strength == "none":
            verdict, outlook, kept = self._undecided(tally, claim)
            return replace(base, weight=weight * kept).told("early", verdict, counts, *asides, outlook)
        shows = f"SELECT game_id, (x - n * {line:f}) * {1 if above else -1} AS shows FROM ({self.rows}) WHERE n > 0"
        base = replace(base, games=examples(source, shows, *self.values) if self.rows else ())
        if strength == "clear":
            return base.told("clear", claim, counts, *asides)
        outlook = f"About {self.more_games(tally, tally.value)} would make sure."
        return base.told("hint", f"it looks as if {claim}", counts, *asides, outlook)


def concern(source: Source, measure: Measure, rows: str = "") -> Concern:
    """With the designer's aim, or else the measure's line. Without `rows`, the measure says how it is counted."""
    aim = aim_for(source.rules, measure)
    assert aim is not None
    return Concern(measure, aim, rows or (measure.each_game(source) if measure.table and measure.x else ""))


def judged(source: Source, measure: Measure, rows: Rows | None = None, *asides: str) -> Finding:
    """The finding of an entry in the register, or of a measure of some `rows`."""
    if rows is None:
        return concern(source, measure).finding(source, measure.tally(source))
    asked = concern(source, measure, rows.each_game(source, measure))
    return asked.finding(source, rows.tallies(source, measure)[0], *asides)


def out_of(tally: Tally, unit: str) -> str:
    return f"{number(tally.x)} of {count(round(tally.n), unit)}"


def each_of(
    source: Source, measure: Measure, rows: Rows, name: str, asides: Mapping[str, str], *values: object
) -> list[Finding]:
    """A finding for each `name` of the rows that is in `asides`, the worst first. `values` fill the rows' `?`s."""
    each, notes = rows.each_game(source, measure, name=name), rows.notes(source)
    tallies = {row["name"]: Tally.of(row) for row in rates.tallies(source, each, *values).to_dicts()}
    alike = concern(source, measure, f"FROM ({each}) WHERE name = ?")

    def worst(name: str) -> tuple[float, str]:
        _, low, high = tallies.get(name, Tally()).share()
        return -low if alike.line(Tally())[1] else high, name

    return [
        alike._replace(
            measure=measure._replace(label=measure.label.format(it=name)),
            values=(*values, name), subject=name, among=len(asides),
        ).finding(source, tallies.get(name, Tally()), asides[name], *notes)
        for name in sorted(asides, key=worst)
    ]  # fmt: skip
