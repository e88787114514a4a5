"""A tested change, in the table's words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w

from engine.advice.scoring import Yardstick
from engine.advice.search import Candidate
from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.core.words import listed
from engine.lab.forecasting import Crowd, Gauges
from engine.review.overview.aimed_measures import measures_of
from engine.rulesets.differences import Reprint, differences, reprint
from engine.stats.measures import Measure

_NOTICED = 0.05
"""A share that moves by this much is mentioned, and a mean that moves by twice this part of itself."""


class Trial(NamedTuple):
    """What one kind of player made of a change."""

    crowd: Crowd
    yardstick: Yardstick
    gauges: Gauges


class Change(NamedTuple):
    """`rules` carry why, what to watch and the forecast. `meets` says whether the forecast meets every missed aim."""

    rules: Rules
    keys: Mapping[str, Any]
    lines: Sequence[str]
    meets: bool
    cost: str
    checked: str
    cards: Reprint

    @property
    def text(self) -> str:
        return " ".join(f"{line}." for line in self.lines)

    @property
    def measures(self) -> Mapping[str, Forecast]:
        return self.rules.notes.forecast

    def toml(self, parent: str | None) -> str:
        """With no `parent` that the catalogue knows, a file that stands alone."""
        if parent is None:
            return self.rules.to_toml()
        notes = self.rules.notes._replace(aims={}).as_keys()
        return tomli_w.dumps({"name": self.rules.bare_name, "extends": parent, **notes, **self.keys})


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def _forecast(trial: Trial) -> dict[str, Forecast]:
    was, now = map(trial.yardstick.values, (trial.yardstick.before, trial.gauges))
    found = {}
    for key in (key for key in now if key in was):
        gauge, scale = trial.gauges["turns" if key == "minutes" else key], trial.yardstick.scales.get(key, 1)
        ends = [now[key]] * 2 if gauge.certain or not gauge.estimate else [end * scale for end in gauge.estimate[1:]]
        top = 1 if gauge.measure.share else float("inf")
        found[key] = Forecast(
            *(min(one, top) for one in (was[key], now[key], min(*ends, now[key]), max(*ends, now[key])))
        )
    return found


def _moves(measure: Measure, forecast: Forecast) -> str:
    way = "up" if forecast.after > forecast.before else "down"
    return f"{lower(measure.label)} {way} from {measure.shown(forecast.before)} to {measure.shown(forecast.after)}"


def _cost(trial: Trial, forecast: Mapping[str, Forecast], measures: Mapping[str, Measure]) -> str:
    harms, moved = trial.yardstick.harms(trial.gauges), []
    for key, (before, after, *_) in forecast.items():
        measure = measures[key]
        noticed = abs(after - before) >= (_NOTICED if measure.share else 2 * _NOTICED * before)
        worse = measure.better * (after - before) <= 0 and (measure.better or not measure.share or after > before)
        if key in harms or (key not in trial.yardstick.pursued and noticed and worse):
            moved.append(_moves(measure, forecast[key]))
    return f"Side effects: {listed(moved)}." if moved else "No side effect showed."


def _checked(trials: Sequence[Trial], measures: Mapping[str, Measure]) -> str:
    first, *others = trials
    met = set(first.yardstick.pursued) - set(first.yardstick.unmet(first.gauges))
    agree, sentences = [], []
    for crowd, yardstick, gauges in others:
        now, aims = yardstick.values(gauges), yardstick.pursued
        unmet = (key for key in yardstick.unmet(gauges) if key in met)
        if short := [
            key for key in unmet if measures[key].shown(now[key]) not in map(measures[key].shown, aims[key][:2])
        ]:
            figures = listed(f"{lower(measures[key].label)} at {measures[key].shown(now[key])}" for key in short)
            sentences.append(f"With {crowd.said} it leaves {figures}.")
        elif yardstick.merit(gauges).miss > yardstick.merit(yardstick.before).miss:
            sentences.append(f"With {crowd.said} it does not help.")
        else:
            agree.append(crowd.bot)
    return " ".join([*[f"It held with {listed(agree)} bots too."] * bool(agree), *sentences])


def worded(base: Rules, candidate: Candidate, trials: Sequence[Trial], name: str, first: Sequence[str]) -> Change:
    """The first trial is the one that is shown. `first` are the missed measures, the most important first."""
    trial, measures = trials[0], measures_of(base)
    forecast, aims = _forecast(trial), trial.yardstick.pursued
    known = [key for key in first if key in forecast]
    mended = [
        key for key in known if abs(aims[key].off(forecast[key].after)) < 0.7 * abs(aims[key].off(forecast[key].before))
    ]
    mended = mended or known
    why = f"To bring {listed(_moves(measures[key], forecast[key]) for key in mended)}, by the forecast."
    rules = candidate.rules.replaced({"name": name})
    notes = base.handed_down()._replace(why=why, watch=mended[0], forecast=forecast)
    return Change(
        rules=rules.noted(notes),
        keys=candidate.keys,
        lines=[difference.text for difference in differences(base, rules)],
        meets=not trial.yardstick.unmet(trial.gauges),
        cost=_cost(trial, forecast, measures),
        checked=_checked(trials, measures),
        cards=reprint(base, rules),
    )
