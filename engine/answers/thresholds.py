"""Findings that set a figure against a line, such as "more than one game in ten is drawn"."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from engine.answers.findings import FEWEST_CLEAR, Finding, Strength, examples, games_for, roughly
from engine.core.words import count, number, percent, sentence
from engine.stats.differences import interval
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

CLEAR, HINT = 0.005, 0.1
"""How often a figure that is just on the line may be found beyond it."""
MOST_GAMES = 2000
"""Findings that read every bid, wave or hand use the latest so many games."""


@dataclass(frozen=True)
class Concern:
    """It holds where `measure` is beyond `line`, on the side of `plain`: a level that nobody would argue with.

    `claim` says that it holds and `calm` that it does not. `among` is how many like it are looked at together.
    `shows` is SQL for its example games, as `examples` takes it.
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
    shows: str = ""
    values: tuple[object, ...] = ()
    among: int = 1

    def strength(self, tally: Tally) -> Strength:
        if tally.games < FEWEST_GAMES:
            return "none"
        if tally.games >= FEWEST_CLEAR and self._past(self._ends(tally, CLEAR / self.among)[0], self.line):
            return "clear"
        return "hint" if self._past(self._ends(tally, HINT / self.among)[0], self.line) else "none"

    def ruled_out(self, tally: Tally) -> bool:
        return not self._past(tally.value, self.line) and self._not_plain(tally)

    def _not_plain(self, tally: Tally) -> bool:
        return tally.games >= FEWEST_CLEAR and not self._past(self._ends(tally, 0.025)[1], self.plain)

    def _ends(self, tally: Tally, tail: float) -> tuple[float, float]:
        """The harmless end of the interval, then the other."""
        _, low, high = interval(self.measure, tally, tail)
        return (low, high) if self.plain > self.line else (high, low)

    def _past(self, value: float, mark: float) -> bool:
        return value > mark if self.plain > self.line else value < mark

    def more_games(self, tally: Tally, level: float) -> int:
        """About how many more it takes until a true figure of `level` is clear four times in five."""
        if self.measure.share:
            middle = (level + self.line) / 2
            trials = tally.effective_n if tally.games >= FEWEST_GAMES else tally.n
            spread = math.sqrt(middle * (1 - middle) * tally.games / trials)
        else:
            spread = math.sqrt(tally.variance * tally.games) if tally.games >= FEWEST_GAMES else self.line / 4
        needed = max(games_for(level - self.line, spread, CLEAR / self.among), FEWEST_CLEAR)
        return roughly(max(needed - tally.games, tally.games / 2))

    def _more_to_rule_out(self, tally: Tally) -> int:
        """About how many more games, if they go just as these did."""
        games, *sums = astuple(tally)
        more = 1
        while more < MOST_GAMES:
            if self.ruled_out(Tally(games + more, *(part * (games + more) / games for part in sums))):
                break
            more = roughly(more + 1)
        return more

    def finding(self, source: Source, tally: Tally, counts: str, aside: str = "") -> Finding:
        """`counts` is a sentence without its full stop, and `aside` a whole one to follow it."""
        strength, shown = self.strength(tally), self.measure.shown
        too_early = strength == "none" and not self.ruled_out(tally)
        if tally.games >= FEWEST_GAMES and (estimate := self.measure.estimate(tally)) and estimate.low < estimate.high:
            share = f"{shown(tally.value)}; " if self.measure.share else ""
            counts += f" ({share}likely {shown(estimate.low)} to {shown(estimate.high)})"
        parts, weight = [f"{sentence(counts)}.", aside], self.weight
        if strength == "clear":
            verdict = sentence(self.claim)
        elif strength == "hint":
            verdict = f"It looks as if {self.claim}"
            more = count(self.more_games(tally, tally.value), "more game")
            parts.append(f"If it is real, about {more} should show it.")
        elif too_early and self._not_plain(tally):
            verdict = f"It is too close to call whether {self.claim}"
        elif too_early and tally.games >= FEWEST_GAMES and not self._past(tally.value, self.line):
            verdict, weight = f"There is no sign yet that {self.claim}", weight / 2
            more = count(self._more_to_rule_out(tally), "more such game")
            parts.append(f"About {more} would rule out a large problem.")
        elif too_early:
            verdict = f"It is too early to tell whether {self.claim}"
            if tally.games:
                more = count(self.more_games(tally, self.plain), "more game")
                parts.append(f"A true figure of {shown(self.plain)} would take about {more} to show.")
            else:
                weight /= 2
        elif self._past(self._ends(tally, 0.025)[1], self.line):
            verdict = f"So far, {self.calm}"
        else:
            verdict = sentence(self.calm)
        games = examples(source, self.shows, *self.values) if self.shows and strength != "none" else ()
        text = " ".join(filter(None, (f"{verdict}.", *parts)))
        return Finding(self.topic, strength, text, self.page, self.anchor, games, self.keys, weight, too_early)


def out_of(tally: Tally, unit: str) -> str:
    return f"{number(tally.x)} of {count(round(tally.n), unit)}"


def flagged(line: float, side: str = "above") -> str:
    return f"It counts as a problem {side} {percent(line)}."


class Latest(NamedTuple):
    """The latest chosen games. `test` is a condition on `game_id`, and `said` ends a sentence about them."""

    test: str
    said: str


def latest(source: Source, most: int = MOST_GAMES) -> Latest:
    """The lowest id is spelled out, so that DuckDB skips the older rows unread."""
    ids = source.query(f"SELECT game_id FROM chosen ORDER BY game_id DESC LIMIT {most + 1:d}")["game_id"]
    lowest, highest = (ids[:most][-1], ids[0]) if len(ids) else (0, 0)
    test = f"game_id BETWEEN {lowest:d} AND {highest:d} AND game_id IN (SELECT game_id FROM chosen)"
    return Latest(test, f" in the latest {most:,} games" if len(ids) > most else "")


def tallies_by(source: Source, rows: str, *values: object) -> dict[str, Tally]:
    """A tally for each `name`, from SQL that gives a game's `x` and `n` for it."""
    found = source.query(f"SELECT name, {Tally.sql()} FROM ({rows}) GROUP BY name", *values)
    return {row["name"]: Tally.of(row) for row in found.iter_rows(named=True)}


def standing_out(alike: Sequence[Finding]) -> list[Finding]:
    """Of findings that ask the same of several things, worst first: those that stand out, or else just one."""
    loud = [finding for finding in alike if finding.strength != "none"]
    return loud or [finding for finding in alike if finding.too_early][:1] or list(alike[:1])
