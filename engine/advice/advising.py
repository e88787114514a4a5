"""Advice from start to end: the problems, the search, and confirming its finalists on fresh games and other bots."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.advice import search
from engine.advice.changes import Change, Trial, lower, worded
from engine.advice.problems import Evidence, Problem, problems
from engine.advice.scoring import Merit, Yardstick
from engine.advice.search import Candidate, Search
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, did_you_mean, listed, quoted
from engine.games.adjusting import Adjustments
from engine.games.register import game_of, simulator_of
from engine.lab import forecasting
from engine.lab.forecasting import Careless, Crowd, Gauges
from engine.lab.running import Bench
from engine.lab.table_bot import TableCrowd, table_crowd, why_no_table
from engine.lab.table_fit import TableFit, table_fit
from engine.review.overview import aimed_measures as aiming
from engine.review.overview.ranked_findings import findings
from engine.rulesets.catalogue import Catalogue
from engine.stats.aims import SKILL, Aim, Gauge
from engine.store import rule_sets
from engine.store.selection import Filter, Selection

MOST_CHANGES = 3
NO_REFEREE = "Bots test the advice, and they cannot play {}: it has no referee. Its findings say what to look at."
_RANDOM = Crowd("random")
_HELPS = 0.8
"""A change is offered only if it leaves at most this part of what is missed."""
_FRESH = 1_000_003
"""Added to the seed for the games that confirm, so that the search's luck cannot repeat."""

Report = Callable[[float, str], None]
"""Is told the share that is done and what is going on. To stop the work, it raises."""


@dataclass(frozen=True)
class Brief:
    """All that advice needs from the database, and what the designer asks. With `only`, just those aims are pursued."""

    rules: Rules
    book: Catalogue
    people: Evidence
    table: TableCrowd | None = None
    only: Mapping[str, Aim] | None = None
    locked: Collection[str] = ()
    seed: int = 1
    no_table: str = ""
    """Why there is no table bot."""
    beyond: Sequence[str] = ()
    """What the findings say stands out, where no aim measures it."""


class Advice(NamedTuple):
    """`crowd` made the forecasts. `tried` counts the rule sets that were simulated."""

    brief: Brief
    crowd: Crowd
    problems: Sequence[Problem]
    changes: Sequence[Change] = ()
    tried: int = 0
    fit: TableFit | None = None
    forecast: Mapping[str, Gauge] = {}

    @property
    def answer(self) -> str:
        if not self.problems:
            return f"Nothing needs changing: {self.brief.rules.name} meets its aims, as far as can be told."
        missed = listed(lower(problem.measure.label) for problem in self.problems)
        if not self.changes:
            hint = " Unlock a rule, or widen the aim." if self.brief.locked else " Widen the aim, or try the lab."
            return f"None of {count(self.tried, 'change')} helps with {missed} without harm elsewhere.{hint}"
        if self.changes[0].meets:
            return f"One change should meet the {'aims' if self.problems[1:] else 'aim'} for {missed}."
        return f"No small change meets every aim. These help most with {missed}."

    @property
    def basis(self) -> str:
        tried = f" They tried {count(self.tried, 'change')}." if self.tried else ""
        doubt = self.fit.doubt if self.fit else self.brief.no_table
        return f"Forecasts come from {self.crowd.said}, not from people.{tried} {doubt}".strip()

    @property
    def aside(self) -> str:
        said = " ".join(self.brief.beyond[:MOST_CHANGES])
        return f"The findings also say: {said} No aim measures that, so it was not searched for." if said else ""

    def parent(self) -> str | None:
        rules, book = self.brief.rules, self.brief.book
        return book.pinned(rules) if book.rule_sets.get(rules.name) == rules else None

    def as_json(self) -> dict[str, Any]:
        return {
            "rules": self.brief.rules.name,
            "answer": self.answer,
            "bots": self.crowd.bot,
            "basis": self.basis,
            "tried": self.tried,
            "problems": [{"measure": one.measure.key, "text": one.text(self.crowd)} for one in self.problems],
            "changes": [
                {
                    "text": change.text,
                    "keys": change.keys,
                    "toml": change.toml(self.parent()),
                    "measures": {key: forecast._asdict() for key, forecast in change.measures.items()},
                    "meets": change.meets,
                    "cost": change.cost,
                    "checked": change.checked,
                    "cards": str(change.cards),
                }
                for change in self.changes
            ],
        }


def adjustments_of(rules: Rules) -> Adjustments[Rules]:
    part = game_of(rules).adjustments
    if part is None:
        raise FacedownError(NO_REFEREE.format(rules.name))
    return part


