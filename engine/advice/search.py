"""A beam search through the changes of one to three keys. Each is simulated: no remedy is known beforehand."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.games.adjusting import Adjustments
from engine.games.register import game_of, simulator_of

MOST_KEYS = 3
_REPAIR, _AWKWARD, _BARRED = 0.5, 2, 4
"""In plain new rules: a second key that only makes the first fit, one that is hard to explain, one that must go."""
HELPS = 0.8
"""A change that meets no aim is offered only if it leaves at most this part of what is missed."""
_EACH_STEP = 3
"""If so many of a step's changes were turned down, its others would be too."""


class Effort(NamedTuple):
    """How hard to look. All candidates play `quick` games, and each step's `second_look` best play `close` ones."""

    steps: int
    beam: int
    quick: int
    second_look: int
    close: int
    confirming: int


COMPILED = Effort(steps=3, beam=5, quick=256, second_look=24, close=2000, confirming=10_000)
ON_THE_REFEREE = Effort(steps=2, beam=1, quick=40, second_look=10, close=300, confirming=500)


class Score(NamedTuple):
    """`left` is the part of the miss that stays, and `doubts` counts the other kinds of player for whom some does."""

    left: float
    cost: float
    doubts: int = 0
    barred: bool = False
    shallow: bool = False


class Candidate(NamedTuple):
    """`keys` are the changed ones, with their whole new values. `awkward` says why it is hard to explain, if it is."""

    rules: Rules
    keys: Mapping[str, Any]
    size: float
    awkward: str = ""
    score: Score = Score(1, 0)

    @property
    def gist(self) -> frozenset[str]:
        """What tells it from another change: its keys, with the option that is chosen for one that has options."""
        return frozenset(f"{key} {value if isinstance(value, str) else ''}" for key, value in self.keys.items())

    @property
    def cost(self) -> float:
        return self.score.cost + self.size + _AWKWARD * self.reluctance + _BARRED * self.score.barred

    @property
    def reluctance(self) -> int:
        return bool(self.awkward) + self.score.shallow

    @property
    def enough(self) -> bool:
        """Whether it leaves nothing to wish for, so that adding to it could not help."""
        return not (self.score.left or self.score.doubts or self.score.barred or self.reluctance)

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        """Cost only decides among changes of one rank."""
        return self.score.left > 0, self.score.doubts, self.reluctance, len(self.keys)


@dataclass
class Search:
    """`judge` plays each rule set, briefly or closely. Awkward changes are tried only for the designer's `own` aims."""

    base: Rules
    part: Adjustments[Rules]
    locked: Collection[str]
    effort: Effort
    judge: Callable[[Sequence[Rules], bool], list[Score]]
    own: bool
    seen: set[str] = field(default_factory=set)
    accepted: Candidate | None = None
    """Set by whoever takes a finalist. Only its equals follow."""

    def finalists(self) -> Iterator[Candidate]:
        """The best first. It looks further only when those that meet the aims are used up."""
        effort, beam, pool = self.effort, [Candidate(self.base, {}, 0)], list[Candidate]()
        for _ in range(effort.steps):
            enough = [one.gist for one in pool if not (one.score.left or one.score.doubts or one.awkward)]
            near = [one for parent in beam for one in self._neighbours(parent) if not any(g < one.gist for g in enough)]
            quick = self._scored(near, False)
            pool += (closer := self._scored(_varied(quick, effort.second_look, each=4), True))
            yield from self._offered([one for one in closer if one.enough])
            if self.accepted:
                return
            beam = _varied([one for one in closer if one.score.left or one.score.doubts], effort.beam, each=1)
        yield from self._offered([one for one in pool if not one.score.left and not one.enough])
        if not self.accepted or self.accepted.reluctance:
            self.accepted, [now] = None, self.judge([self.base], True)
            helping = (one for one in pool if len(one.keys) == 1 and not one.reluctance and one.cost < now.cost)
            yield from self._offered([one for one in helping if 0 < one.score.left <= HELPS])

    def _offered(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        gists = set[frozenset[str]]()
        for one in sorted(candidates, key=lambda one: (one.rank, one.cost)):
            if len(gists) == _EACH_STEP or (self.accepted and one.rank > self.accepted.rank):
                return
            if not one.score.barred and one.gist not in gists and self._earns_each_key(one):
                gists.add(one.gist)
                yield one

    def _earns_each_key(self, candidate: Candidate) -> bool:
        fewer = []
        for out in candidate.keys if len(candidate.keys) > 1 else ():
            with suppress(RulesError):
                fewer.append(self.base.changed({key: value for key, value in candidate.keys.items() if key != out}))
        scores = self.judge(fewer, True) if fewer else []
        return all(one.left or one.doubts > candidate.score.doubts for one in scores)

    def _scored(self, candidates: Sequence[Candidate], closely: bool) -> list[Candidate]:
        scores = self.judge([candidate.rules for candidate in candidates], closely) if candidates else []
        return [candidate._replace(score=score) for candidate, score in zip(candidates, scores, strict=True)]

    def _awkward(self, rules: Rules) -> str:
        was, now = (len(game_of(one).form.faces(one)) for one in (self.base, rules))
        return f"needs {now} cards in place of {was}" if now > was else self.part.awkward(self.base, rules)

    def _neighbours(self, parent: Candidate) -> Iterator[Candidate]:
        was = self.base.whole()
        for key, value, size in self.part.adjustments(parent.rules):
            wanted = {**parent.keys, key: value}
            for repair in islice(chain([{}], simulator_of(self.base).repairs(parent.rules)), 6):
                keys = {name: new for name, new in {**repair, **wanted}.items() if new != was[name]}
                if not 0 < len(keys) <= MOST_KEYS or any(name in self.locked for name in keys):
                    break
                try:
                    rules = self.base.changed(keys)
                except RulesError:
                    continue
                if rules.signature not in self.seen and self.part.still_the_game(self.base, rules):
                    now, awkward = rules.whole(), self._awkward(rules)
                    keys = {name: now[name] for name in keys if now[name] != was[name]}
                    if keys and (self.own or not awkward):
                        self.seen.add(rules.signature)
                        yield Candidate(rules, keys, parent.size + size + _REPAIR * len(repair), awkward)
                break


def _varied(candidates: Sequence[Candidate], most: int, each: int) -> list[Candidate]:
    """The best, with at most `each` that have the same gist."""
    taken: Counter[frozenset[str]] = Counter()
    found = []
    for candidate in sorted(candidates, key=lambda one: one.cost):
        taken[candidate.gist] += 1
        if taken[candidate.gist] <= each:
            found.append(candidate)
    return found[:most]
