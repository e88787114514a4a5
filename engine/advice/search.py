"""A beam search through the changes of one to three keys. Each is simulated: no remedy is known beforehand."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from engine.advice.scoring import Merit
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.games.adjusting import Adjustments
from engine.games.register import simulator_of

MOST_KEYS = 3
_NOTHING = 0.3
_REPAIR = 0.5
"""The size of a second key that only makes the first one fit."""


class Depth(NamedTuple):
    """How hard to look. All candidates play `quick` games, and each step's `second_look` best play `close` ones."""

    steps: int
    beam: int
    quick: int
    second_look: int
    close: int
    finalists: int
    confirming: int


COMPILED = Depth(steps=4, beam=5, quick=256, second_look=48, close=3000, finalists=24, confirming=8000)
ON_THE_REFEREE = Depth(steps=2, beam=1, quick=40, second_look=10, close=300, finalists=4, confirming=500)


class Candidate(NamedTuple):
    """`keys` are the changed ones, with their whole new values."""

    rules: Rules
    keys: Mapping[str, Any]
    size: float

    @property
    def gist(self) -> frozenset[str]:
        """What tells it from another change: its keys, with the option that is chosen for one that has options."""
        return frozenset(f"{key} {value if isinstance(value, str) else ''}" for key, value in self.keys.items())


@dataclass
class Search:
    """`judge` plays so many games of each rule set. `advance` is told the share of the search that is done."""

    base: Rules
    part: Adjustments[Rules]
    locked: Collection[str]
    depth: Depth
    judge: Callable[[Sequence[Rules], int], list[Merit]]
    advance: Callable[[float], None]
    seen: set[str] = field(default_factory=set)
    enough: list[frozenset[str]] = field(default_factory=list)
    """The gists of changes that leave nothing to wish for. Adding to one of them could not help."""

    def finalists(self) -> list[Candidate]:
        depth, beam = self.depth, [Candidate(self.base, {}, 0)]
        self.seen.add(self.base.signature)
        pool: list[tuple[float, Candidate]] = []
        for step in range(depth.steps):
            best = []
            for done, parent in enumerate(beam):
                self.advance((step + 0.7 * done / len(beam)) / depth.steps)
                best += self._costed(list(self._neighbours(parent)), depth.quick)
            self.advance((step + 0.7) / depth.steps)
            closer = self._costed(_varied(best, depth.second_look, each=6), depth.close)
            pool += closer
            self.enough += [candidate.gist for cost, candidate in closer if cost - candidate.size < _NOTHING]
            closer = [pair for pair in closer if pair[1].gist not in self.enough]
            beam = _varied(closer, depth.beam + 2 * (step == 0) * (depth.beam > 1), each=1)
        return _varied(pool, depth.finalists, each=2)

    def _costed(self, candidates: Sequence[Candidate], games: int) -> list[tuple[float, Candidate]]:
        merits = self.judge([candidate.rules for candidate in candidates], games) if candidates else []
        return [(merit.cost(candidate.size), candidate) for merit, candidate in zip(merits, candidates, strict=True)]

    def _neighbours(self, parent: Candidate) -> Iterator[Candidate]:
        was = self.base.whole()
        for key, value, size in self.part.adjustments(parent.rules):
            wanted = {**parent.keys, key: value}
            for repair in islice(chain([{}], simulator_of(self.base).repairs(parent.rules)), 6):
                keys = {name: new for name, new in {**repair, **wanted}.items() if new != was[name]}
                if len(keys) > MOST_KEYS or any(name in self.locked for name in keys):
                    break
                try:
                    rules = self.base.changed(keys)
                except RulesError:
                    continue
                if rules.signature not in self.seen and self.part.still_the_game(self.base, rules):
                    self.seen.add(rules.signature)
                    now = rules.whole()
                    keys = {name: now[name] for name in keys if now[name] != was[name]}
                    found = Candidate(rules, keys, parent.size + size + _REPAIR * len(repair))
                    if not any(gist < found.gist for gist in self.enough):
                        yield found
                break


def _varied(costed: Sequence[tuple[float, Candidate]], most: int, each: int) -> list[Candidate]:
    """The best, with at most `each` that have the same gist."""
    taken: Counter[frozenset[str]] = Counter()
    found = []
    for _, candidate in sorted(costed, key=lambda pair: pair[0]):
        taken[candidate.gist] += 1
        if taken[candidate.gist] <= each:
            found.append(candidate)
    return found[:most]