def held(rules: Rules, locked: Collection[str]) -> set[str]:
    """The locked keys, and all others that spell the same things."""
    alike = adjustments_of(rules).ONE_THING
    return {*locked, *(alike if set(alike) & set(locked) else ())}


def brief_for(
    con: Connection, rules: Rules, only: Mapping[str, Aim] | None = None, locked: Collection[str] = (), seed: int = 1
) -> Brief:
    adjustments_of(rules)
    for kind, names, known in (("measure", only or (), aiming.measures_of(rules)), ("key", locked, rules.whole())):
        for name in (name for name in names if name not in known):
            hint = did_you_mean(name, known) or f" Choose {listed(known, 'or')}."
            raise FacedownError(f"{rules.name} has no {kind} called {quoted(name)}.{hint}")
    own = {key: (aim.low, aim.high) for key, aim in (only or {}).items()}
    judged_by = rules.noted(rules.notes._replace(aims={**rules.notes.aims, **own}))
    source = Selection(con, Filter(judged_by, who="people"))
    people = Evidence(aiming.from_games(source))
    found = [one for one in (findings(source) if people.games else ()) if one.strength != "none"]
    people = people._replace(
        clear=frozenset(one.measure.key for one in found if one.strength == "clear" and one.measure)
    )
    unaimed = (one for one in found if one.topic not in ("powers", "seats"))
    beyond = [] if only else [one.verdict for one in unaimed if not one.measure or one.measure.key not in aiming.KEYS]
    table = table_crowd(con, rules)
    no_table = "" if table else why_no_table(con, rules)
    locked = held(rules, (*locked, *rules.notes.keep))
    return Brief(rules, rule_sets.catalogue(con), people, table, only, tuple(locked), seed, no_table, beyond)


def advise(brief: Brief, report: Report = lambda share, task: None) -> Advice:
    return _Consultation(brief, report).advice()


