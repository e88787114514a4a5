"""A tested change, in the table's words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w

from engine.advice.readings import HABIT, Masters
from engine.advice.scoring import Yardstick
from engine.advice.search import Candidate
from engine.core.rule_set_notes import MOST_LETTERS, Forecast
from engine.core.rules import Rules
from engine.core.words import listed
from engine.lab.experiment import least_change, lower
from engine.lab.forecasting import Crowd, Gauges
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import Reprint, differences, reprint
from engine.stats.measures import DEPTH, MINUTES, REGISTER, TURNS, Measure
from engine.stats.movement import LIKELY, did_it_move

_HOW_MANY = ("One change", "Two changes", "Three changes")


class Trial(NamedTuple):
    """What one kind of player made of a change."""

    crowd: Crowd
    yardstick: Yardstick
    gauges: Gauges

    def measure(self, key: str) -> Measure:
        return MINUTES if key == MINUTES.key else self.yardstick.before[key].measure

    @property
    def forecast(self) -> dict[str, Forecast]:
        found = {}
        for key, (was, now) in self.yardstick.pairs(self.gauges).items():
            gauge, scale = self.gauges[TURNS.key if key == MINUTES.key else key], self.yardstick.scales.get(key, 1)
            ends = [now] if gauge.certain or not gauge.estimate else [now, *(end * scale for end in gauge.estimate)]
            top = 1 if gauge.measure.share else float("inf")
            found[key] = Forecast(*(min(one, top) for one in (was, now, min(ends), max(ends))))
        return found

    @property
    def moved(self) -> list[str]:
        """The measures that clearly move. Masters learn each rule set differently, so theirs must go further."""
        found, pairs = [], self.yardstick.pairs(self.gauges)
        for key, (was, now) in pairs.items():
            if key.startswith(HABIT) and max(was, now) < self.yardstick.even:
                continue
            at, measure = TURNS.key if key == MINUTES.key else key, self.measure(key)
            before, after = self.yardstick.before[at], self.gauges[at]
            least = least_change(measure, was, now) * (1 + isinstance(self.crowd, Masters))
            clear = did_it_move(before, after, LIKELY / len(pairs)).strength in ("clear", "certain")
            found += [key] if clear and abs(now - was) >= least and measure.shown(was) != measure.shown(now) else []
        return found

    def told(self, key: str) -> str:
        measure, (before, after, *_) = self.measure(key), self.forecast[key]
        if measure.shown(before) == measure.shown(after):
            return f"“{lower(measure.label)}” to the same {measure.shown(before)}"
        way = "up" if after > before else "down"
        return f"“{lower(measure.label)}” {way} from {measure.shown(before)} to {measure.shown(after)}"


class Change(NamedTuple):
    """`rules` carry why, what to watch and the forecast. It is meant to mend `aimed`, and does mend `mended`."""

    rules: Rules
    keys: Mapping[str, Any]
    what: str
    caveat: str
    trial: Trial
    aimed: Sequence[str]
    mended: Sequence[str]
    worst: str
    moves: Mapping[str, Sequence[str]]
    checked: str
    cards: Reprint

    @property
    def text(self) -> str:
        return self.what + self.caveat

    @property
    def shallow(self) -> bool:
        return self.trial.yardstick.shallow(self.trial.gauges)

    @property
    def cost(self) -> str:
        rest = (f"With {crowd}, it also takes {listed(moves)}." for crowd, moves in self.moves.items())
        return " ".join([self.worst, *rest])

    def toml(self, book: Catalogue, parent: Rules) -> str:
        """With a `parent` that is not stored, a file that stands alone."""
        if book.rule_sets.get(parent.name) != parent:
            return self.rules.to_toml()
        notes = {key: said for key, said in self.rules.notes.as_keys().items() if key in ("why", "watch")}
        return tomli_w.dumps({"name": self.rules.bare_name, "extends": book.pinned(parent), **notes, **self.keys})


def _costs(trials: Sequence[Trial]) -> tuple[str, dict[str, list[str]]]:
    """The worst cost, and for each kind of player all else that moves."""
    moved = [(trial, key) for trial in trials for key in trial.moved]
    worst, most = None, 0.0
    for trial, key in moved:
        if (harm := trial.yardstick.harms(trial.gauges).get(key, 0)) > most:
            worst, most = (trial, key), harm
    rest: dict[str, list[str]] = {}
    for trial in trials:
        said = {*trials[0].yardstick.pursued} if trial is trials[0] else set()
        keys = [key for one, key in moved if one is trial and key not in said and (trial, key) != worst]
        rest |= {trial.crowd.said: [*map(trial.told, keys)]} if keys else {}
    if worst is None:
        return "Nothing that was measured gets clearly worse.", rest
    trial, key = worst
    whose = "" if trial is trials[0] or key == DEPTH.key or key.startswith(HABIT) else ", once the game is mastered"
    return f"Its worst cost: {trial.told(key)}{whose}.", rest


def _checked(trials: Sequence[Trial]) -> str:
    """A kind of bot vouches for a change only where it was asked, and met the aims."""
    first, *others = trials
    aims = {key: aim for key, aim in first.yardstick.pursued.items() if not aim.off(first.forecast[key].after)}
    agree, sentences = [], []
    for trial in others:
        now = {key: one.after for key, one in trial.forecast.items() if key in aims}
        shown = {key: trial.measure(key).shown for key in now}
        short = [
            key for key in now if aims[key].off(now[key]) and shown[key](now[key]) not in map(shown[key], aims[key][:2])
        ]
        if short:
            figures = listed(f"{lower(trial.measure(key).label)} at {shown[key](now[key])}" for key in short)
            sentences.append(f"With {trial.crowd.said} it leaves {figures}.")
        elif now:
            agree.append(trial.crowd.said)
    return " ".join([*[f"The aim is also met with {listed(agree)}."] * bool(agree), *sentences])


def worded(base: Rules, candidate: Candidate, trials: Sequence[Trial], name: str) -> Change:
    """The first trial is the one that is shown."""
    trial, rules = trials[0], candidate.rules.replaced({"name": name})
    forecast, yardstick = trial.forecast, trial.yardstick
    aimed = [key for key in yardstick.pursued if key in forecast]
    mended = [
        key
        for key in (*aimed, *yardstick.hoped)
        if key in forecast and not yardstick.aims[key].off(forecast[key].after)
    ]
    worst, moves = _costs([one for one in trials if one is trial or isinstance(one.crowd, Masters)])
    why = f"To bring {listed(map(trial.told, aimed))}, by the forecast. {worst}"
    watch = next((key for key in (*aimed, *mended) if key in REGISTER), "")
    kept = {key: one for key, one in forecast.items() if key in REGISTER}
    lines = "; ".join(lower(difference.text) for difference in differences(base, rules))
    flaws = [candidate.awkward, yardstick.shallow(trial.gauges) and f"takes {trial.told(DEPTH.key)}"]
    awkward = f" That {listed(filter(None, flaws))}, but nothing else meets your aim." if any(flaws) else ""
    return Change(
        rules=rules.noted(base.handed_down()._replace(why=why[:MOST_LETTERS], watch=watch, forecast=kept)),
        keys=candidate.keys,
        what=f"{_HOW_MANY[len(candidate.keys) - 1]}: {lines}.",
        caveat=awkward,
        trial=trial,
        aimed=aimed,
        mended=mended,
        worst=worst,
        moves=moves,
        checked=_checked(trials),
        cards=reprint(base, rules),
    )
