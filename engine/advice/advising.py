"""Advice from start to end: the problems, a search for each, and the learner's verdict on what is found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, NamedTuple

from engine.advice import search
from engine.advice.brief import Brief, adjustments_of
from engine.advice.changes import Change, Trial, worded
from engine.advice.problems import Problem, problems
from engine.advice.readings import HABIT, Masters, Meter, habits, worths
from engine.advice.scoring import Yardstick
from engine.advice.search import Candidate, Score, Search
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import simulator_of
from engine.lab.experiment import lower
from engine.lab.forecasting import Crowd, Gauges, Slipping
from engine.lab.learning.players import why_no_learner
from engine.lab.running import Bench
from engine.lab.table_fit import TableFit, table_fit
from engine.lab.tournament import entrants
from engine.lab.watching import Watch, unwatched
from engine.review.overview.aimed_measures import aims_of, measures_of
from engine.stats.measures import DEPTH, MINUTES, SKILL, TURNS, Measure
from engine.stats.simulation import Match

MOST_CHANGES = 3
MOST_LEARNT = 5
"""The finalists that the learner has time for."""
_RANDOM = Crowd("random")
_FRESH = 1_000_003
"""Added to the seed for the games that confirm, so that the search's luck cannot repeat."""


class Advice(NamedTuple):
    """`forecast` is the `crowd`'s, of the rules as they are. `tried` counts the rule sets that were simulated."""

    brief: Brief
    crowd: Crowd
    forecast: Gauges
    problems: Sequence[Problem]
    fit: TableFit | None
    changes: Sequence[Change] = ()
    tried: int = 0
    dropped: Sequence[str] = ()
    """Why finalists were turned down."""

    @property
    def answer(self) -> str:
        if self.changes:
            return self.changes[0].text
        if not self.problems:
            return f"Nothing needs changing in {self.brief.rules.name}. Ask next which of its mechanics matter."
        missed = listed(f"“{lower(problem.measure.label)}”" for problem in self.problems[:MOST_CHANGES])
        none = f"of {count(self.tried, 'change')} helps with {missed} without harming the game."
        if self.problems[0].aim.own:
            return f"None {none} {'Unlock a rule, or widen' if self.brief.locked else 'Widen'} the aim."
        return f"Leave {self.brief.rules.name} as it is: none {none}"

    @property
    def basis(self) -> str:
        tried = f"They tried {count(self.tried, 'change')}." * bool(self.tried)
        doubts = self.fit.doubt if self.fit else self.brief.no_table, why_no_learner(self.brief.rules)
        return " ".join(filter(None, ("Forecasts come from bots, not from people.", tried, *doubts)))

    def as_json(self) -> dict[str, Any]:
        return {
            "rules": self.brief.rules.name,
            "answer": self.answer,
            "bots": (self.changes[0].trial.crowd if self.changes else self.crowd).bot,
            "basis": self.basis,
            "tried": self.tried,
            "dropped": list(self.dropped),
            "problems": [{"measure": one.measure.key, "text": one.text} for one in self.problems],
            "changes": [
                {
                    "text": change.text,
                    "keys": change.keys,
                    "toml": change.toml(self.brief.book, self.brief.rules),
                    "measures": {key: forecast._asdict() for key, forecast in change.trial.forecast.items()},
                    "bots": change.trial.crowd.bot,
                    "mends": list(change.mended),
                    "meets": all(one.measure.key in change.mended for one in self.problems),
                    "cost": change.cost,
                    "checked": change.checked,
                    "cards": str(change.cards),
                }
                for change in self.changes
            ],
        }


@dataclass(eq=False)
class _Goal:
    """Problems to mend together. The first of the `yardsticks` leads, and the `deciders` must agree with it."""

    yardsticks: Mapping[Crowd, Yardstick]
    deciders: Sequence[Crowd]
    also: Mapping[str, Measure]
    """Those of its measures that take games of their own."""
    search: Search = field(init=False)
    finalists: Iterator[Candidate] = field(init=False)
    served: int = 0

    @property
    def lead(self) -> Crowd:
        return next(iter(self.yardsticks))

    def score(self, read: Mapping[Crowd, Gauges]) -> Score:
        merits = {crowd: self.yardsticks[crowd].merit(gauges) for crowd, gauges in read.items()}
        first, yardstick = merits[self.lead], self.yardsticks[self.lead]
        left = first.miss / (yardstick.merit(yardstick.before).miss or 1)
        doubts = sum(merit.miss > 0 for crowd, merit in merits.items() if crowd in self.deciders)
        cost = (first.cost + fmean(merit.cost for merit in merits.values())) / 2
        return Score(left, cost, doubts, bool(yardstick.barred(read[self.lead])), yardstick.shallow(read[self.lead]))


def advise(brief: Brief, report: Watch = unwatched) -> Advice:
    return _Consultation(brief, report).advice()