class _Consultation:
    def __init__(self, brief: Brief, report: Report) -> None:
        self.brief, self.rules, self.report = brief, brief.rules, report
        self.part = adjustments_of(brief.rules)
        self.plain = [Crowd(bot) for bot in self.part.judges(brief.rules)]
        self.plain += [Careless("careless")] if game_of(self.rules).imitation else []
        compiled = simulator_of(self.rules).has_kernel(self.plain[0].match(self.rules))
        self.depth = search.COMPILED if compiled else search.ON_THE_REFEREE
        self.aims = {**aiming.aims_of(brief.rules), **(brief.only or {})}
        self.wanted = brief.only or self.aims
        self.at = 0.0, "Forecasting the rules as they are"

    def _tell(self, share: float, task: str) -> None:
        self.at = share, task
        self.report(*self.at)

    def _bench(self, games: int, fresh: bool = False) -> Bench:
        return Bench(games, self.brief.seed + _FRESH * fresh, watch=lambda _: self.report(*self.at))

    def _scales(self, before: Gauges) -> dict[str, float]:
        """Minutes follow from turns at the people's pace. Where only people miss an aim, bots start from there."""
        people, scales = self.brief.people, dict[str, float]()
        for key in self.aims:
            seen, foretold = people.of(key), before.get("turns" if key == "minutes" else key)
            if seen and seen.value and foretold and foretold.value:
                unseen = key in people.clear and not self.aims[key].off(foretold.value)
                scales |= {key: seen.value / foretold.value} if key == "minutes" or unseen else {}
        return scales

    def advice(self) -> Advice:
        brief, rules, bench = self.brief, self.rules, self._bench(self.depth.confirming, fresh=True)
        self._tell(*self.at)
        [skill] = forecasting.skill([rules], bench)
        before = {
            crowd: crowd.forecast([rules], bench)[0] | skill for crowd in filter(None, (brief.table, *self.plain))
        }
        missed = {crowd: problems(self.wanted, brief.people, gauges) for crowd, gauges in before.items()}
        crowd, found = (brief.table, missed[brief.table]) if brief.table else _stand_in(missed)
        fit = table_fit(brief.table, bench) if brief.table else None
        advice = Advice(brief, crowd, found, fit=fit, forecast=before[crowd])
        if not advice.problems:
            return advice
        first = [problem.measure.key for problem in advice.problems]
        pursued = {key: self.aims[key] for key in (*first, *(brief.only or ()))}
        guarded = {key: aim for key, aim in self.aims.items() if key not in pursued}
        # Random play speaks for nobody, but a change that holds even then lies in the rules alone, and ranks higher.
        before[_RANDOM] = _RANDOM.glance([rules], bench)[0] | skill
        yardsticks = {
            one: Yardstick(pursued, guarded, before[one], self._scales(before[one]))
            for one in dict.fromkeys((crowd, *self.plain, _RANDOM))
        }
        looking = Search(
            rules,
            self.part,
            {*brief.locked, *self.part.ESSENCE},
            self.depth,
            lambda rule_sets, games: self._merits(crowd, yardsticks[crowd], rule_sets, games),
            lambda share: self._tell(0.05 + 0.75 * share, "Trying changes"),
        )
        chosen = _different(self._confirmed(looking.finalists(), yardsticks))
        self._tell(0.97, "Forecasting the best changes")
        shown = crowd.forecast([candidate.rules for candidate, _ in chosen], bench) if chosen else []
        name = brief.book.next_name(rules)
        changes = [
            worded(rules, candidate, [trial._replace(gauges=trial.gauges | gauges), *self._named(others)], name, first)
            for (candidate, (trial, *others)), gauges in zip(chosen, shown, strict=True)
        ]
        return advice._replace(changes=changes, tried=len(looking.seen) - 1)

    def _named(self, trials: Sequence[Trial]) -> list[Trial]:
        return [trial for trial in trials if trial.crowd in self.plain]

    def _merits(self, crowd: Crowd, yardstick: Yardstick, rule_sets: Sequence[Rules], games: int) -> list[Merit]:
        found = crowd.glance(rule_sets, self._bench(games))
        if SKILL.key in yardstick.pursued:
            found = [*map(dict.__or__, found, forecasting.skill(rule_sets, self._bench(games)))]
        return [yardstick.merit(gauges) for gauges in found]

    def _confirmed(
        self, finalists: Sequence[Candidate], yardsticks: Mapping[Crowd, Yardstick]
    ) -> list[tuple[Candidate, list[Trial]]]:
        """Those that help on fresh games, the best over all kinds of player first."""
        if not finalists:
            return []
        rule_sets, bench = [one.rules for one in finalists], self._bench(self.depth.confirming // 2, fresh=True)
        skills = forecasting.skill(rule_sets, replace(bench, games=bench.games // 2))
        trials: list[list[Trial]] = [[] for _ in finalists]
        for done, (crowd, yardstick) in enumerate(yardsticks.items()):
            self._tell(0.82 + 0.15 * done / len(yardsticks), f"Checking the best with {crowd.said}")
            for some, gauges, skill in zip(trials, crowd.glance(rule_sets, bench), skills, strict=True):
                some.append(Trial(crowd, yardstick, gauges | skill))

        def cost(some: Sequence[Trial], size: float, changed: bool = True) -> float:
            costs = [t.yardstick.merit(t.gauges if changed else t.yardstick.before).cost(size) for t in some]
            return fmean([costs[0], *costs])

        def helps(candidate: Candidate, some: Sequence[Trial]) -> bool:
            _, yardstick, gauges = some[0]
            nearer = yardstick.merit(gauges).miss < _HELPS * yardstick.merit(yardstick.before).miss
            return nearer and cost(some, 0) < cost(some, 0, changed=False)

        helping = [pair for pair in zip(finalists, trials, strict=True) if helps(*pair)]
        return sorted(helping, key=lambda pair: cost(pair[1], pair[0].size))


def _stand_in(missed: Mapping[Crowd, Sequence[Problem]]) -> tuple[Crowd, Sequence[Problem]]:
    """With no model of the people, the designer's own aims must hold for the kind of bot that misses them most.

    For Facedown's lines the middle kind speaks, so that one odd kind alone makes no problem.
    """

    def off(crowd: Crowd, own: bool) -> float:
        return sum(abs(p.aim.off(p.value)) for p in missed[crowd] if p.aim.own == own)

    hardest = max(missed, key=lambda crowd: off(crowd, own=True))
    middle = sorted(missed, key=lambda crowd: off(crowd, own=False))[(len(missed) - 1) // 2]
    crowd, usual = hardest if off(hardest, own=True) else middle, [one.measure for one in missed[middle]]
    return crowd, [one for one in missed[crowd] if one.aim.own or one.measure in usual]


def _different(ranked: Sequence[tuple[Candidate, list[Trial]]]) -> list[tuple[Candidate, list[Trial]]]:
    """A change is passed over if a better one is a part of it. Where one meets the aims, all must."""
    chosen: list[tuple[Candidate, list[Trial]]] = []
    for candidate, trials in ranked:
        meets = not trials[0].yardstick.unmet(trials[0].gauges)
        rivals = [(other.gist, not its[0].yardstick.unmet(its[0].gauges)) for other, its in chosen]
        if not any((gist <= candidate.gist and met >= meets) or met > meets for gist, met in rivals):
            chosen.append((candidate, trials))
    return chosen[:MOST_CHANGES]
