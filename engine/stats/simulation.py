"""What is simulated, and the totals that come back. Totals add up, so no game needs to be kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any, NamedTuple

from engine.core.choosing import LEARNER, TABLE_BOT, Learnt, Weights
from engine.core.facts import Closeness, margin
from engine.core.referee import Outcome, Seat, Step
from engine.core.rules import Rules
from engine.stats.intervals import Tally

Pairs = dict[str, tuple[float, float]]
"""One game's `x` out of `n` for each tally that it counts in. A measure's tally has the measure's key."""


class Match(NamedTuple):
    """A rule set and a bot for each seat.

    `observe` counts something else than the usual pairs, from a game's steps and last position. It must be a function
    at the top of a module, since it is sent to other processes. `most` is a number of games that is plenty.
    `weights` are the table bot's, and `learners` has the player in each of the learner's seats. With `asked`, other
    tallies than those may be missing.
    """

    rules: Rules
    bots: tuple[str, ...]
    observe: Callable[[list[Step], Any], Pairs] | None = None
    most: int | None = None
    weights: Weights = ()
    learners: tuple[Learnt | None, ...] = ()
    asked: frozenset[str] | None = None

    @classmethod
    def among(cls, rules: Rules, bot: str) -> "Match":
        """One kind of bot in every seat."""
        return cls(rules, (bot,) * rules.seats)

    @classmethod
    def against(cls, rules: Rules, bot: str, others: str, seat: int = 0) -> "Match":
        """One bot in `seat`, and another kind in the rest."""
        return cls(rules, tuple(bot if at == seat else others for at in range(rules.seats)))

    def observed(self, observe: Callable[[list[Step], Any], Pairs], most: int | None = None) -> "Match":
        return self._replace(observe=observe, most=most)

    def like(self, weights: Weights) -> "Match":
        return self._replace(weights=weights) if TABLE_BOT in self.bots else self

    def played_by(self, first: Learnt, others: Learnt | None = None) -> "Match":
        """With these in the learner's seats: one in the first of them, and the same or another in the rest."""
        players = chain([first], repeat(others or first))
        return self._replace(learners=tuple(next(players) if bot == LEARNER else None for bot in self.bots))

    def weights_of(self, seat: Seat) -> Weights:
        learner = self.learners[seat] if self.learners else None
        return learner.weights if learner else self.weights

    def only(self, *keys: str) -> "Match":
        return self._replace(asked=frozenset(keys))

    def asks(self, *keys: str) -> bool:
        return self.asked is None or not self.asked.isdisjoint(keys)

    def stream(self, seed: int, chunk: int) -> str:
        """What seeds one chunk of games. It leaves the rules out, so a key that changes nothing moves nothing."""
        return f"{seed} {chunk} {' '.join(self.bots)}"


@dataclass(frozen=True)
class Totals:
    """`highest` has the largest `x` of any one game."""

    games: int = 0
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    highest: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, games: Iterable[Pairs]) -> "Totals":
        played = 0
        seen: Counter[tuple[str, tuple[float, float]]] = Counter()
        for pairs in games:
            played += 1
            seen.update(pairs.items())
        sums: dict[str, list[Any]] = {}
        highest: dict[str, float] = {}
        for (key, (x, n)), times in seen.items():
            if n > 0:
                terms = zip(sums.get(key, [0] * 6), (1, x, n, x * x, x * n, n * n), strict=True)
                sums[key] = [total + times * term for total, term in terms]
                highest[key] = float(max(highest.get(key, x), x))
        return cls(played, {key: Tally(*terms) for key, terms in sums.items()}, highest)

    def __getitem__(self, key: str) -> Tally:
        return self.tallies.get(key, Tally())

    def __add__(self, other: "Totals") -> "Totals":
        highest = {key: max(most, self.highest.get(key, most)) for key, most in other.highest.items()}
        added = {key: self[key] + tally for key, tally in other.tallies.items()}
        return Totals(self.games + other.games, {**self.tallies, **added}, {**self.highest, **highest})


def common_pairs(outcome: Outcome, turns: int, first: Seat, course: Closeness) -> Pairs:
    """The measures that every game has, and how each seat fared.

    A seat's `share` is 1 for a win, with a draw shared equally. Its `lead` is its score less the mean of the others'.
    """
    scores, winners = outcome.scores, outcome.winners
    assert scores is not None and course.lead_changes is not None
    pairs: Pairs = {
        "draws": (len(winners) > 1, 1),
        "turns": (turns, 1),
        "margin": (margin(scores), 1),
        "lead_changes": (course.lead_changes, 1),
    }
    if course.decided_turn is not None:
        pairs["after_decided"] = (turns - course.decided_turn, turns)
    if course.comeback is not None:
        pairs["comebacks"] = (course.comeback > 0, 1)
        pairs["first_seat"] = (winners[0] == first, 1)
    total, others = sum(scores), len(scores) - 1
    for seat, score in enumerate(scores):
        pairs[f"wins:{seat}"] = (winners == (seat,), 1)
        pairs[f"share:{seat}"] = ((seat in winners) / len(winners), 1)
        pairs[f"score:{seat}"] = (float(score), 1)
        pairs[f"lead:{seat}"] = (float(score - (total - score) / others), 1)
    return pairs
