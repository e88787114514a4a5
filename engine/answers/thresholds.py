"""Findings that set a figure against a line, such as "more than one game in ten is drawn"."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from engine.answers.finding import FEWEST_CLEAR, Finding, Strength, examples, games_for, roughly
from engine.core.words import count, number, sentence
from engine.stats.aims import Aim, Gauge
from engine.stats.differences import chance_beyond
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import Measure, each_game
from engine.stats.source import Source

CLEAR, HINT, CALM = 0.025 / 14, 0.1, 0.05
"""How often a figure that is just on the line may be called clearly beyond it, perhaps beyond it, or harmless.

An overview has at most 14 such findings. They share half of its 5% risk, and powers and seats have the rest.
"""
_FAR_OFF = 2000


@dataclass(frozen=True)
class Concern:
    """It holds where `measure` is beyond `line`, on the side of `plain`: a level that nobody would argue with.

    `claim` says that it holds and `calm` that it does not. `among` is how many like it are looked at together.
    `rows` is SQL, with its `values`, for each game's `x` and `n`. `harmless` is the range that `calm` vouches for,
    where that is not simply the line's other side. `flattery` is how far the figure leans towards the claim merely
    because it was fitted to these games.
    """

    topic: str
    measure: Measure
    line: float
    plain: float
    claim: str
    calm: str
    page: str
    anchor: str
    weight: float
    keys: tuple[str, ...] = ()
    rows: str = ""
    values: tuple[object, ...] = ()
    among: int = 1
    harmless: Aim | None = None
    flattery: float = 0

    @property
    def aim(self) -> Aim:
        return self.harmless or (Aim(-math.inf, self.line) if self.plain > self.line else Aim(self.line, math.inf))

    def _surely(self, tally: Tally, mark: float, above: bool, risk: float) -> bool:
        return chance_beyond(self.measure, tally, mark, above, risk) <= risk

    def strength(self, tally: Tally) -> Strength:
        if tally.games < FEWEST_GAMES:
            return "none"
        above = self.plain > self.line
        mark = self.line + (self.flattery if above else -self.flattery)
        if tally.games >= FEWEST_CLEAR and self._surely(tally, mark, above, CLEAR / self.among):
            return "clear"
        return "hint" if self._surely(tally, mark, above, HINT / self.among) else "none"

    def examples(self, source: Source) -> tuple[int, ...]:
        """The games that lie furthest beyond the line."""
        sql = f"SELECT game_id, (x - n * {self.line:f}) * sign({self.plain - self.line:e}) AS shows FROM ({self.rows})"
        return examples(source, f"{sql} WHERE n > 0", *self.values) if self.rows else ()

    def ruled_out(self, tally: Tally) -> bool:
        """Whether the figure is surely on the harmless side of each line."""
        ends = self.aim.ends(self.measure)
        return tally.games >= FEWEST_CLEAR and all(self._surely(tally, end, not top, CALM) for end, top in ends)

    def more_games(self, tally: Tally, level: float) -> int:
        """About how many more it takes until a true figure of `level` is clear four times in five."""
        if self.measure.share:
            middle = min(max((level + self.line) / 2, 0.01), 0.99)
            trials = tally.effective_n if tally.games >= FEWEST_GAMES else tally.n
            spread = math.sqrt(middle * (1 - middle) * tally.games / trials)
        else:
            spread = math.sqrt(tally.variance * tally.games) if tally.games >= FEWEST_GAMES else self.line / 4
        needed = max(games_for(level - self.line, spread, CLEAR / self.among), FEWEST_CLEAR)
        return roughly(max(needed - tally.games, tally.games / 2))

    def _more_to_rule_out(self, tally: Tally) -> int | None:
        """About how many more games, if they go just as these did. None if there is no end in sight."""
        games, *sums = astuple(tally)
        more = 1
        while more < _FAR_OFF:
            if self.ruled_out(Tally(games + more, *(part * (games + more) / games for part in sums))):
                return more
            more = roughly(more + 1)
        return None

    def _told(self, tally: Tally, strength: Strength) -> tuple[str, str, float]:
        """The verdict, what it would take to know more, and the share of its weight that the finding keeps."""
        if strength == "clear":
            return sentence(self.claim), "", 1
        if strength == "hint":
            games = count(self.more_games(tally, tally.value), "more game")
            return f"It looks as if {self.claim}", f"If it is real, about {games} should show it.", 1
        if self.ruled_out(tally):
            return sentence(self.calm), "", 1
        early = f"It is too early to tell whether {self.claim}"
        if not tally.games:
            return early, "", 0.5
        if tally.games >= FEWEST_GAMES and not self.aim.off(tally.value) and (more := self._more_to_rule_out(tally)):
            rest = f"About {count(more, 'more such game')} would rule it out."
            return f"There is no sign yet that {self.claim}", rest, 0.5
        above = self.plain > self.line
        if tally.games >= FEWEST_CLEAR and self._surely(tally, self.plain, not above, CALM):
            return f"It is too close to call whether {self.claim}", "", 1
        games = count(self.more_games(tally, self.plain), "more game")
        return early, f"A true figure of {self.measure.shown(self.plain)} would take about {games} to show.", 1

    def finding(self, source: Source, tally: Tally, counts: str, aside: str = "") -> Finding:
        """`counts` is a short sentence without its full stop, and `aside` a whole one for the detail."""
        strength, shown = self.strength(tally), self.measure.shown
        verdict, outlook, kept = self._told(tally, strength)
        if tally.games >= FEWEST_GAMES and (estimate := self.measure.estimate(tally)) and estimate.low < estimate.high:
            share = f"{shown(tally.value)}, " if self.measure.share else ""
            counts += f" ({share}likely {shown(estimate.low)} to {shown(estimate.high)})"
        if tally.games and not self.measure.signed:
            counts += f"; {self.aim.said(self.measure)}"
        return Finding(
            self.topic, strength, f"{verdict}. {sentence(counts)}.", self.page, self.anchor,
            self.examples(source) if strength != "none" else (),
            self.keys, self.weight * kept, strength == "none" and not self.ruled_out(tally), f"{verdict}.",
            f"{aside} {outlook}".strip(), measure=self.measure, tally=tally, concern=self,
        )  # fmt: skip


class Aimed(NamedTuple):
    """The words for a finding about a measure that has an aim. `counted` has a `{}` for "3 of 8 games" or the mean."""

    topic: str
    too_high: str
    too_low: str
    calm: str
    counted: str
    page: str
    anchor: str
    weight: float
    lacking: str = "no game's record shows it yet"

    def finding(self, source: Source, table: str, gauge: Gauge, keys: tuple[str, ...] = (), aside: str = "") -> Finding:
        """`table` is the game's summary table."""
        measure, aim, [tally] = gauge.measure, gauge.aim, gauge.tallies
        assert aim is not None
        if gauge.certain:
            verdict = f"{sentence(self.too_high if gauge.off > 0 else self.too_low if gauge.off else self.calm)}."
            text = f"{verdict} The rules make it {gauge.shown}, as {gauge.certain.why}; {aim.said(measure)}."
            return Finding(
                self.topic, "clear" if gauge.off else "none", text, self.page, self.anchor, (), keys, self.weight,
                verdict=verdict, certain=True, measure=measure, tally=tally,
            )  # fmt: skip
        ends = aim.ends(measure)
        line, above = min(ends, key=lambda end: (abs(tally.value - end[0]), not end[1]), default=(aim.high, True))
        if not tally.games and ends:
            line, above = ends[-1]
        step = (0.15 if line >= 0.1 else 0.07) if measure.share else max(line / 5, 1)
        plain = min(line + step, (1 + line) / 2 + 1e-9) if measure.share else line + step
        concern = Concern(
            self.topic, measure, line, plain if above else max(line - step, line / 2),
            self.too_high if above else self.too_low, self.calm, self.page, self.anchor,
            self.weight if above or aim.own else self.weight / 2, keys, each_game(measure, table),
            among=max(len(ends), 1), harmless=aim,
        )  # fmt: skip
        if not tally.games:
            return concern.finding(source, tally, self.lacking, aside)
        if measure.share:
            return concern.finding(source, tally, self.counted.format(out_of(tally, measure.unit)), aside)
        counts = f"{count(tally.games, 'game')} {self.counted.format(measure.shown(tally.value))}"
        return concern.finding(source, tally, counts, aside)


def out_of(tally: Tally, unit: str) -> str:
    return f"{number(tally.x)} of {count(round(tally.n), unit)}"


def tallies_by(source: Source, rows: str, *values: object) -> dict[str, Tally]:
    """A tally for each `name`, from SQL that gives a game's `x` and `n` for it."""
    found = source.query(f"SELECT name, {Tally.sql()} FROM ({rows}) GROUP BY name", *values)
    return {row["name"]: Tally.of(row) for row in found.iter_rows(named=True)}


def standing_out(alike: Sequence[Finding]) -> list[Finding]:
    """Of findings that ask the same of several things, worst first: those that stand out, or else just one."""
    loud = [finding for finding in alike if finding.strength != "none"]
    return loud or [finding for finding in alike if finding.too_early][:1] or list(alike[:1])