class _Consultation:
    def __init__(self, brief: Brief, report: Watch) -> None:
        self.brief, self.rules, self.report = brief, brief.rules, report
        self.part, self.at = adjustments_of(brief.rules), (0.0, "Forecasting the rules as they are")
        self.plain = [*map(Crowd, self.part.judges(brief.rules)), Slipping("table")]
        compiled = simulator_of(self.rules).has_kernel(_RANDOM.match(self.rules))
        self.effort = search.COMPILED if compiled else search.ON_THE_REFEREE
        self.learning = Bench(1, brief.seed, watch=self._watch)
        self.fresh = replace(self.learning, games=self.effort.confirming, seed=brief.seed + _FRESH)
        self.masters = None if why_no_learner(self.rules) else Masters.of(self.rules, self.learning)
        self.meter = Meter(self.part, self.masters)
        self.habits = habits(self.rules, self.part, self.masters)
        self.guards = self.habits | {
            key: measures_of(self.rules)[key] for key in (SKILL.key, *[DEPTH.key] * bool(self.masters))
        }
        self.dropped: list[str] = []

    def _tell(self, share: float, task: str) -> None:
        self.at = max(share, self.at[0]), task
        self.report(*self.at)

    def _watch(self, share: float, doing: str) -> None:
        """At first the learner learns the rules as they are, and says so itself."""
        self.report(*(self.at if self.at[0] else (0.3 * share, doing)))

    def advice(self) -> Advice:
        brief, rules, bench = self.brief, self.rules, self.fresh
        self._tell(0.3, self.at[1])
        speaking = [crowd for crowd in (brief.table, self.masters) if crowd] or self.plain[:1]
        before = {crowd: self._as_it_is(crowd, crowd in speaking) for crowd in (*speaking, *self.plain, _RANDOM)}
        [guards] = self.meter.read(_RANDOM, [rules], bench, self.guards)
        self.before = {crowd: gauges | {key: guards[key] for key in self.guards} for crowd, gauges in before.items()}
        known = (gauge for gauges in (brief.people.gauges, *self.before.values()) for gauge in gauges.values())
        self.aims = (
            {gauge.measure.key: gauge.aim for gauge in known if gauge.aim} | aims_of(rules) | {**(brief.only or {})}
        )
        asked = {crowd: self.before[crowd] for crowd in (speaking if brief.table else (*speaking, *self.plain))}
        self.found = problems(brief.only or self.aims, brief.people, asked, speaking, rules.seats)
        self.found = [problem for problem in self.found if not self._answered(problem.measure.key)]
        fit = table_fit(brief.table, bench) if brief.table else None
        own = [problem for problem in self.found if problem.aim.own]
        together = [*[own] * bool(own), *([problem] for problem in self.found if not problem.aim.own)]
        goals = [self._goal(some, [*asked], first=not at) for at, some in enumerate(together[:MOST_CHANGES])]
        changes = self._changes(goals)
        tried = len({signature for goal in goals for signature in goal.search.seen})
        return Advice(brief, speaking[0], self.before[speaking[0]], self.found, fit, changes, tried, self.dropped)

    def _answered(self, key: str) -> bool:
        """Whether this is a habit that some other plain bot holds in check."""
        if key not in self.habits:
            return False
        bot = key.removeprefix(HABIT)
        played = self.fresh.play(
            [Match.against(self.rules, bot, other) for other in entrants(self.rules) if other != bot]
        )
        return min(totals["share:0"].value for totals in played) <= self.aims[key].high

    def _as_it_is(self, crowd: Crowd, speaks: bool) -> Gauges:
        """Unless the designer has named the aims, those who speak are also asked for what the register lacks."""
        rules, further = self.rules, speaks and not self.brief.only
        also = worths(rules, self.part) if further and crowd == self.masters else {}
        [gauges] = self.meter.read(crowd, [rules], self.fresh, also)
        wanted = [*self.part.FORESEEN, *(key for key in self.brief.people.raised if key not in {*gauges, MINUTES.key})]
        if further and wanted:
            [found] = self.meter.findings(crowd, [rules], self.fresh)
            gauges |= {key: gauge for key, gauge in found.items() if key in wanted}
        return gauges | crowd.forecast([rules], self.fresh)[0] if crowd == self.brief.table else gauges

    def _scales(self, before: Gauges) -> dict[str, float]:
        """Minutes follow from turns at the people's pace. Where only people miss an aim, bots start from there."""
        people, scales = self.brief.people, dict[str, float]()
        for key, aim in self.aims.items():
            seen, foretold = people.of(key), before.get(TURNS.key if key == MINUTES.key else key)
            if seen and seen.value and foretold and foretold.value:
                unseen = key in people.raised and not aim.off(foretold.value)
                scales |= {key: seen.value / foretold.value} if key == MINUTES.key or unseen else {}
        return scales

    def _goal(self, missed: Sequence[Problem], asked: Sequence[Crowd], first: bool) -> _Goal:
        """Random play speaks for nobody, but a change that holds even then ranks higher."""
        own, lead, usual = missed[0].aim.own, missed[0].crowd, measures_of(self.rules, every=True)
        pursued = {one.measure.key: one.aim for one in missed} | {**(self.brief.only or {})}
        hoped = [one.measure.key for one in self.found if one.measure.key not in pursued]
        yardsticks = {
            crowd: Yardstick(
                pursued, hoped, self.aims, self.part.DRAMA, self.before[crowd],
                self._scales(self.before[crowd]) if crowd in (lead, self.brief.table) else {}, self.rules.seats,
            )
            for crowd in dict.fromkeys((lead, *asked, *self.plain, _RANDOM))
        }  # fmt: skip
        slow = {one.measure.key: one.measure for one in missed if one.measure.key not in {*usual, *self.habits}}
        goal = _Goal(
            yardsticks, asked if own else (), slow | {key: self.guards[key] for key in pursued if key in self.guards}
        )
        locked, effort = {*self.brief.locked, *self.part.ESSENCE}, self.effort
        if slow:
            locked |= self.rules.whole().keys() - {key for measure in slow.values() for key in measure.keys}
            effort = effort._replace(steps=1, second_look=min(effort.second_look, 5))
        elif not first:
            effort = effort._replace(steps=1)
        goal.search = Search(self.rules, self.part, locked, effort, lambda *asked: self._judge(goal, *asked), own)
        goal.finalists = goal.search.finalists()
        return goal

    def _judge(self, goal: _Goal, rule_sets: Sequence[Rules], closely: bool) -> list[Score]:
        """Masters play these without learning them. Other kinds of player join in for a close look."""
        self._tell(self.at[0] + (0.9 - self.at[0]) / 12, "Trying changes")
        bench = replace(self.learning, games=self.effort.close if closely else self.effort.quick)
        cheap = {DEPTH.key, *(self.habits if self.rules.seats == 2 else ())}
        guards = {key: measure for key, measure in self.guards.items() if closely and key in cheap}
        read = {goal.lead: self.meter.read(goal.lead, rule_sets, bench, {**goal.also, **guards})}
        for crowd in list(goal.yardsticks)[1:] if closely else ():
            read[crowd] = self.meter.read(crowd, rule_sets, replace(bench, games=bench.games // 2))
        return [goal.score(dict(zip(read, some, strict=True))) for some in zip(*read.values(), strict=True)]

    def _changes(self, goals: Sequence[_Goal]) -> list[Change]:
        """Each goal gets a change before any gets a second. The best for the first goal leads."""
        changes, waiting, learnt = list[Change](), list(goals), set[str]()
        ranks: dict[str, tuple[object, ...]] = {}
        while waiting and len(changes) < MOST_CHANGES and len(learnt) < MOST_LEARNT:
            goal = min(waiting, key=lambda one: one.served)
            if (candidate := next(goal.finalists, None)) is None:
                waiting.remove(goal)
            elif candidate.rules.signature not in learnt and not any(
                candidate.keys.keys() == one.keys.keys() for one in changes
            ):
                learnt.add(candidate.rules.signature)
                if change := self._confirmed(goal, candidate):
                    changes.append(change)
                    cost = goal.score({goal.lead: change.trial.gauges}).cost
                    ranks[change.text] = (
                        goals.index(goal),
                        candidate.rank[:2],
                        change.shallow,
                        candidate.rank,
                        candidate.cost + cost,
                    )
                    if not (change.shallow and candidate.enough):
                        goal.search.accepted = goal.search.accepted or candidate
                    for one in goals:
                        one.served += one is goal or {*one.yardsticks[one.lead].pursued} <= {*change.mended}
        changes.sort(key=lambda change: ranks[change.text])
        return changes[:1] + [change for change in changes[1:] if not change.shallow]

    def _confirmed(self, goal: _Goal, candidate: Candidate) -> Change | None:
        """The learner learns the change. Then every kind of player tries it on fresh games."""
        self._tell(self.at[0] + (1 - self.at[0]) / 5, "The learner is trying to break the best changes")
        rules, trials = candidate.rules, []
        masters = self.masters and Masters.of(rules, self.learning, self.rules)
        meter = replace(self.meter, masters=masters)
        for crowd, yardstick in goal.yardsticks.items():
            players = masters if masters and crowd == masters else crowd
            [gauges] = meter.read(
                players, [rules], self.fresh, {**goal.also, **self.guards} if crowd == goal.lead else {}
            )
            gauges |= crowd.forecast([rules], self.fresh)[0] if crowd == self.brief.table else {}
            trials += [Trial(crowd, yardstick, gauges)] if crowd in (goal.lead, *self.plain) or crowd != _RANDOM else []
        change = worded(self.rules, candidate, trials, self.brief.book.next_name(self.rules, rules))
        lead = trials[0]
        left = goal.score({goal.lead: lead.gauges}).left
        if barred := lead.yardstick.barred(lead.gauges):
            self.dropped.append(f"{change.what} It takes {listed(map(lead.told, barred))}.")
        elif left > (0 if len(candidate.keys) > 1 or candidate.awkward or change.shallow else search.HELPS):
            self.dropped.append(f"{change.what} On fresh games it only takes {listed(map(lead.told, change.aimed))}.")
        else:
            return change
        return None
