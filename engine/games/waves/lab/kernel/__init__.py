"""Waves in compiled code: a tuned copy of the referee and the plain bots. Importing it loads Numba."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

from engine.core.choosing import LEARNER
from engine.core.referee import TABLE, Seat, Step
from engine.games.learning.kernel import Mind, mind_of
from engine.games.waves.lab.kernel import layout as k
from engine.games.waves.lab.kernel.playing import play
from engine.games.waves.lab.kernel_scope import RESTRICTIONS
from engine.games.waves.rules.cards import Hand
from engine.games.waves.rules.keys import WavesRules
from engine.stats.intervals import Tally
from engine.stats.simulation import Match, Totals

_CHUNK_CARDS = 2**20


class TracedWaves(NamedTuple):
    """One of the kernel's games. `luck` has, for each step, the 32 bits that each seat's bot drew on."""

    steps: list[Step]
    luck: list[dict[Seat, int]]


class WavesKernel:
    """Plays one match. Making the first one compiles the code, or loads it. Threads may share it."""

    def __init__(self, match: Match) -> None:
        self.match, self.rules = match, (rules := cast(WavesRules, match.rules))
        self.chunk = _CHUNK_CARDS // (2 * rules.hand_size * rules.rounds + 20) // (1 + 7 * (LEARNER in match.bots))
        """A number of games that takes a small part of a second."""
        self.play("", 0)

    def _tables(self, stream: str) -> k.Tables:
        tables = k.tables_for(self.rules, self.match.bots, self.match.weights)
        tables["seed"] = int.from_bytes(hashlib.blake2b(stream.encode(), digest_size=8).digest())
        return tables

    def mind(self) -> Mind:
        return mind_of(self.match.learners, (*RESTRICTIONS, *self.rules.kinds))

    def practice(self, stream: str, mind: Mind) -> Callable[[], None]:
        """Each call plays games until the mind's tape has about a batch of choices, unless there are hardly any."""
        tables, games = self._tables(stream), int(mind["batch"][0]) // 4
        return lambda: play(tables, mind, games)

    def play(self, stream: str, games: int) -> Totals:
        play(tables := self._tables(stream), self.mind(), games)
        sums = {key: row for key, row in zip(k.TALLIES, tables["sums"][0].T.tolist(), strict=True) if row[0]}
        tallies = {key: Tally(int(row[0]), *row[1:6]) for key, row in sums.items()}
        return Totals(games, tallies, {key: row[6] for key, row in sums.items()})

    def trace(self, stream: str, games: int) -> Iterator[TracedWaves]:
        """The first games that `play` plays, move by move."""
        tables, mind = self._tables(stream), self.mind()
        tables["tracing"] = True
        for _ in range(games):
            play(tables, mind, 1)
            yield self._traced(tables["trace"][0, : tables["lines"][0]].tolist())

    def _traced(self, lines: list[list[int]]) -> TracedWaves:
        names, game = (*k.CARDS, *self.rules.kinds), TracedWaves([], [])
        round_ = turn = 0
        values: dict[Seat, Any] = {}
        drawn: dict[Seat, int] = {}
        for what, seat, value, luck in lines:
            if what == k.DEALT:
                values[seat] = Hand((*values.get(seat, ()), names[value]))
            elif what == k.PLAYED:
                values[seat], drawn[seat] = names[value], luck
            else:
                if what == k.HANDS:
                    round_, turn = round_ + 1, 0
                elif what == k.REVEAL:
                    turn += 1
                elif what == k.NAMED:
                    values[seat], drawn[seat] = k.CHOICES[value], luck
                else:
                    values[TABLE] = k.WAVES[value] if what == k.TURNED else value
                game.steps.append(Step(k.STEPS[what], round_, turn, values))
                game.luck.append(drawn)
                values, drawn = {}, {}
        return game
